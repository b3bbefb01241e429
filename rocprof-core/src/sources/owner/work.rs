//! The kernels, copies and memory that the owner tells of.

use std::ffi::c_void;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI64, AtomicU64};

use rocprof_schema::{
    AllocationOperation, CopyDirection, DispatchOperation, Domain, Operation, ScratchOperation,
};

use super::abi::{Delivery, Handle, Notice};
use super::{Registered, code};
use crate::agent::AgentId;
use crate::engine::context::listeners;
use crate::engine::event::Phase;
use crate::engine::fault::contain;
use crate::engine::loss::Cause;
use crate::engine::scope::{Attendee, Begun, Origin, Scope};
use crate::engine::thread;
use crate::record::dispatch::DispatchData;
use crate::record::memory::{AllocationData, CopyData, ScratchData};
use crate::record::{
    AllocationRecord, CopyRecord, CorrelationId, DispatchInfo, DispatchRecord, Head, RecordType,
    ScratchRecord, Shown,
};

pub(super) static LOST: Cause = Cause::new(
    "kernels and copies",
    "were lost by the library that owns the runtimes, and are counted as dropped",
    "",
);
static IN_FLIGHT: AtomicI64 = AtomicI64::new(0);

/// What the owner's word for an operation points at, from its first phase to its last.
struct InFlight {
    begun: Begun,
    start: u64,
    stream_id: u64,
}

pub(super) fn is_idle() -> bool {
    IN_FLIGHT.load(SeqCst) <= 0
}

/// Only a buffer is told of losses, so one is kept for that alone.
pub(super) fn loss_counter(domain: Domain) -> Option<Delivery> {
    extern "C" fn count<const COPIES: bool>(
        _: Handle,
        _: Handle,
        _: *mut c_void,
        _: usize,
        _: *mut c_void,
        dropped: u64,
    ) {
        static COUNTED: [AtomicU64; 2] = [const { AtomicU64::new(0) }; 2];
        let new = dropped.saturating_sub(COUNTED[usize::from(COPIES)].fetch_max(dropped, SeqCst));
        let domain = if COPIES { Domain::MemoryCopy } else { Domain::Dispatch };
        IN_FLIGHT.fetch_sub(new as i64, SeqCst);
        if let Some(listeners) = domain.operations().find_map(listeners) {
            contain(|| (0..new).for_each(|_| listeners.lose(&LOST)));
        }
    }
    match domain {
        Domain::Dispatch => Some(count::<false>),
        Domain::MemoryCopy => Some(count::<true>),
        _ => None,
    }
}

/// # Safety
/// The notice must be one of `operation`, and `kept` the owner's word for it.
pub(super) unsafe fn step(
    tool: &Registered,
    operation: Operation,
    phase: Phase,
    notice: &Notice,
    kept: &mut u64,
) {
    let thread_id = notice.thread_id;
    let mut step = Step { operation, phase, thread_id, kept };
    // SAFETY: each domain has this payload.
    unsafe {
        if operation.domain() == Domain::Dispatch {
            step.of_kernel(tool, notice.payload());
        } else if let Some(direction) = CopyDirection::of(operation) {
            let CopyData { times, agents, bytes, addresses, .. } = notice.payload();
            let [destination_agent, source_agent] = agents.map(|agent| tool.agent(agent));
            let [destination, source] = addresses;
            step.of_pair(Some(times), |ids, [start, end], stream_id| CopyRecord {
                head: Head::new(direction),
                correlation: ids.into(),
                thread_id,
                start,
                end,
                destination_agent,
                source_agent,
                bytes,
                destination,
                source,
                stream_id,
            });
        } else if let Some(action) = AllocationOperation::of(operation) {
            let AllocationData { agent, address, bytes, .. } = notice.payload();
            step.of_pair(None, |correlation, [start, end], stream_id| AllocationRecord {
                head: Head::new(action),
                correlation,
                thread_id,
                start,
                end,
                agent: tool.agent(agent),
                address,
                bytes,
                stream_id,
                freed_bytes: 0,
                freed_from: AgentId::NONE,
            });
        } else if let Some(action) = ScratchOperation::of(operation) {
            let data: ScratchData = notice.payload();
            let data = ScratchData { agent_id: tool.agent(data.agent_id), ..data };
            let record = ScratchRecord::new(action, thread_id, data);
            step.of_pair(None, |ids, times, _| record.with_ids(ids).with_times(times));
        }
    }
}

