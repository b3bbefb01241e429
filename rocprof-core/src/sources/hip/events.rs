//! Times the packets by which a stream records a HIP event, or waits for one.

use std::collections::HashMap;
use std::sync::Mutex;

use rocprof_os::fork::PerProcess;
use rocprof_os::lock;
use rocprof_schema::{Domain, HipEventOperation, Operation};

use crate::agent::AgentId;
use crate::engine::api::{Hook, Hooks, Payload, hooks};
use crate::engine::context::listeners;
use crate::engine::fault::guard;
use crate::engine::scope::Begun;
use crate::engine::thread;
use crate::record::{AsyncId, Head, HipEventRecord};
use crate::sources::hsa::batch::{self, Purpose};

pub(super) static HOOKS: Hooks = hooks!(Events, hip_runtime_functions);

/// The queue on which each event was last recorded.
static QUEUES: PerProcess<Mutex<HashMap<u64, u64>>> = PerProcess::new();

struct Events;

impl Hook for Events {
    const DOMAIN: Domain = Domain::HipRuntime;
    const FUNCTIONS: &[&str] = &[
        "hipEventRecord",
        "hipEventRecord_spt",
        "hipEventRecordWithFlags",
        "hipStreamWaitEvent",
        "hipStreamWaitEvent_spt",
        "hipEventDestroy",
    ];

    fn is_needed(_: Operation) -> bool {
        listeners(HipEventOperation::Record.into())
            .or(listeners(HipEventOperation::Wait.into()))
            .is_some()
    }

    unsafe fn around(
        operation: Operation,
        payload: &mut Payload,
        forward: &mut dyn FnMut() -> bool,
    ) {
        let (thread, handle) =
            (thread::current(), payload.call(operation).word("event").unwrap_or(0));
        let action = match operation.name() {
            "hipEventDestroy" => {
                guard(thread, || lock(QUEUES.get()).remove(&handle));
                forward();
                return;
            }
            name if name.starts_with("hipEventRecord") => HipEventOperation::Record,
            _ => HipEventOperation::Wait,
        };
        let (has_succeeded, launched) = batch::gather(Purpose::Event, forward);
        let begun = has_succeeded.then(|| Begun::new(action.into(), |_| ())).flatten();
        guard(thread, || {
            let mut queues = lock(QUEUES.get());
            if let Some(barrier) =
                launched.barrier.as_ref().filter(|_| action == HipEventOperation::Record)
            {
                queues.insert(handle, barrier.queue_id);
            }
            let (source_queue_id, now) =
                (queues.get(&handle).copied().unwrap_or(0), thread.clock.now());
            drop(queues);
            let record = HipEventRecord {
                head: Head::new(action),
                correlation: AsyncId::default(),
                thread_id: thread.id.get(),
                start: now,
                end: now,
                agent: AgentId::NONE,
                queue_id: 0,
                handle,
                source_queue_id,
                stream_id: thread.stream.get(),
            };
            match (begun, launched.barrier) {
                (Some((begun, ())), Some(barrier)) => barrier.report_when_passed(begun, record),
                (Some((begun, ())), None) => begun.scope(thread).report(|ids| record.with_ids(ids)),
                (None, _) => {}
            }
        });
    }
}
