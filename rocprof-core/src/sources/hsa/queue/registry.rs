//! All queues that we know, and their arming while kernels are traced.

use std::cell::Cell;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};

use hsa_sys::*;
use rocprof_os::fork::PerProcess;
use rocprof_os::{lock, warn_once};

use super::proxy::Proxy;
use super::ring::Ring;
use rocprof_schema::{GraphOperation, HipEventOperation};

use super::{DISPATCH, Queue, Route, State};
use crate::agent::{Agent, AgentId, AgentKind};
use crate::engine::context::{listeners, listeners_cell};
use crate::runtime::{Runtime, query, runtime};
use crate::sources::hsa::{MapView, SharedMap, completion, relay, switch};

/// By doorbell, which all handles of one queue share.
static BY_DOORBELL: SharedMap<Arc<Queue>> = SharedMap::new();
/// Locked before the state of any queue, and for every change of the two statics beside it. A queue
/// stays here while the runtime destroys it.
static ALL: PerProcess<Mutex<Vec<Arc<Queue>>>> = PerProcess::new();
static LISTENING: AtomicBool = AtomicBool::new(false);

/// Whether anyone traces kernels.
#[inline(always)]
pub(super) fn is_listening() -> bool {
    LISTENING.load(Relaxed)
}

/// One thread's ways to the queues.
#[derive(Default)]
pub(crate) struct ThreadQueues {
    all: MapView<Arc<Queue>>,
    /// The one that it used last. It is lent out whole, which takes no locked instruction.
    latest: Cell<Option<Arc<Queue>>>,
}

impl ThreadQueues {
    /// A forked child has none of its parent's queues.
    pub(crate) fn after_fork(&self) {
        std::mem::forget(self.latest.take());
    }

    /// The queue that has this doorbell, or else what `otherwise` gives. It should be given back.
    #[inline(always)]
    pub(super) fn take(
        &self,
        doorbell: hsa_signal_t,
        otherwise: impl FnOnce() -> Option<Arc<Queue>>,
    ) -> Option<Arc<Queue>> {
        match self.latest.take() {
            Some(latest) if latest.published_as.load(Relaxed) == doorbell.handle => Some(latest),
            other => self.find(other, doorbell).or_else(otherwise),
        }
    }

    #[cold]
    fn find(&self, latest: Option<Arc<Queue>>, doorbell: hsa_signal_t) -> Option<Arc<Queue>> {
        self.latest.set(latest);
        let queue = self.all.get(&BY_DOORBELL, doorbell.handle)?;
        queue.runtime.is_of_this_process().then_some(queue)
    }

    #[inline(always)]
    pub(super) fn give_back(&self, queue: Arc<Queue>) {
        #[cold]
        fn let_go(_: Arc<Queue>) {}
        if let Some(other) = self.latest.replace(Some(queue)) {
            let_go(other);
        }
    }
}

pub(super) fn with_doorbell(doorbell: hsa_signal_t) -> Option<Arc<Queue>> {
    BY_DOORBELL.load().get(&doorbell.handle).cloned()
}

/// `raw` is not read, and may have been freed.
pub(super) fn at(raw: *const hsa_queue_t) -> Option<Arc<Queue>> {
    lock(ALL.get()).iter().rfind(|queue| queue.address == raw as usize).cloned()
}

pub(super) fn all() -> Vec<Arc<Queue>> {
    lock(ALL.get()).clone()
}

/// Lets these queues be found by their doorbells, or no longer.
fn publish(queues: &[Arc<Queue>], found: bool) {
    for queue in queues {
        let handle = queue.doorbell.handle;
        queue.published_as.store(if found { handle } else { u64::MAX }, Relaxed);
        BY_DOORBELL.change(|map| {
            _ = if found { map.insert(handle, queue.clone()) } else { map.remove(&handle) }
        });
    }
}

pub(super) fn gpu(runtime: &Runtime, handle: hsa_agent_t) -> Option<&'static Agent> {
    runtime.agent(handle).filter(|agent| agent.kind() == AgentKind::Gpu && runtime.is_up())
}

