//! The kernels in flight on one queue, as the completion thread keeps them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::watcher::Pass;
use crate::engine::loss::UNFINISHED;
use crate::engine::thread::Thread;
use crate::sources::hsa::backlog::{LOOK_AHEAD, finished};
use crate::sources::hsa::in_flight::InFlight;
use crate::sources::hsa::queue::{Exchange, Queue};
use crate::sources::hsa::timebase::Timebase;
use crate::sources::hsa::{gaps, relay, serializer};

/// How much later than the start of the next packet a kernel's signal is allowed to change.
const SIGNAL_LAG: Duration = Duration::from_millis(5);

#[allow(clippy::vec_box, reason = "they are large, and move often")]
pub(super) struct Watched {
    queue: Arc<Queue>,
    /// In the order of their slots.
    in_flight: VecDeque<Box<InFlight>>,
    completed: Vec<Box<InFlight>>,
    timebase: Timebase,
    pub(super) closed: bool,
    /// A slot that waits for all before it, and that the GPU has not been seen to pass.
    next_barrier: u64,
    /// Every packet before this slot has finished.
    finished_before: u64,
    /// What that was at some moment when a dispatch before it was not over.
    doubt: Option<(u64, Instant)>,
}

impl Watched {
    pub(super) fn new(queue: Arc<Queue>) -> Self {
        let (in_flight, completed, timebase, closed, next_barrier, finished_before, doubt) =
            Default::default();
        Self { queue, in_flight, completed, timebase, closed, next_barrier, finished_before, doubt }
    }

    /// Reports the dispatches that are over, and calls `step` for each.
    pub(super) fn collect(&mut self, thread: &Thread, pass: Pass, step: impl Fn()) {
        let mut state = self.queue.state.lock();
        self.closed = state.exchange.closed;
        if let Some((read_index, last_barrier)) = state.progress() {
            let passed = [last_barrier, self.next_barrier].into_iter().find(|s| *s < read_index);
            if let Some(barrier) = passed {
                self.finished_before = self.finished_before.max(barrier);
                self.next_barrier = last_barrier;
            }
        }
        // Threads that share the queue hand their dispatches over in any order.
        let Exchange { launched, disordered, .. } = &mut state.exchange;
        if !std::mem::take(disordered) {
            self.in_flight.extend(launched.drain(..));
        } else {
            for dispatch in launched.drain(..) {
                let earlier = self.in_flight.iter().rposition(|other| other.slot <= dispatch.slot);
                self.in_flight.insert(earlier.map_or(0, |position| position + 1), dispatch);
            }
        }
        drop(state);

        let is_thorough = pass != Pass::Quick || self.closed;
        // Nothing overtakes a serialized kernel.
        let is_serialized = self.in_flight.front().is_some_and(|dispatch| dispatch.turn.is_some());
        let look_ahead = if is_serialized { 1 } else { LOOK_AHEAD };
        self.reap(thread, if is_thorough { usize::MAX } else { look_ahead }, &step);
        if self.in_flight.front().is_some_and(|dispatch| dispatch.slot < self.finished_before) {
            self.give_up_overtaken(thread, is_thorough, &step);
        } else {
            self.doubt = None;
        }
        if !self.completed.is_empty() {
            self.queue.state.lock().exchange.spare.append(&mut self.completed);
        }
    }

    #[inline(never)]
    fn reap(&mut self, thread: &Thread, limit: usize, step: &impl Fn()) {
        let Self { queue, in_flight, completed, timebase, .. } = self;
        let queue: &Queue = queue;
        for mut dispatch in finished(in_flight, limit, |dispatch| dispatch.is_over()) {
            dispatch.complete(thread, queue, timebase);
            completed.push(dispatch);
            step();
        }
    }

    /// A kernel that has finished without completing our signal was read by the GPU before we gave it that.
    #[cold]
    fn give_up_overtaken(&mut self, thread: &Thread, at_once: bool, step: &impl Fn()) {
        let fresh = (self.finished_before, Instant::now());
        let doubt = self.doubt.filter(|(limit, _)| !at_once || *limit == fresh.0);
        let (limit, since) = *self.doubt.insert(doubt.unwrap_or(fresh));
        let left = SIGNAL_LAG.saturating_sub(since.elapsed());
        if !at_once && !left.is_zero() {
            return;
        }
        std::thread::sleep(left);
        relay::forward(true);
        self.reap(thread, self.in_flight.partition_point(|dispatch| dispatch.slot < limit), step);
        while let Some(mut dispatch) = self.in_flight.pop_front_if(|dispatch| dispatch.slot < limit)
        {
            dispatch.abandon(thread, gaps::TAKEN_EARLY.note());
            self.queue.state.lock().exchange.quarantine(dispatch);
            step();
        }
        self.doubt = None;
    }

    /// Returns how many kernels were lost. If the queue may still run, their signals are left to it.
    pub(super) fn close(mut self, thread: &Thread, may_still_run: bool) -> usize {
        serializer::forget_queue(&self.queue);
        self.in_flight.iter_mut().for_each(|dispatch| dispatch.abandon(thread, &UNFINISHED));
        let mut state = self.queue.state.lock();
        let spare = std::mem::take(&mut state.exchange.spare);
        let suspect = std::mem::take(&mut state.exchange.suspect);
        drop(state);
        let given = self.in_flight.iter().chain(&suspect).filter(|_| !may_still_run);
        spare.iter().chain(given).for_each(|dispatch| dispatch.destroy(self.queue.runtime));
        self.in_flight.len()
    }
}
