//! Keeps each dispatch's correlation id from retiring until its last sample has been written.
//!
//! All of a finished kernel's samples are in the GPU's buffer, so the first collection that begins
//! after its completion has the last of them. Its id is let go once that collection is written.

use std::collections::{HashMap, VecDeque};

use crate::DispatchIds;
use crate::parse::{CLOCK_SLACK_NS, Dispatches, RingSlot};

/// `H` keeps an id from retiring until it is dropped; `S` is the samples of one collection.
pub(super) struct Ledger<H, S> {
    pub(super) dispatches: Dispatches,
    /// By dispatch id: its slot, and the latest that it can have ended.
    in_flight: HashMap<u64, (RingSlot, u64)>,
    /// The id of the queue that has each doorbell.
    queues: HashMap<u32, u64>,
    /// In order of completion.
    finished: Vec<Finished<H>>,
    completions: u64,
    /// Collections that are not wholly written yet, oldest first.
    outbox: VecDeque<(Option<S>, Mark)>,
    sampling: bool,
}

struct Finished<H> {
    after: Mark,
    dispatch_id: u64,
    slot: RingSlot,
    correlation_ref: H,
}

/// The dispatches that had finished when a collection began.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Mark(u64);

impl<H, S> Default for Ledger<H, S> {
    fn default() -> Self {
        let (dispatches, in_flight, queues, finished, outbox) = Default::default();
        Self { dispatches, in_flight, queues, finished, completions: 0, outbox, sampling: false }
    }
}

impl<H, S> Ledger<H, S> {
    pub(super) fn start(&mut self) {
        self.sampling = true;
    }

    pub(super) fn is_idle(&self) -> bool {
        self.in_flight.is_empty() && self.finished.is_empty()
    }

    /// A doorbell that has gone to another queue tells that the old queue's kernels are over, which we
    /// may not hear until the new one's have run.
    pub(super) fn note_queue(&mut self, slot: RingSlot, queue: u64, now: impl FnOnce() -> u64) {
        if self.queues.insert(slot.doorbell(), queue).is_some_and(|old| old != queue) {
            let end = now().saturating_sub(CLOCK_SLACK_NS);
            let old =
                self.in_flight.values_mut().filter(|(of, _)| of.doorbell() == slot.doorbell());
            old.for_each(|(_, latest)| *latest = end.min(*latest));
        }
    }

    pub(super) fn submitted(&mut self, slot: RingSlot, ids: DispatchIds) {
        self.in_flight.insert(ids.dispatch_id, (slot, u64::MAX));
        self.dispatches.submitted(slot, ids);
    }

    /// Returns the references that no sample needs any more.
    pub(super) fn completed(&mut self, dispatch_id: u64, end: u64, correlation_ref: H) -> Vec<H> {
        let Some((slot, latest)) = self.in_flight.remove(&dispatch_id) else {
            return vec![correlation_ref];
        };
        self.dispatches.completed(slot, dispatch_id, end.min(latest));
        self.finished.push(Finished { after: self.mark(), dispatch_id, slot, correlation_ref });
        self.completions += 1;
        self.forget_if_stopped()
    }

    /// Call before a collection begins. Collections take turns.
    pub(super) fn mark(&self) -> Mark {
        Mark(self.completions)
    }

    pub(super) fn collected(&mut self, samples: S, began: Mark) {
        self.outbox.push_back((Some(samples), began));
    }

    /// Call after the last collection, in place of [`collected`](Self::collected).
    pub(super) fn stopped(&mut self, samples: S) {
        self.sampling = false;
        self.collected(samples, self.mark());
    }

    /// The oldest samples to write. Call [`written`](Self::written) before asking again.
    pub(super) fn unwritten(&mut self) -> Option<S> {
        self.outbox.front_mut()?.0.take()
    }

    /// Call when those samples have their dispatches. Returns the references to keep until they are written.
    pub(super) fn parsed(&mut self) -> Vec<H> {
        let began = self.outbox.front().map(|(_, began)| *began);
        began.map_or_else(Vec::new, |began| self.forget(began))
    }