/// What is known of a queue that is new to us.
pub(super) struct Newcomer {
    pub(super) raw: *mut hsa_queue_t,
    pub(super) agent: hsa_agent_t,
    pub(super) route: Route,
    pub(super) proxy: Option<Proxy>,
    pub(super) priority: Option<hsa_amd_queue_priority_t>,
}

impl Newcomer {
    pub(super) fn new(raw: *mut hsa_queue_t, agent: hsa_agent_t, route: Route) -> Self {
        Self { raw, agent, route, proxy: None, priority: None }
    }

    /// Returns the queue as we know it from now on, unless it is no GPU's.
    ///
    /// # Safety
    /// The queue must be alive, and be what its route says.
    pub(super) unsafe fn register(self, runtime: &'static Runtime) -> Option<Arc<Queue>> {
        let Self { raw, agent: handle, route, proxy, priority } = self;
        let agent = gpu(runtime, handle)?;
        // SAFETY: the caller vouches for the queue, and destroying it takes the ring away first.
        let (hsa_queue_t { id, size, doorbell_signal: doorbell, .. }, ring) = unsafe {
            (*raw, matches!(route, Route::InPlace | Route::Proxy).then(|| Ring::new(runtime, raw)))
        };
        let mut all = lock(ALL.get());
        if let Some(known) = BY_DOORBELL.load().get(&doorbell.handle) {
            return Some(known.clone());
        }
        let timed = matches!(route, Route::Proxy | Route::Intercepted);
        let mut state = State { ring, proxy, priority, timed, ..State::default() };
        if is_listening() {
            state.arm(runtime);
        }
        let (address, published_as, state) = (raw as usize, AtomicU64::new(0), state.into());
        let queue = Queue {
            runtime,
            agent,
            hub: completion::hub(),
            handle,
            id,
            size,
            route,
            address,
            doorbell,
            published_as,
            state,
        };
        let queue = all.push_mut(Arc::new(queue)).clone();
        publish(std::slice::from_ref(&queue), true);
        Some(queue)
    }
}

/// Takes on a queue whose creation was not seen, at the first reservation that is.
///
/// # Safety
/// The queue must be alive.
#[cold]
pub(super) unsafe fn adopt(raw: *const hsa_queue_t) -> Option<Arc<Queue>> {
    let runtime = runtime().filter(|_| is_listening())?;
    // SAFETY: the caller vouches for the queue.
    unsafe {
        if (*raw).features & HSA_QUEUE_FEATURE_KERNEL_DISPATCH.0 == 0 {
            return None;
        }
        // A queue in software must not be asked for its agent.
        let Some(raw) = hardware_queue(raw) else {
            warn_once!(
                "kernels are not traced on a queue that another tool took over before we started"
            );
            return None;
        };
        Newcomer::new(raw, agent_of(runtime, raw)?, Route::InPlace).register(runtime)
    }
}

/// The queue that the GPU's doorbell names. A queue in software has a plain signal for its doorbell.
///
/// # Safety
/// The queue must be alive.
pub(super) unsafe fn hardware_queue(raw: *const hsa_queue_t) -> Option<*mut hsa_queue_t> {
    let kinds = [AMD_SIGNAL_KIND_DOORBELL, AMD_SIGNAL_KIND_LEGACY_DOORBELL];
    // SAFETY: a signal's handle is its address, and its kind says what the union holds.
    unsafe {
        let doorbell = ((*raw).doorbell_signal.handle as *const amd_signal_t).as_ref()?;
        kinds.iter().find(|kind| i64::from(kind.0) == doorbell.kind)?;
        Some(std::ptr::NonNull::new(doorbell.__bindgen_anon_2.queue_ptr)?.as_ptr().cast())
    }
}

/// Keeps a queue that holds no AQL packets from being adopted.
///
/// # Safety
/// The queue must be alive.
pub(in crate::sources::hsa) unsafe fn leave_alone(
    runtime: &'static Runtime,
    agent: hsa_agent_t,
    raw: *mut hsa_queue_t,
) {
    // SAFETY: the caller vouches for the queue.
    unsafe { Newcomer::new(raw, agent, Route::LeftAlone).register(runtime) };
}

