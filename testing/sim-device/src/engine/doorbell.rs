//! Doorbells, and how far they let a compute queue run.
//!
//! Hardware sees every value rung and keeps the highest. We poll a word of memory, in which a slow producer's
//! low value can replace a high one unseen. That looks just like a doorbell that has not been rung yet, so a
//! packet that may have lost its doorbell runs, but only after a long wait.

use std::sync::atomic::{AtomicU64, Ordering};

use rocprof_sim_model::Fault;

use super::{Hardware, LONGEST_NAP, Ring};
use crate::clock;
use crate::memory::Access;

/// What a doorbell holds until it is rung. Not -1, which is the index before the first.
const SILENT: u64 = 1 << 63;
/// Nanoseconds to wait for a producer that may only have lost its processor.
const PATIENCE: u64 = 250_000_000;
/// The same on a queue whose doorbells have come out of order, and so are likely to be lost.
const PATIENCE_IF_UNORDERED: u64 = 20_000_000;

impl Ring {
    /// The last value rung, unless it has been taken already.
    pub(super) fn take_doorbell(&self, hardware: &Hardware) -> Option<u64> {
        let word = &hardware.gpus[self.gpu].doorbells.words()[self.doorbell];
        (word.load(Ordering::Relaxed) != SILENT).then(|| word.swap(SILENT, Ordering::AcqRel))
    }

    fn write_index(&self, hardware: &Hardware) -> Access<u64> {
        let index = hardware.memory.seen_by(self.gpu).atomic::<AtomicU64>(self.write_pointer)?;
        Ok(index.load(Ordering::Acquire))
    }
}

/// What a compute queue has heard. Its limits are the indices of the first packets that they exclude.
#[derive(Default)]
pub(super) struct Doorbell {
    rung: u64,
    /// The write index when a value was last taken. No value that it replaced can lie beyond.
    reserved: u64,
    /// How far the queue may run on the guess that a value was replaced.
    recovered: u64,
    unordered: bool,
    stranded: Option<Wait>,
}

struct Wait {
    last_visit: u64,
    nanoseconds: u64,
}

impl Doorbell {
    pub(super) fn listen(&mut self, ring: &Ring, hardware: &Hardware) -> Access<()> {
        if let Some(index) = ring.take_doorbell(hardware) {
            let limit = index.wrapping_add(1);
            self.unordered |= limit < self.rung;
            self.rung = self.rung.max(limit);
            self.reserved = ring.write_index(hardware)?;
        }
        Ok(())
    }

    pub(super) fn was_rung_for(&self, index: u64) -> bool {
        index < self.rung
    }

    /// Whether the queue, which is ready for the packet at `index`, may take it.
    pub(super) fn admits(
        &mut self,
        index: u64,
        ring: &Ring,
        hardware: &mut Hardware,
    ) -> Access<bool> {
        let stranded = self.stranded.take();
        if index < self.rung.max(self.recovered) {
            return Ok(true);
        }
        if hardware.faults.has(Fault::EarlyPackets) {
            return Ok(index < ring.write_index(hardware)?);
        }
        if index >= self.reserved || ring.valid_header(index, hardware)?.is_none() {
            return Ok(false);
        }
        let now = clock::now();
        // Time in which this thread could not run does not count, as the producer may have been stopped too.
        let nanoseconds = stranded
            .map_or(0, |wait| wait.nanoseconds + (now - wait.last_visit).min(2 * LONGEST_NAP));
        if nanoseconds < if self.unordered { PATIENCE_IF_UNORDERED } else { PATIENCE } {
            self.stranded = Some(Wait { last_visit: now, nanoseconds });
            return Ok(false);
        }
        let end = self.reserved.min(index + ring.slots());
        self.recovered = index + 1;
        while self.recovered < end && ring.valid_header(self.recovered, hardware)?.is_some() {
            self.recovered += 1;
        }
        hardware.doorbells_recovered += 1;
        Ok(true)
    }
}
