//! Gives executable graphs ids, and tells listeners of their launches and of the kernels in each.

use std::collections::HashMap;
use std::sync::Mutex;

use rocprof_os::fork::PerProcess;
use rocprof_os::lock;
use rocprof_schema::{Domain, GraphOperation, Operation};

use crate::agent::AgentId;
use crate::engine::api::{Hook, Hooks, Payload, hooks};
use crate::engine::context::listeners;
use crate::engine::event::Phase;
use crate::engine::fault::guard;
use crate::engine::scope::{Begun, Scope};
use crate::engine::thread;
use crate::record::{CorrelationId, GraphRecord, Head};
use crate::sources::hsa::batch::{self, Purpose};

pub(super) static HOOKS: Hooks = hooks!(Graphs, hip_runtime_functions);

#[derive(Default)]
struct Ids {
    by_handle: HashMap<u64, u32>,
    last: u32,
}

static IDS: PerProcess<Mutex<Ids>> = PerProcess::new();

/// A graph whose creation was not seen gets its id at its first use.
fn id_of(handle: u64, is_new: bool) -> u32 {
    let Ids { by_handle, last } = &mut *lock(IDS.get());
    is_new.then(|| by_handle.remove(&handle));
    *by_handle.entry(handle).or_insert_with(|| {
        *last = last.checked_add(1).unwrap_or(1);
        *last
    })
}

struct Graphs;

impl Hook for Graphs {
    const DOMAIN: Domain = Domain::HipRuntime;
    const FUNCTIONS: &[&str] = &[
        "hipGraphInstantiate",
        "hipGraphInstantiateWithFlags",
        "hipGraphInstantiateWithParams",
        "hipGraphExecDestroy",
        "hipGraphLaunch",
        "hipGraphLaunch_spt",
    ];

    fn is_needed(operation: Operation) -> bool {
        let takes_stream = operation.function().is_some_and(|it| it.parameters.len() == 2);
        !takes_stream || listeners(GraphOperation::Launch.into()).is_some()
    }

    unsafe fn around(
        operation: Operation,
        payload: &mut Payload,
        forward: &mut dyn FnMut() -> bool,
    ) {
        let (call, thread) = (payload.call(operation), thread::current());
        match (call.word("pGraphExec"), call.word("graphExec").unwrap_or(0)) {
            (Some(output), _) => {
                // SAFETY: HIP has just written the new graph there.
                let handle = forward().then(|| unsafe { (output as *const u64).read() });
                let made =
                    handle.and_then(|handle| guard(thread, || (handle, id_of(handle, true))));
                made.inspect(|&(handle, id)| report(GraphOperation::Create, handle, id));
            }
            (None, handle) if call.word("stream").is_some() => launch(handle, forward),
            (None, handle) => {
                // Afterwards another thread may have been given the same address.
                let id = guard(thread, || lock(IDS.get()).by_handle.remove(&handle)).flatten();
                match (forward(), id) {
                    (true, Some(id)) => report(GraphOperation::Destroy, handle, id),
                    (false, Some(id)) => {
                        _ = guard(thread, || lock(IDS.get()).by_handle.insert(handle, id))
                    }
                    (_, None) => {}
                }
            }
        }
    }
}

fn record(scope: &Scope<'_>, action: GraphOperation, handle: u64, id: u32) -> GraphRecord {
    let now = scope.thread.clock.now();
    GraphRecord {
        head: Head::new(action),
        correlation: CorrelationId::default(),
        thread_id: scope.origin.thread_id,
        start: now,
        end: now,
        agent: AgentId::NONE,
        queue_id: 0,
        id: id.into(),
        kernels: 0,
        handle,
        stream_id: scope.thread.stream.get(),
    }
}

fn report(action: GraphOperation, handle: u64, id: u32) {
    let begun = Begun::new(action.into(), |scope| record(scope, action, handle, id));
    begun
        .into_iter()
        .for_each(|(it, record)| it.end(|scope| scope.report(|ids| record.with_ids(ids))));
}

fn launch(handle: u64, forward: &mut dyn FnMut() -> bool) {
    let begun = Begun::new(GraphOperation::Launch.into(), |scope| {
        let record = record(scope, GraphOperation::Launch, handle, id_of(handle, false));
        scope.show(Phase::Enter, |ids| record.with_ids(ids));
        record
    });
    let Some((begun, record)) = begun else {
        forward();
        return;
    };
    let (has_succeeded, launched) = batch::gather(Purpose::Graph(record.id as u32), forward);
    begun.end(|scope| {
        let (agent, kernels) = (launched.agent.unwrap_or(AgentId::NONE), launched.kernels.into());
        let record = GraphRecord { end: scope.thread.clock.now(), agent, kernels, ..record };
        scope.show(Phase::Exit, |ids| record.with_ids(ids));
        if has_succeeded {
            scope.record(|ids| record.with_ids(ids));
        }
    });
}
