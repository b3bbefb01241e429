//! Asks the runtime for scratch memory, as firmware does when a kernel needs more than its queue has.

use super::run::Run;
use super::{Hardware, Ring};
use crate::memory::Access;

const LANE_BYTES: u64 = 176;
const USE_ONCE: u32 = 1 << 4;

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
        let available: u32 = hardware.memory.seen_by(ring.gpu).read(ring.field(LANE_BYTES))?;
        if u64::from(available) * 64 >= u64::from(run.private_bytes()) * run.wave_size() {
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