/// # Safety
/// The queue must be alive, and no queue in software.
unsafe fn agent_of(runtime: &Runtime, raw: *mut hsa_queue_t) -> Option<hsa_agent_t> {
    // SAFETY: the caller vouches for the queue, and the attribute is an agent.
    unsafe { query(runtime.amd.hsa_amd_queue_get_info_fn, raw, HSA_AMD_QUEUE_INFO_AGENT) }.ok()
}

/// The agent and the id of a queue that an event names.
///
/// # Safety
/// Unless it is one that we know, the queue must be alive. ROCr 7 frees an intercept queue before it
/// reports that the queue's scratch memory is freed.
pub(in crate::sources::hsa) unsafe fn identify(
    runtime: &Runtime,
    raw: *const hsa_queue_t,
) -> (AgentId, u64) {
    if let Some(queue) = at(raw) {
        return (queue.agent.id(), queue.id);
    }
    // SAFETY: the caller vouches for the queue.
    let (agent, id) = unsafe { (agent_of(runtime, raw.cast_mut()), (*raw).id) };
    (agent.and_then(|agent| runtime.agent(agent)).map_or(AgentId::NONE, Agent::id), id)
}

/// Arms the queues if anyone traces kernels, and otherwise disarms them.
pub(crate) fn follow_listeners() {
    let (all, mut given_up) = (lock(ALL.get()), Vec::new());
    let batches = [
        GraphOperation::Launch.into(),
        HipEventOperation::Record.into(),
        HipEventOperation::Wait.into(),
    ];
    let listening = listeners_cell(DISPATCH).get().is_some()
        || batches.into_iter().any(|it| listeners(it).is_some());
    LISTENING.store(listening, SeqCst);
    if listening {
        switch::turn_on();
    }
    for queue in &*all {
        let mut state = queue.state.lock();
        if listening { state.arm(queue.runtime) } else { given_up.push(state.disarm()) }
    }
    drop(all);
    drop(given_up);
    switch::reconsider();
}

/// Calls `decide` with whether any queue needs reservations and doorbells to come to us, which does
/// not change to true meanwhile.
pub(in crate::sources::hsa) fn needs_hooks(decide: impl FnOnce(bool)) {
    let all = lock(ALL.get());
    let is_busy =
        |queue: &Arc<Queue>| queue.route == Route::Proxy || !queue.state.lock().claims.is_idle();
    decide(is_listening() || all.iter().any(is_busy));
}

/// Lets everything pass untraced from now on. Proxies go on working.
pub(in crate::sources::hsa) fn close_all() {
    all().iter().for_each(|queue| close(queue));
}

fn close(queue: &Queue) {
    let mut state = queue.state.lock();
    state.exchange.closed = true;
    let _given_up = state.disarm();
    drop(state);
}

/// Keeps our threads off these queues while `free` runs, and forgets them if it returns true.
pub(super) fn while_freeing(queues: &[Arc<Queue>], free: impl FnOnce() -> bool) {
    let rings: Vec<_> = queues.iter().map(|queue| queue.state.lock().ring.take()).collect();
    // Taken out first, since another thread's new queue may get the same doorbell.
    let all = lock(ALL.get());
    publish(queues, false);
    drop(all);

    let is_freed = free();
    let mut all = lock(ALL.get());
    if !is_freed {
        queues.iter().zip(rings).for_each(|(queue, ring)| queue.state.lock().ring = ring);
        return publish(queues, true);
    }
    all.retain(|queue| !queues.iter().any(|freed| Arc::ptr_eq(freed, queue)));
    drop(all);
    queues.iter().for_each(relay::forget_queue);
    queues.iter().for_each(|queue| close(queue));
    completion::queue_closed();
    switch::reconsider();
}

/// The same for all queues, while the runtime shuts down.
pub(in crate::sources::hsa) fn while_shutting_down(shut_down: impl FnOnce() -> bool) {
    while_freeing(&all(), shut_down);
}

/// After a shutdown that was not the last: has the queues adopted anew.
pub(in crate::sources::hsa) fn start_afresh() {
    let (in_place, others): (Vec<_>, Vec<_>) =
        all().into_iter().partition(|queue| queue.route == Route::InPlace);
    while_freeing(&in_place, || true);
    if others.iter().any(|queue| queue.route != Route::LeftAlone) {
        warn_once!(
            "the runtime outlived what seemed its last shutdown; proxy queues from before are no longer traced"
        );
    }
}