struct Step<'a> {
    operation: Operation,
    phase: Phase,
    thread_id: u64,
    kept: &'a mut u64,
}

impl Step<'_> {
    fn keep(&mut self, begun: Option<(Begun, ())>) {
        if let Some((begun, ())) = begun {
            let thread = thread::current();
            let in_flight =
                InFlight { begun, start: thread.clock.now(), stream_id: thread.stream.get() };
            IN_FLIGHT.fetch_add(1, SeqCst);
            *self.kept = Box::into_raw(Box::new(in_flight)) as u64;
        }
    }

    /// # Safety
    /// The word must be 0, or as `keep` left it.
    unsafe fn finish(&mut self, last: impl FnOnce(&Scope<'_>, u64, u64)) {
        if let address @ 1.. = std::mem::take(self.kept) {
            // SAFETY: by the contract.
            let InFlight { begun, start, stream_id } =
                *unsafe { Box::from_raw(address as *mut InFlight) };
            begun.end(|scope| last(scope, start, stream_id));
            IN_FLIGHT.fetch_sub(1, SeqCst);
        }
    }

    /// Something that enters and exits. Without `times` it takes those of the two phases.
    ///
    /// # Safety
    /// As for `finish`.
    unsafe fn of_pair<R: RecordType + Shown>(
        &mut self,
        times: Option<[u64; 2]>,
        build: impl Fn(CorrelationId, [u64; 2], u64) -> R,
    ) {
        if self.phase == Phase::Enter {
            return self.keep(Begun::new(self.operation, |scope| {
                scope.show(Phase::Enter, |ids| build(ids, [0; 2], scope.thread.stream.get()));
                scope.refresh_external_ids();
            }));
        }
        let last = |scope: &Scope<'_>, start, stream| {
            let times = times.unwrap_or([start, scope.thread.clock.now()]);
            scope.show(Phase::Exit, |ids| build(ids, times, stream));
            // It was refused, or has been lost.
            if times[1] != 0 {
                scope.record(|ids| build(ids, times, stream));
            }
        };
        // SAFETY: by the contract.
        unsafe { self.finish(last) };
    }

    /// # Safety
    /// As for `finish`.
    unsafe fn of_kernel(
        &mut self,
        tool: &Registered,
        DispatchData { start, end, info, .. }: DispatchData,
    ) {
        let Some(agent) = tool.agent(info.agent_id).agent() else { return };
        let thread_id = self.thread_id;
        let record = |stream_id| {
            let kernel = code::kernel(info.kernel_id);
            DispatchRecord {
                head: Head::new(DispatchOperation::Complete),
                correlation: Default::default(),
                thread_id,
                start,
                end,
                info: DispatchInfo { agent_id: agent.id(), kernel_id: kernel.id(), ..info },
                kernel,
                agent,
                stream_id,
                node: Default::default(),
            }
        };
        if self.operation == DispatchOperation::Complete.operation() {
            let origin = Origin { operation: self.operation, thread_id };
            let last = |scope: &Scope<'_>, _, stream| {
                let record = record(stream);
                Scope { origin, ..*scope }.report(|ids| record.with_ids(ids));
            };
            // SAFETY: by the contract.
            unsafe { self.finish(last) };
        } else if let (Phase::Enter, Some(listeners)) =
            (self.phase, listeners(Operation::new(Domain::Dispatch, 0)))
        {
            let launch = std::cell::LazyCell::new(|| record(thread::current().stream.get()));
            let filter = |attendees: &[Attendee]| {
                let refused =
                    attendees.iter().filter(|it| !it.listener.context.admits_dispatch(&launch));
                refused.for_each(Attendee::turn_down);
            };
            self.keep(Begun::among(listeners, self.operation, filter, |scope| {
                scope.show(Phase::Enter, |ids| launch.with_ids(ids));
                scope.refresh_external_ids();
                scope.show(Phase::Exit, |ids| launch.with_ids(ids));
            }));
        }
    }
}
