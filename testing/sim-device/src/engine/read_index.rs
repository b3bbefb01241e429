//! How far a compute queue has come, and when its producers learn of that.

use rocprof_sim_model::Fault;

use super::{Hardware, Ring, Round};
use crate::clock;
use crate::memory::Access;

/// Nanoseconds without progress after which a late index catches up.
const CATCH_UP: u64 = 10_000_000;
/// A late index moves in so many steps around the ring, and stays one to two of them behind.
const STEPS: u64 = 8;

#[derive(Default)]
pub(super) struct ReadIndex {
    actual: u64,
    published: u64,
    /// Since when it has stood still while the producers know less.
    still_since: Option<u64>,
}

impl ReadIndex {
    pub(super) fn get(&self) -> u64 {
        self.actual
    }

    pub(super) fn advance(&mut self, ring: &Ring, hardware: &Hardware) -> Access<()> {
        self.actual += 1;
        self.still_since = None;
        if hardware.faults.has(Fault::LateReadIndex) {
            Ok(())
        } else {
            self.catch_up(ring, hardware)
        }
    }

    pub(super) fn catch_up(&mut self, ring: &Ring, hardware: &Hardware) -> Access<()> {
        self.publish(self.actual, ring, hardware)
    }

    /// Publishes what has fallen due of a late index. Packets before the actual one may have completed by now.
    pub(super) fn follow(
        &mut self,
        ring: &Ring,
        hardware: &Hardware,
        round: &mut Round,
    ) -> Access<()> {
        if self.published == self.actual {
            return Ok(());
        }
        let (now, step) = (clock::now(), ring.slots().div_ceil(STEPS));
        if round.reached(*self.still_since.get_or_insert(now) + CATCH_UP, now) {
            self.catch_up(ring, hardware)
        } else if self.actual - self.published >= 2 * step {
            self.publish(self.published + step, ring, hardware)
        } else {
            Ok(())
        }
    }

    fn publish(&mut self, index: u64, ring: &Ring, hardware: &Hardware) -> Access<()> {
        self.published = index;
        ring.publish_read_pointer(index, hardware)
    }
}
