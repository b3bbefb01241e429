//! The program's queues that we intercept.

use std::sync::{Arc, LazyLock, Mutex};

use arc_swap::ArcSwap;
use hsa_sys::*;

use super::flight::Flight;
use super::reservation::{self, Reservations};
use super::{AddressMap, Runtime, SharedMap, call, completion, forward, intercept};
use crate::os::fork::PerProcess;
use crate::os::lock;
use crate::{Agent, AgentId, Domain, Result};

pub(super) const DISPATCH: usize = Domain::Dispatch.first_index();

pub(crate) struct Queue {
    pub(super) runtime: &'static Runtime,
    pub(super) agent: &'static Agent,
    pub(super) handle: hsa_agent_t,
    pub(super) id: u64,
    pub(super) size: u32,
    pub(super) exchange: Mutex<Exchange>,
    pub(super) reservations: Mutex<Reservations>,
}

/// Where the launching thread and the completion thread hand flights to each other.
#[derive(Default)]
#[allow(clippy::vec_box, reason = "flights are large, and move often")]
pub(super) struct Exchange {
    pub(super) launched: Vec<Box<Flight>>,
    pub(super) spare: Vec<Box<Flight>>,
    /// How many of those launched are serialized.
    pub(super) serialized: usize,
    pub(super) watched: bool,
    pub(super) closed: bool,
}

/// A queue that the runtime is destroying just now, and its address.
type Going = (usize, Arc<Queue>);

pub(super) static QUEUES: SharedMap<Arc<Queue>> = LazyLock::new(ArcSwap::default);
static GOING: PerProcess<Mutex<Vec<Going>>> = PerProcess::new();

pub(super) fn find(raw: *const hsa_queue_t) -> Option<Arc<Queue>> {
    QUEUES.load().get(&(raw as u64)).cloned()
}

/// Goes through the queues of this process, which in a forked child are none.
pub(super) fn for_each(work: impl Fn(&Queue)) {
    QUEUES.load_full().values().filter(|queue| queue.runtime.is_up()).for_each(|queue| work(queue));
}

fn set(raw: *const hsa_queue_t, queue: Option<&Arc<Queue>>) {
    QUEUES.rcu(|queues| {
        let mut queues = AddressMap::clone(queues);
        match queue {
            Some(queue) => queues.insert(raw as u64, queue.clone()),
            None => queues.remove(&(raw as u64)),
        };
        queues
    });
}

/// The agent and the id of a queue that an event names.
///
/// # Safety
/// Unless it is one of ours, the queue must be alive.
pub(super) unsafe fn identify(runtime: &Runtime, raw: *const hsa_queue_t) -> (AgentId, u64) {
    // ROCr 7 frees an intercept queue before it reports that the queue's scratch memory is freed.
    let going = || {
        let going = lock(GOING.get());
        going.iter().find(|(address, _)| *address == raw as usize).map(|(_, queue)| queue.clone())
    };
    if let Some(queue) = find(raw).or_else(going) {
        return (queue.agent.id(), queue.id);
    }
    let mut handle = hsa_agent_t::default();
    let (attribute, output) = (HSA_AMD_QUEUE_INFO_AGENT, (&raw mut handle).cast());
    // SAFETY: the caller vouches for the queue, and the attribute is an agent.
    unsafe {
        forward!(runtime.amd, hsa_amd_queue_get_info_fn(raw.cast_mut(), attribute, output));
        (runtime.agent(handle).map_or(AgentId::NONE, Agent::id), (*raw).id)
    }
}

/// Lets everything pass untraced from now on.
pub(super) fn close_all() {
    for_each(|queue| lock(&queue.exchange).closed = true);
    // The runtime may still call the interceptor.
    QUEUES.swap(Arc::default()).values().cloned().for_each(std::mem::forget);
}

/// # Safety
/// `raw` must be a new intercept queue.
pub(super) unsafe fn adopt(
    runtime: &'static Runtime,
    agent: &'static Agent,
    handle: hsa_agent_t,
    raw: *mut hsa_queue_t,
) -> Result<()> {
    // SAFETY: the caller vouches for the queue. Our part of it lives until the runtime has destroyed it.
    unsafe {
        let queue = Arc::new(Queue {
            runtime,
            agent,
            handle,
            id: (*raw).id,
            size: (*raw).size,
            exchange: Mutex::default(),
            reservations: Mutex::default(),
        });
        let data = Arc::as_ptr(&queue).cast_mut().cast();
        call!(runtime.amd, hsa_amd_profiling_set_profiler_enabled_fn(raw, 1))?;
        call!(
            runtime.amd,
            hsa_amd_queue_intercept_register_fn(raw, Some(intercept::on_packets), data)
        )?;
        set(raw, Some(&queue));
    }
    Ok(())
}

/// # Safety
/// As for `hsa_queue_destroy`.
pub(super) unsafe fn destroy(runtime: &Runtime, raw: *mut hsa_queue_t) -> hsa_status_t {
    // SAFETY: the caller vouches for the queue.
    let destroy = || unsafe { forward!(runtime.core, hsa_queue_destroy_fn(raw)) };
    let Some(queue) = find(raw) else { return destroy() };
    lock(GOING.get()).push((raw as usize, queue.clone()));
    // Removed first, since another thread's new queue may get this address.
    set(raw, None);
    let status = destroy();
    if status == HSA_STATUS_SUCCESS {
        lock(&queue.exchange).closed = true;
        reservation::forget(&queue);
        completion::queue_closed();
    } else {
        set(raw, Some(&queue));
    }
    lock(GOING.get()).retain(|(_, going)| !Arc::ptr_eq(going, &queue));
    status
}
