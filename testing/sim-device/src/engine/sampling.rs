//! Plays the runtime's trap handler, which writes PC samples into a double buffer.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use rocprof_sim_model::{Chip, Count, Generation};

use super::Hardware;
use super::run::Run;
use crate::abi::SamplingConfiguration;
use crate::clock;
use crate::memory::Access;

/// This process's PC sampling of one GPU.
#[derive(Default)]
pub(crate) struct Sampling {
    /// Whether each is started, by id. All have the same settings.
    pub(crate) sessions: BTreeMap<u32, bool>,
    pub(crate) settings: SamplingConfiguration,
    pub(crate) stochastic: bool,
    /// Nanoseconds between samples.
    pub(crate) period: u64,
    /// When it was started, unless it is stopped.
    pub(crate) since: Option<u64>,
    pub(crate) has_been_started: bool,
    /// When the driver woke its thread for host traps, until a sample shows that this has run.
    pub(crate) thread_woken: Option<u64>,
}

impl Sampling {
    /// The address of the runtime's buffers, or 0.
    fn buffers(hardware: &Hardware, gpu: usize) -> Access<u64> {
        let state = &hardware.gpus[gpu];
        match state.trap_memory {
            0 => Ok(0),
            at => hardware.memory.seen_by(gpu).read(at + 8 * u64::from(state.sampling.stochastic)),
        }
    }

    /// Which of the two buffers takes the next sample.
    pub(crate) fn half_in_use(hardware: &Hardware, gpu: usize) -> Option<u64> {
        let buffers = Self::buffers(hardware, gpu).ok().filter(|address| *address != 0)?;
        Some(hardware.memory.seen_by(gpu).read::<u64>(buffers).ok()? >> 63)
    }
}

/// Takes the samples that a kernel owes: one as it starts, and one each period of its set duration.
pub(super) fn catch_up(run: &mut Run, now: u64, hardware: &mut Hardware) -> Access<()> {
    let gpu = &hardware.gpus[run.gpu];
    let Sampling { stochastic, period, since: Some(since), .. } = gpu.sampling else {
        return Ok(());
    };
    if run.code.is_blit() {
        return Ok(());
    }
    let buffers = Sampling::buffers(hardware, run.gpu)?;
    let chip = gpu.model.chip();
    run.next_sample = run.next_sample.max(since);
    while buffers != 0 && run.next_sample <= now && run.next_sample < run.end {
        let kept = store(buffers, sample(run, chip, stochastic), run.gpu, hardware)?;
        run.code.count(Count::SamplesProduced, 1);
        run.code.count(Count::SamplesLost, (!kept).into());
        hardware.gpus[run.gpu].sampling.thread_woken = None;
        run.samples += 1;
        run.next_sample = run.next_sample.saturating_add(period);
    }
    Ok(())
}

/// Successive samples walk through the workgroups along x, and through the chip's units.
fn sample(run: &Run, chip: &Chip, stochastic: bool) -> [u64; 8] {
    let mut rest = run.samples;
    let [xcc, engine, cu, simd] =
        [chip.xccs, chip.engines_per_xcc, chip.cus_per_array, chip.simds_per_cu].map(|extent| {
            let position = rest % u64::from(extent);
            rest /= u64::from(extent);
            position
        });
    let hardware_id = match chip.generation {
        Generation::Gfx9 => simd << 4 | cu << 8 | engine << 13,
        Generation::Gfx11 | Generation::Gfx12 => simd << 14 | (cu / 2) << 10 | engine << 18,
    };
    // Valid samples, in which by turns a vector instruction issues and the wave waits on a counter.
    const ISSUED_VALU: u64 = 1 | 1 << 1 | 1 << 17;
    const WAITING: u64 = 1 | 13 << 3 | 2 << 7;
    let (snapshot, wave_count) = match (stochastic, run.samples % 2) {
        (false, _) => (0, 0),
        (true, 0) => (ISSUED_VALU, 1),
        (true, _) => (WAITING, 1),
    };
    let lanes =
        run.workgroup.iter().map(|&size| u64::from(size)).product::<u64>().min(run.wave_size());
    [
        run.code.entry.wrapping_add(run.code.rule.hot_offset()),
        u64::MAX >> (64 - lanes),
        run.samples % u64::from(run.grid[0].div_ceil(run.workgroup[0]).max(1)),
        xcc << (32 + 8),
        snapshot << 32 | hardware_id,
        wave_count,
        clock::ticks(run.gpu, run.next_sample),
        run.correlation,
    ]
}

/// Appends a sample to the active buffer; false if that is full.
///
/// The 64-byte header has a counter whose top bit picks the buffer, the buffers' capacity, and for each
/// buffer the number written, a watermark and the signal that tells the runtime it was reached.
fn store(buffers: u64, sample: [u64; 8], gpu: usize, hardware: &mut Hardware) -> Access<bool> {
    let space = hardware.memory.seen_by(gpu);
    let ticket = space.atomic::<AtomicU64>(buffers)?.fetch_add(1, Ordering::AcqRel);
    let (buffer, index) = (ticket >> 63, ticket & (u64::MAX >> 1));
    let capacity = u64::from(space.read::<u32>(buffers + 8)?);
    if index >= capacity {
        return Ok(false);
    }
    space.write(buffers + 64 * (1 + buffer * capacity + index), sample)?;
    let progress = buffers + 16 * (1 + buffer);
    if space.atomic::<AtomicU32>(progress)?.fetch_add(1, Ordering::AcqRel)
        == space.read::<u32>(progress + 4)?
    {
        let signal = space.read(progress + 8)?;
        hardware.store_signal(gpu, signal, 0)?;
    }
    Ok(true)
}