    /// Returns the references that no sample needs any more.
    pub(super) fn written(&mut self) -> Vec<H> {
        self.outbox.pop_front();
        self.forget_if_stopped()
    }

    fn forget_if_stopped(&mut self) -> Vec<H> {
        if self.sampling || !self.outbox.is_empty() {
            return Vec::new();
        }
        let references = self.forget(self.mark());
        if self.is_idle() {
            // The tables are as large as the queues' rings, and a service outlives its context.
            *self = Self::default();
        }
        references
    }

    fn forget(&mut self, mark: Mark) -> Vec<H> {
        let count = self.finished.partition_point(|done| done.after < mark);
        let forgotten =
            |done: &mut Finished<H>| self.dispatches.forget(done.slot, done.dispatch_id);
        self.finished.extract_if(..count, forgotten).map(|done| done.correlation_ref).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[derive(Clone, Copy, Debug)]
    enum Step {
        Submit,
        Sample(usize),
        Complete(usize),
        Collect,
        Write,
        Toggle,
    }

    /// A sample is its dispatch's id, and so is a reference.
    #[derive(Default)]
    struct Model {
        ledger: Ledger<u64, Vec<u64>>,
        submitted: u64,
        running: Vec<u64>,
        on_gpu: Vec<u64>,
        collecting: Option<(Mark, Vec<u64>)>,
        /// The samples, and the references that wait for them.
        writing: Option<(Vec<u64>, Vec<u64>)>,
        retired: Vec<u64>,
    }

    impl Model {
        /// Collecting and writing take two steps each, so that the others fall in between.
        fn step(&mut self, step: Step) {
            match step {
                Step::Submit => {
                    self.submitted += 1;
                    let ids = DispatchIds { dispatch_id: self.submitted, ..DispatchIds::default() };
                    self.ledger.submitted(RingSlot::new(0, self.submitted % 3), ids);
                    self.running.push(self.submitted);
                }
                Step::Sample(which) if self.ledger.sampling => {
                    self.on_gpu.extend(self.running.get(which))
                }
                Step::Complete(which) if which < self.running.len() => {
                    let id = self.running.remove(which);
                    self.retired.extend(self.ledger.completed(id, 0, id));
                }
                Step::Collect if self.ledger.sampling => match self.collecting.take() {
                    None => {
                        self.collecting =
                            Some((self.ledger.mark(), std::mem::take(&mut self.on_gpu)))
                    }
                    Some((mark, samples)) => self.ledger.collected(samples, mark),
                },
                Step::Write => match self.writing.take() {
                    None => {
                        let samples = self.ledger.unwritten();
                        self.writing = samples.map(|samples| (samples, self.ledger.parsed()))
                    }
                    Some((samples, references)) => {
                        assert!(
                            samples.iter().all(|id| !self.retired.contains(id)),
                            "a sample came after its id retired"
                        );
                        self.retired.extend(references.into_iter().chain(self.ledger.written()));
                    }
                },
                Step::Toggle if !self.ledger.sampling => self.ledger.start(),
                Step::Toggle if self.collecting.is_none() => {
                    self.ledger.stopped(std::mem::take(&mut self.on_gpu))
                }
                _ => {}
            }
        }
    }

    proptest! {
        #![proptest_config(rocprof_testkit::seeded!(512))]

        #[test]
        fn every_id_retires_once_and_after_its_last_sample(steps in prop::collection::vec(prop_oneof![
            Just(Step::Submit), (0..4usize).prop_map(Step::Sample), (0..4usize).prop_map(Step::Complete),
            Just(Step::Collect), Just(Step::Write), Just(Step::Toggle),
        ], 0..100)) {
            let mut model = Model::default();
            let ending = [Step::Complete(0), Step::Collect, Step::Write, Step::Write].repeat(2 * steps.len());
            steps.into_iter().chain(ending).for_each(|step| model.step(step));
            model.retired.sort_unstable();
            prop_assert_eq!(&model.retired, &(1..=model.submitted).collect::<Vec<_>>());
            prop_assert!(model.ledger.is_idle());
            prop_assert!(model.ledger.sampling || model.ledger.in_flight.capacity() == 0);
        }
    }
}
