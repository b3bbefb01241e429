//! What compute and copy queues have in common: a ring, its two pointers and a doorbell.

use std::sync::atomic::{AtomicU64, Ordering};

use super::aql::Compute;
use super::{Halt, Hardware, Round, scratch, sdma};
use crate::memory::Access;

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

impl Ring {
    pub(super) fn publish_read_pointer(&self, value: u64, hardware: &Hardware) -> Access<()> {
        let pointer = hardware.memory.seen_by(self.gpu).atomic::<AtomicU64>(self.read_pointer)?;
        pointer.store(value, Ordering::Release);
        Ok(())
    }
}

pub(crate) struct Queue {
    pub(super) ring: Ring,
    pub(crate) paused: bool,
    halted: bool,
    processor: Processor,
}

enum Processor {
    Compute(Box<Compute>),
    Copy(sdma::Cursor),
}

impl Queue {
    pub(crate) fn copy(ring: Ring, hardware: &Hardware) -> Self {
        Self::new(ring, Processor::Copy(sdma::Cursor::default()), hardware)
    }

    pub(crate) fn compute(ring: Ring, hardware: &Hardware) -> Access<Self> {
        scratch::announce(&ring, hardware)?;
        Ok(Self::new(ring, Processor::Compute(Box::new(Compute::new(ring))), hardware))
    }

    fn new(ring: Ring, processor: Processor, hardware: &Hardware) -> Self {
        // Whatever the doorbell holds was not meant for this queue.
        ring.take_doorbell(hardware);
        Self { ring, paused: false, halted: false, processor }
    }

    /// Takes the queue off the hardware and puts it back, as the driver does to change its settings.
    pub(crate) fn remap(&mut self, hardware: &Hardware) -> Access<()> {
        match &mut self.processor {
            Processor::Compute(compute) => compute.remap(hardware),
            Processor::Copy(_) => Ok(()),
        }
    }

    /// Destroys the queue. Its kernels never complete.
    pub(crate) fn abandon(self, hardware: &mut Hardware) {
        if let Processor::Compute(compute) = self.processor {
            hardware.gpus[self.ring.gpu].running -= compute.kernels_running();
        }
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
        // Bounded, so that a busy queue cannot starve the others.
        for _ in 0..32 {
            let progressed = match &mut self.processor {
                Processor::Compute(compute) => compute.step(hardware, round)?,
                Processor::Copy(cursor) => sdma::step(&self.ring, cursor, hardware)?,
            };
            round.progressed |= progressed;
            if !progressed || !round.calls.is_empty() {
                break;
            }
        }
        Ok(())
    }
}
