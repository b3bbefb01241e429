//! Host stand-ins for kernels that change memory: the runtimes' own, and the effects that users choose.

use std::sync::atomic::{AtomicU32, Ordering};

use rocprof_sim_model::Effect;

use super::run::Run;
use crate::memory::{Access, Pitched, Space};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Work {
    Effect(Effect),
    /// One of ROCr's kernels for copying and filling.
    RuntimeBlit,
    HipCopy,
    HipCopyBox {
        aligned: bool,
    },
    HipFill,
    HipFillRows,
    HipWriteValue,
    HipWaitValue,
}

impl Work {
    pub(super) fn of_hip_kernel(name: &str) -> Option<Self> {
        Some(match name.strip_prefix("__amd_rocclr_")? {
            "copyBuffer" => Self::HipCopy,
            "copyBufferRect" => Self::HipCopyBox { aligned: false },
            "copyBufferRectAligned" => Self::HipCopyBox { aligned: true },
            "fillBufferAligned" => Self::HipFill,
            "fillBufferAligned2D" => Self::HipFillRows,
            "streamOpsWrite" => Self::HipWriteValue,
            "streamOpsWait" => Self::HipWaitValue,
            _ => return None,
        })
    }

    /// Does the work; false if it must be tried again.
    pub(super) fn run(self, run: &Run, space: Space<'_>) -> Access<bool> {
        let arguments = run.arguments();
        match self {
            Self::Effect(effect) => apply(effect, arguments, run.work_items(), space)?,
            Self::RuntimeBlit => blit(arguments, run.grid[0], space)?,
            Self::HipCopy => {
                let [source, target, length] = space.read(arguments)?;
                space.copy(target, source, length)?;
            }
            Self::HipCopyBox { aligned } => copy_box(space.read(arguments)?, aligned, space)?,
            Self::HipFill => {
                let [target, pattern, sizes, end]: [u64; 4] = space.read(arguments)?;
                let pattern = space.read_all(pattern, (sizes & 0xFFFF_FFFF) * (sizes >> 32))?;
                space.fill(target, end.saturating_sub(target), &pattern)?;
            }
            Self::HipFillRows => fill_rows(space.read(arguments)?, space)?,
            Self::HipWriteValue => match space.read::<[u64; 3]>(arguments)? {
                [0, wide, value] => space.write(wide, value)?,
                [narrow, _, value] => space.write(narrow, value as u32)?,
            },
            Self::HipWaitValue => return value_reached(space.read(arguments)?, space),
        }
        Ok(true)
    }
}

fn apply(effect: Effect, arguments: u64, items: u64, space: Space<'_>) -> Access<()> {
    let (out, bytes) = (space.read(arguments)?, items.saturating_mul(4));
    match effect {
        Effect::Fill => space.fill(out, bytes, &space.read::<[u8; 4]>(arguments + 8)?),
        Effect::Copy => space.copy(out, space.read(arguments + 8)?, bytes),
        Effect::Add => {
            let [a, b] = space
                .read::<[u64; 2]>(arguments + 8)?
                .map(|input| space.read_all::<u32>(input, items));
            let sums = a?
                .into_iter()
                .zip(b?)
                .map(|(a, b)| (f32::from_bits(a) + f32::from_bits(b)).to_bits());
            space.write_all(out, &sums.collect::<Vec<_>>())
        }
        _ => space.atomic::<AtomicU32>(out).map(|counter| {
            counter.fetch_add(1, Ordering::AcqRel);
        }),
    }
}

/// ROCr's kernels have no names, so they are told apart by their arguments: only a fill has the grid size
/// in its eighth word, and a copy has four phases or two as its ends are aligned alike or not.
fn blit(arguments: u64, grid: u32, space: Space<'_>) -> Access<()> {
    let [first, second, third, fourth]: [u64; 4] = space.read(arguments)?;
    if fourth >> 32 == u64::from(grid) {
        // ROCr 6.3 clears four times too much when it sets up PC sampling, so a fill stops at the allocation's end.
        let length = third.saturating_sub(first).min(space.bytes_from(first)?);
        return space.fill(first, length, &(fourth as u32).to_le_bytes());
    }
    let end: u64 = space.read(arguments + if first % 4 == second % 4 { 64 } else { 32 })?;
    space.copy(second, first, end.saturating_sub(first))
}

fn copy_box(arguments: [u64; 16], aligned: bool, space: Space<'_>) -> Access<()> {
    let element = if aligned { arguments[15] } else { 1 };
    let side = |base: u64, at: usize| Pitched {
        start: base + arguments[at + 2] * element,
        row_pitch: arguments[at] * element,
        slice_pitch: arguments[at + 1] * element,
    };
    space.copy_box(
        side(arguments[1], 8),
        side(arguments[0], 4),
        [arguments[12] * element, arguments[13], arguments[14]],
    )
}

/// The target is in one of four pointers, for elements of 1, 2, 4 and 8 bytes.
fn fill_rows(arguments: [u64; 10], space: Space<'_>) -> Access<()> {
    let [targets @ .., pattern, pattern_elements, offset, width, height, pitch] = arguments;
    let Some(shift) = targets.iter().position(|&target| target != 0) else { return Ok(()) };
    let pattern = space.read_all(pattern, (pattern_elements & 0xFFFF_FFFF) << shift)?;
    (0..height).try_for_each(|row| {
        space.fill(targets[shift] + ((offset + row * pitch) << shift), width, &pattern)
    })
}

fn value_reached(
    [narrow, wide, wanted, condition, mask]: [u64; 5],
    space: Space<'_>,
) -> Access<bool> {
    let (value, mask) = match narrow {
        0 => (space.read::<u64>(wide)?, mask),
        _ => (space.read::<u32>(narrow)?.into(), mask & 0xFFFF_FFFF),
    };
    Ok(match condition {
        0 => value & mask >= wanted,
        1 => value & mask == wanted,
        2 => value & mask & wanted != 0,
        _ => !(value | wanted) & mask != 0,
    })
}
