//! Asks the runtime for scratch memory, as firmware does when a kernel needs more than its queue has.

use std::sync::atomic::{AtomicU32, Ordering};

use rocprof_sim_model::Gpu;

use super::run::Run;
use super::{Hardware, Ring};
use crate::memory::Access;

const USE_ONCE: u32 = 1 << 4;

/// The field of `amd_queue_t` in which firmware and runtime each say that scratch memory can be reclaimed at any time.
const CAPABILITIES: u64 = 40;
const FIRMWARE_RECLAIMS: u32 = 1;
const RUNTIME_RECLAIMS: u32 = 2;

/// The fields that describe a piece of scratch memory. All but `MAIN.lane_bytes` need `RUNTIME_RECLAIMS`.
struct Area {
    lane_bytes: u64,
    /// The last packet that may use it.
    last_allowed: u64,
    last_used: u64,
}

const MAIN: Area = Area { lane_bytes: 176, last_allowed: 184, last_used: 256 };
/// A smaller piece, for grids up to `ALTERNATE_GRID`.
const ALTERNATE: Area = Area { lane_bytes: 244, last_allowed: 200, last_used: 264 };
const ALTERNATE_GRID: u64 = 232;

/// Says what the firmware can do, as it does when a queue is mapped.
pub(super) fn announce(ring: &Ring, hardware: &Hardware) -> Access<()> {
    if matches!(hardware.gpus[ring.gpu].model, Gpu::Gfx942 | Gpu::Gfx950) {
        let space = hardware.memory.seen_by(ring.gpu);
        space
            .atomic::<AtomicU32>(ring.field(CAPABILITIES))?
            .fetch_or(FIRMWARE_RECLAIMS, Ordering::AcqRel);
    }
    Ok(())
}

/// Whether the queue has memory for the kernel in packet `index`. If so, the runtime is told that it is in use.
fn claim(ring: &Ring, run: &Run, index: u64, hardware: &Hardware) -> Access<bool> {
    let space = hardware.memory.seen_by(ring.gpu);
    let fits = |area: &Area| {
        let available: u32 = space.read(ring.field(area.lane_bytes))?;
        Ok(u64::from(available) * 64 >= u64::from(run.private_bytes()) * run.wave_size())
    };
    if space.read::<u32>(ring.field(CAPABILITIES))? & RUNTIME_RECLAIMS == 0 {
        return fits(&MAIN);
    }
    let limits: [u32; 3] = space.read(ring.field(ALTERNATE_GRID))?;
    let is_small = run.packet.0[3..6].iter().zip(limits).all(|(&size, limit)| size <= limit);
    for area in [Some(MAIN), is_small.then_some(ALTERNATE)].iter().flatten() {
        if fits(area)? && index <= space.read(ring.field(area.last_allowed))? {
            space.write(ring.field(area.last_used), index)?;
            return Ok(true);
        }
    }
    Ok(false)
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Scratch {
    #[default]
    Settled,
    Requested,
    /// Memory that was lent for one kernel is on its way back.
    Returned,
}

impl Scratch {
    /// Whether the kernel may start. If it lacks memory, asks for it once the queue is `idle`.
    pub(super) fn is_ready(
        &mut self,
        ring: &Ring,
        run: &Run,
        index: u64,
        idle: bool,
        hardware: &mut Hardware,
    ) -> Access<bool> {
        if run.private_bytes() == 0 {
            return Ok(true);
        }
        let signal = ring.inactive_signal(hardware)?;
        let lent = ring.properties(hardware)? & USE_ONCE != 0;
        match self {
            Self::Requested if hardware.signal_value(ring.gpu, signal)? != 0 => return Ok(false),
            Self::Returned if lent => return Ok(false),
            _ if lent && !idle => return Ok(false),
            _ => *self = Self::Settled,
        }
        if claim(ring, run, index, hardware)? {
            return Ok(true);
        }
        if idle {
            hardware.store_signal(
                ring.gpu,
                signal,
                if run.wave_size() == 32 { 0x401 } else { 1 },
            )?;
            *self = Self::Requested;
        }
        Ok(false)
    }

    /// Returns the memory of a kernel that has completed, if it was only lent.
    pub(super) fn give_back(
        &mut self,
        ring: &Ring,
        run: &Run,
        hardware: &mut Hardware,
    ) -> Access<()> {
        const RECLAIM: u64 = 512;
        if run.private_bytes() != 0 && ring.properties(hardware)? & USE_ONCE != 0 {
            hardware.store_signal(ring.gpu, ring.inactive_signal(hardware)?, RECLAIM)?;
            *self = Self::Returned;
        }
        Ok(())
    }
}
