//! One look at all work in flight.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use super::Hub;
use crate::diagnostics::warn;
use crate::hsa::copy::FinishedCopy;
use crate::hsa::flight::Flight;
use crate::hsa::queue::Queue;
use crate::hsa::serializer::Serializer;
use crate::os::lock;
use crate::thread::Thread;

/// Kernels of one queue may overlap, so a quick pass looks past this many that are still running.
const LOOK_AHEAD: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Quick,
    /// Looks at every flight.
    Thorough,
    /// The runtime is going, and the queues have not been destroyed.
    Last,
}

#[allow(clippy::vec_box, reason = "flights are large, and move often")]
struct Watched {
    queue: Arc<Queue>,
    flying: VecDeque<Box<Flight>>,
    landed: Vec<Box<Flight>>,
    /// How many of the flights are serialized and have not finished.
    serialized: usize,
    closed: bool,
}

pub(super) struct Watcher {
    hub: &'static Hub,
    queues: Vec<Watched>,
    serializer: Serializer,
}

impl Watcher {
    pub(super) fn new(hub: &'static Hub) -> Self {
        Self { hub, queues: Vec::new(), serializer: Serializer::new() }
    }

    pub(super) fn watch(&mut self, queues: impl Iterator<Item = Arc<Queue>>) {
        let fresh = |queue| Watched {
            queue,
            flying: VecDeque::new(),
            landed: Vec::new(),
            serialized: 0,
            closed: false,
        };
        self.queues.extend(queues.map(fresh));
    }

    pub(super) fn is_serializing(&self) -> bool {
        self.queues.iter().any(|watched| watched.serialized > 0)
    }

    /// Returns whether anything happened.
    pub(super) fn pass(
        &mut self,
        thread: &Thread,
        pass: Pass,
        copies: &mut Vec<FinishedCopy>,
    ) -> bool {
        let progress = &self.hub.progress;
        let before = progress.load(Relaxed);
        // Only this thread writes the count.
        let step = || progress.store(progress.load(Relaxed) + 1, Relaxed);
        for copy in copies.drain(..) {
            copy.report(thread);
            step();
        }
        for watched in &mut self.queues {
            watched.collect(thread, pass, step);
        }
        let closed = self.queues.extract_if(.., |watched| watched.closed);
        let lost: usize = closed.map(|watched| watched.close(thread, pass == Pass::Last)).sum();
        if lost > 0 {
            warn(format_args!(
                "{lost} kernels had not finished when their queue or the program ended; they are counted as dropped"
            ));
        }
        let finished = (progress.load(Relaxed) - before) as usize + lost;
        self.hub.in_flight.fetch_sub(finished, SeqCst);
        self.give_turns() || finished > 0
    }

    /// Offers a turn to each queue's next serialized kernel, oldest first.
    fn give_turns(&mut self) -> bool {
        let next =
            self.queues.iter_mut().filter(|watched| watched.serialized > 0).filter_map(|watched| {
                let flight = watched.flying.iter_mut().find(|flight| flight.gated)?;
                flight.extra?.ready.has_fired().then_some((watched.queue.agent, flight))
            });
        let mut ready: smallvec::SmallVec<[_; 8]> = next.collect();
        ready.sort_by_key(|(_, flight)| flight.dispatch_id());
        ready
            .into_iter()
            .fold(false, |given, (agent, flight)| self.serializer.offer(agent, flight) | given)
    }
}

impl Watched {
    fn collect(&mut self, thread: &Thread, pass: Pass, step: impl Fn()) {
        let mut exchange = lock(&self.queue.exchange);
        self.serialized += std::mem::take(&mut exchange.serialized);
        self.flying.extend(exchange.launched.drain(..));
        self.closed = exchange.closed;
        drop(exchange);

        let limit = if pass == Pass::Quick && !self.closed { LOOK_AHEAD } else { usize::MAX };
        let mut running = 0;
        while let Some(flight) = self.flying.get_mut(running).filter(|_| running < limit) {
            if !flight.finished.has_fired() {
                running += 1;
                continue;
            }
            self.serialized -= usize::from(flight.turn.is_some());
            flight.complete(thread, &self.queue);
            self.landed.extend(if running == 0 {
                self.flying.pop_front()
            } else {
                self.flying.remove(running)
            });
            step();
        }
        if !self.landed.is_empty() {
            lock(&self.queue.exchange).spare.append(&mut self.landed);
        }
    }

    /// Returns how many kernels were lost. If the queue may still run, their signals are left to it.
    fn close(mut self, thread: &Thread, may_still_run: bool) -> usize {
        self.flying.iter_mut().for_each(|flight| flight.abandon(thread));
        let spare = std::mem::take(&mut lock(&self.queue.exchange).spare);
        let unused = spare.iter().chain(self.flying.iter().filter(|_| !may_still_run));
        unused.for_each(|flight| flight.destroy(self.queue.runtime));
        self.flying.len()
    }
}
