//! How long a doorbell is held back for a thread that does not ring its own.
#![forbid(unsafe_code)]

use std::ops::RangeInclusive;
use std::time::Duration;

/// Longer than a thread is likely to be kept off the processor.
const LONGEST: Duration = Duration::from_millis(500);
const SHORTEST: Duration = Duration::from_millis(1);
/// For a slot that seems unwritten, or whose launch callback does not return.
const LAST_RESORT: Duration = Duration::from_secs(10);

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Wait,
    /// Look at the written packets in their threads' stead.
    TakeOver,
    /// Ring whatever the slot holds.
    GiveUp,
}

pub(super) struct Patience {
    limit: Duration,
    /// The slot that is in the way, and for how long it has been.
    waiting: (u64, Duration),
    taken_over: Option<RangeInclusive<u64>>,
}

impl Default for Patience {
    fn default() -> Self {
        Self { limit: LONGEST, waiting: (u64::MAX, Duration::ZERO), taken_over: None }
    }
}

impl Patience {
    /// Time is counted in pauses of the caller, so that a suspended process loses none.
    pub(super) fn after(&mut self, pause: Duration, blocker: u64) -> Verdict {
        let (slot, waited) = self.waiting;
        self.waiting = (blocker, if slot == blocker { waited + pause } else { Duration::ZERO });
        match self.waiting.1 {
            waited if waited >= LAST_RESORT => Verdict::GiveUp,
            waited if waited >= self.limit => Verdict::TakeOver,
            _ => Verdict::Wait,
        }
    }

    /// A program that leaves its doorbells to other threads must not be delayed each time.
    pub(super) fn took_over(&mut self, slots: RangeInclusive<u64>) {
        (self.limit, self.taken_over) = ((self.limit / 4).max(SHORTEST), Some(slots));
    }

    /// A thread that has no claim rings. If we took over from it, it was only slow.
    pub(super) fn rung_late(&mut self, value: u64) {
        if self.taken_over.take_if(|slots| slots.contains(&value)).is_some() {
            self.limit = LONGEST;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pauses_until(patience: &mut Patience, slot: u64, verdict: Verdict) -> usize {
        (0..).take_while(|_| patience.after(SHORTEST, slot) != verdict).count()
    }

    #[test]
    fn it_wears_thin_unless_the_thread_was_only_slow() {
        let mut patience = Patience::default();
        for (slot, pauses) in [500, 125, 32, 8, 2, 1, 1].into_iter().enumerate() {
            assert_eq!(pauses_until(&mut patience, slot as u64, Verdict::TakeOver), pauses);
            patience.took_over(slot as u64..=slot as u64);
        }
        patience.rung_late(6);
        assert_eq!(pauses_until(&mut patience, 7, Verdict::TakeOver), 500);
        assert_eq!(pauses_until(&mut patience, 8, Verdict::GiveUp), 10_000);
    }
}
