//! One look at all work in flight.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use rocprof_os::warn;

use super::watched::Watched;
use super::{Awaited, Hub};
use crate::engine::thread::Thread;
use crate::sources::hsa::backlog::Backlog;
use crate::sources::hsa::queue::Queue;
use crate::sources::hsa::{relay, serializer, switch};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Quick,
    /// Looks at every dispatch.
    Thorough,
    /// The runtime is going, and the queues have not been destroyed.
    Last,
}

pub(super) struct Watcher {
    hub: &'static Hub,
    queues: Vec<Watched>,
    others: Backlog<Box<dyn Awaited>>,
    pub(super) is_serializing: bool,
}

impl Watcher {
    pub(super) fn new(hub: &'static Hub) -> Self {
        Self { hub, queues: Vec::new(), others: Backlog::default(), is_serializing: false }
    }

    pub(super) fn watch(&mut self, queues: impl Iterator<Item = Arc<Queue>>) {
        self.queues.extend(queues.map(Watched::new));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.queues.is_empty()
    }

    /// Returns whether anything happened.
    pub(super) fn pass(
        &mut self,
        thread: &Thread,
        pass: Pass,
        new_others: &mut Vec<Box<dyn Awaited>>,
    ) -> bool {
        let progress = &self.hub.progress;
        let before = progress.load(Relaxed);
        // Only this thread writes the count.
        let step = || progress.store(progress.load(Relaxed) + 1, Relaxed);
        if pass != Pass::Quick {
            relay::forward(true);
        }
        new_others.drain(..).for_each(|work| self.others.push(work));
        self.others.collect(
            pass != Pass::Quick,
            |work| work.is_over(),
            |work| {
                work.report(thread);
                step();
            },
        );
        if pass == Pass::Last {
            let unfinished = std::mem::take(&mut self.others).into_iter();
            if let lost @ 1.. =
                unfinished.inspect(|_| step()).filter(|work| !work.report(thread)).count()
            {
                warn(format_args!(
                    "{lost} copies had not finished when the program ended; they are counted as dropped"
                ));
            }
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
        if finished > 0 && self.hub.in_flight.fetch_sub(finished, SeqCst) == finished {
            switch::reconsider();
        }
        let has_given_turn;
        (has_given_turn, self.is_serializing) = serializer::give_turns();
        has_given_turn || finished > 0
    }
}
