//! What compute and copy queues have in common: a ring, its two pointers and a doorbell.

use std::sync::atomic::{AtomicU64, Ordering};

use super::aql::Compute;
use super::{Halt, Hardware, Round, sdma};
use crate::memory::{Access, Space};

/// What a doorbell holds until it is rung.
const SILENT: u64 = u64::MAX;

/// Where a queue is.
#[derive(Clone, Copy)]
pub(crate) struct Ring {
    pub(crate) gpu: usize,
    pub(crate) doorbell: usize,
    pub(crate) base: u64,
    /// In bytes; a power of two.
    pub(crate) size: u64,
    pub(crate) read_pointer: u64,
    pub(crate) write_pointer: u64,
    /// Where waves would be saved. Its header says how to report an error to the runtime.
    pub(crate) save_area: u64,
}

/// How far a queue has come and may go: in packets for compute, in bytes for copies. Neither wraps.
#[derive(Default)]
pub(super) struct Cursor {
    pub(super) read: u64,
    pub(super) limit: u64,
}

impl Cursor {
    pub(super) fn advance(&mut self, by: u64, ring: &Ring, space: Space<'_>) -> Access<()> {
        self.read += by;
        space.atomic::<AtomicU64>(ring.read_pointer)?.store(self.read, Ordering::Release);
        Ok(())
    }
}

pub(crate) struct Queue {
    pub(super) ring: Ring,
    pub(crate) paused: bool,
    halted: bool,
    cursor: Cursor,
    /// `None` in a copy queue.
    compute: Option<Compute>,
}

impl Queue {
    pub(crate) fn copy(ring: Ring, hardware: &Hardware) -> Self {
        hardware.gpus[ring.gpu].doorbells.words()[ring.doorbell].store(SILENT, Ordering::Relaxed);
        Self { ring, paused: false, halted: false, cursor: Cursor::default(), compute: None }
    }

    pub(crate) fn compute(ring: Ring, hardware: &Hardware) -> Self {
        Self { compute: Some(Compute::new(ring)), ..Self::copy(ring, hardware) }
    }

    /// Destroys the queue. Its kernels never complete.
    pub(crate) fn abandon(self, hardware: &mut Hardware) {
        hardware.gpus[self.ring.gpu].running -=
            self.compute.map_or(0, |compute| compute.kernels_running());
    }

    /// Does what work it can. After an error it does no more.
    pub(super) fn advance(
        &mut self,
        hardware: &mut Hardware,
        round: &mut Round,
    ) -> Result<(), Halt> {
        if self.paused || self.halted {
            return Ok(());
        }
        self.work(hardware, round).inspect_err(|_| self.halted = true)
    }

    fn work(&mut self, hardware: &mut Hardware, round: &mut Round) -> Result<(), Halt> {
        // With several producers the value rung can go backwards, so it only says to look at the write pointer.
        let doorbell = &hardware.gpus[self.ring.gpu].doorbells.words()[self.ring.doorbell];
        if doorbell.load(Ordering::Relaxed) != SILENT {
            doorbell.swap(SILENT, Ordering::AcqRel);
            let written = hardware
                .memory
                .seen_by(self.ring.gpu)
                .atomic::<AtomicU64>(self.ring.write_pointer)?;
            self.cursor.limit = written.load(Ordering::Acquire);
        }
        // Bounded, so that a busy queue cannot starve the others.
        for _ in 0..32 {
            let progressed = match &mut self.compute {
                Some(compute) => compute.step(&mut self.cursor, hardware, round)?,
                None => sdma::step(&self.ring, &mut self.cursor, hardware)?,
            };
            round.progressed |= progressed;
            if !progressed || !round.calls.is_empty() {
                break;
            }
        }
        Ok(())
    }
}
