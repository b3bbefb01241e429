//! Numbering deliveries, so that a flush can wait for one that began after it did.

#[derive(Default)]
pub(super) struct Rounds {
    asked: bool,
    begun: u64,
    finished: u64,
}

impl Rounds {
    /// The first delivery that is sure to see all that has been written so far.
    pub(super) fn next(&self) -> u64 {
        self.begun + 1
    }

    /// Asks for a delivery, and returns whether the callback thread has to be told.
    pub(super) fn ask(&mut self) -> bool {
        !std::mem::replace(&mut self.asked, true)
    }

    pub(super) fn begin(&mut self) -> u64 {
        (self.asked, self.begun) = (false, self.next());
        self.begun
    }

    pub(super) fn finish(&mut self, round: u64) {
        self.finished = round;
    }

    pub(super) fn has_finished(&self, round: u64) -> bool {
        self.finished >= round
    }

    pub(super) fn is_running(&self) -> bool {
        self.finished < self.begun
    }
}
