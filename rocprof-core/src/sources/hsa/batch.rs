//! What one call of a higher runtime puts into queues: a graph's kernels, a collective's, or an event's barrier.

use std::sync::{Arc, Mutex};

use rocprof_os::lock;

use super::completion::{self, Awaited};
use super::in_flight::Description;
use super::launch::Arrival;
use super::queue::{Queue, Sight};
use super::watch::{Pending, Work};
use super::{HsaThread, timings};
use crate::agent::AgentId;
use crate::engine::fault::{guard, guard_rest};
use crate::engine::scope::Begun;
use crate::engine::thread::{self, Thread};
use crate::record::HipEventRecord;
use crate::record::dispatch::Node;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// A launch of the graph with this id.
    Graph(u32),
    Collective,
    Event,
}

pub(super) struct Batch {
    purpose: Purpose,
    contents: Mutex<Contents>,
}

/// What had been seen of a batch when its call returned.
#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) kernels: u32,
    /// That of the first kernel.
    pub(crate) agent: Option<AgentId>,
    /// The stream and the dispatch id of each traced kernel of a collective.
    pub(crate) dispatches: Vec<(u64, u64)>,
    /// An event's last packet that will leave times.
    pub(crate) barrier: Option<Barrier>,
}

/// Runs `call`, and gives what it launched, unless it is made from within us.
pub(crate) fn gather<T>(purpose: Purpose, call: impl FnOnce() -> T) -> (T, Contents) {
    struct Restore<'a>(&'a Thread, Option<Arc<Batch>>);
    impl Drop for Restore<'_> {
        fn drop(&mut self) {
            self.0.while_busy(true, || enter(self.0, self.1.take()));
        }
    }
    let thread = thread::current();
    let begun = guard(thread, || {
        let batch = Arc::new(Batch { purpose, contents: Mutex::default() });
        (Restore(thread, enter(thread, Some(batch.clone()))), batch)
    });
    let result = call();
    let take = |batch: Arc<Batch>| {
        let mut contents = lock(&batch.contents);
        // Kernels that wait behind a proxy are seen later, and go on counting.
        let kernels = contents.kernels;
        std::mem::replace(&mut *contents, Contents { kernels, ..Contents::default() })
    };
    (result, begun.and_then(|(_, batch)| guard_rest(thread, || take(batch))).unwrap_or_default())
}

/// Returns the batch that the thread was in.
fn enter(thread: &Thread, batch: Option<Arc<Batch>>) -> Option<Arc<Batch>> {
    thread.in_batch.set(batch.is_some());
    thread.state::<HsaThread>().batch.replace(batch)
}

#[inline(always)]
pub(super) fn current(thread: &Thread) -> Option<Arc<Batch>> {
    #[inline(never)]
    fn share(thread: &Thread) -> Option<Arc<Batch>> {
        thread.state::<HsaThread>().batch.borrow().clone()
    }
    if thread.in_batch.get() { share(thread) } else { None }
}

impl Batch {
    /// Notes a kernel, and gives it its place in a graph.
    #[inline(never)]
    pub(super) fn add_traced(&self, queue: &Queue, kernel: &mut Description) {
        kernel.node = self.add_kernel(queue.agent.id(), Some((kernel.stream, kernel.dispatch_id)));
    }

    #[inline(always)]
    fn add_kernel(&self, agent: AgentId, dispatch: Option<(u64, u64)>) -> Node {
        let mut contents = lock(&self.contents);
        let position = contents.kernels;
        contents.kernels = position.saturating_add(1);
        contents.agent.get_or_insert(agent);
        if self.purpose == Purpose::Collective {
            contents.dispatches.extend(dispatch);
        }
        let Purpose::Graph(graph) = self.purpose else { return Node::default() };
        Node { graph, position }
    }

    /// Notes a packet that is passed on untraced.
    #[inline(never)]
    pub(super) fn add_untraced(&self, &Arrival { queue, packet, sight, .. }: &Arrival<'_, '_>) {
        let signal = packet.completion_signal();
        if sight != Sight::Waiting {
            return;
        }
        if packet.is_dispatch() {
            self.add_kernel(queue.agent.id(), None);
        } else if self.purpose == Purpose::Event && signal.handle != 0 {
            let pending = Pending::new(queue.runtime, Work::Kernel(queue.handle), signal);
            let (agent, queue_id, seen_at) = (queue.agent.id(), queue.id, thread::timestamp());
            if pending.watch() {
                lock(&self.contents).barrier = Some(Barrier { pending, agent, queue_id, seen_at });
            }
        }
    }
}

/// A packet that is no kernel, and whose signal is watched.
pub(crate) struct Barrier {
    pending: Arc<Pending>,
    agent: AgentId,
    pub(crate) queue_id: u64,
    seen_at: u64,
}

impl Drop for Barrier {
    fn drop(&mut self) {
        self.pending.give_up();
    }
}

impl Barrier {
    /// Has `record` reported when the GPU has passed the packet: with its times, or else as it is.
    pub(crate) fn report_when_passed(self, begun: Begun, record: HipEventRecord) {
        completion::expect_work();
        completion::work_launched(Box::new(TracedBarrier { barrier: self, begun, record }));
    }
}

struct TracedBarrier {
    barrier: Barrier,
    begun: Begun,
    record: HipEventRecord,
}

impl Awaited for TracedBarrier {
    fn is_over(&self) -> bool {
        self.barrier.pending.poll()
    }

    fn report(&self, thread: &Thread) -> bool {
        let Barrier { ref pending, agent, queue_id, seen_at } = self.barrier;
        let record = pending.outcome.get().copied().flatten().map_or(self.record, |ticks| {
            let times = ticks.map(|ticks| pending.runtime.nanoseconds(ticks));
            let times = timings::fit(times, seen_at, thread.clock.now());
            HipEventRecord { agent, queue_id, ..self.record }.with_times(times)
        });
        self.begun.scope(thread).report(|ids| record.with_ids(ids));
        true
    }
}
