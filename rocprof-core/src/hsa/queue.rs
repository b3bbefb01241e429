//! The program's queues, replaced by the runtime's intercept queues.

use std::ffi::{c_int, c_void};
use std::mem::ManuallyDrop;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, LazyLock, Mutex};

use arc_swap::ArcSwap;
use hsa_sys::*;

use super::flight::Flight;
use super::packet::Meaning;
use super::reservation::{self, Reservations};
use super::runtime::hooked_runtime;
use super::{AddressMap, Packet, Runtime, SharedMap, call, completion, forward, launch, timings};
use crate::context::{self, Listeners, listeners_cell};
use crate::diagnostics::{contain, warn, warn_once};

use crate::os::lock;
use crate::{Agent, AgentId, AgentKind, Domain, Result};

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

pub(super) static QUEUES: SharedMap<Arc<Queue>> = LazyLock::new(ArcSwap::default);
static ONLY_IF_WANTED: AtomicBool = AtomicBool::new(false);
static UNSEEN_QUEUES: AtomicU64 = AtomicU64::new(0);
static UNKNOWN_PACKETS: AtomicU64 = AtomicU64::new(0);

fn with<T>(raw: *const hsa_queue_t, work: impl FnOnce(&Arc<Queue>) -> T) -> Option<T> {
    QUEUES.load().get(&(raw as u64)).map(work)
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

pub(crate) fn intercept_only_if_wanted(only_if_wanted: bool) {
    ONLY_IF_WANTED.store(only_if_wanted, Relaxed);
}

pub(crate) fn warn_of_unseen_queues() {
    if let count @ 1.. = UNSEEN_QUEUES.load(Relaxed) {
        warn_once!(
            "{count} queues were created before any tool asked for kernels; kernels on those are not seen"
        );
    }
}

/// The agent of one of the program's queues.
pub(super) fn agent_of(runtime: &Runtime, queue: *const hsa_queue_t) -> AgentId {
    let mut handle = hsa_agent_t::default();
    let output = (&raw mut handle).cast();
    // SAFETY: the runtime checks the queue, and the attribute is an agent.
    let _ = unsafe {
        call!(
            runtime.amd,
            hsa_amd_queue_get_info_fn(queue.cast_mut(), HSA_AMD_QUEUE_INFO_AGENT, output)
        )
    };
    runtime.agent(handle).map_or(AgentId::NONE, Agent::id)
}

/// Lets everything pass untraced from now on.
pub(super) fn close_all() {
    for_each(|queue| lock(&queue.exchange).closed = true);
    // The runtime may still call the interceptor.
    QUEUES.swap(Arc::default()).values().cloned().for_each(std::mem::forget);
    if let count @ 1.. = UNKNOWN_PACKETS.swap(0, Relaxed) {
        warn(format_args!("{count} packets of unknown type were passed on untraced"));
    }
}

pub(super) fn hooks(core: &mut CoreApiTable, amd: &mut AmdExtTable) {
    core.hsa_queue_create_fn = Some(create);
    core.hsa_queue_destroy_fn = Some(destroy);
    amd.hsa_amd_profiling_set_profiler_enabled_fn = Some(set_profiler_enabled);
}

unsafe extern "C-unwind" fn create(
    handle: hsa_agent_t,
    size: u32,
    kind: hsa_queue_type32_t,
    on_error: Option<unsafe extern "C-unwind" fn(hsa_status_t, *mut hsa_queue_t, *mut c_void)>,
    data: *mut c_void,
    scratch: u32,
    lds: u32,
    queue: *mut *mut hsa_queue_t,
) -> hsa_status_t {
    let runtime @ Runtime { core, amd, .. } = hooked_runtime!();
    let gpu =
        runtime.agent(handle).filter(|agent| agent.kind() == AgentKind::Gpu && runtime.is_up());
    let wanted = !ONLY_IF_WANTED.load(Relaxed) || context::any_wants(Domain::Dispatch);
    // SAFETY: the program's arguments go to two functions that take the same ones.
    unsafe {
        if let Some(agent) = gpu.filter(|_| wanted)
            && call!(
                amd,
                hsa_amd_queue_intercept_create_fn(
                    handle, size, kind, on_error, data, scratch, lds, queue
                )
            )
            .is_ok()
        {
            if let Err(error) = adopt(runtime, agent, handle, *queue) {
                warn_once!("kernels on a new queue will not be seen: {error}");
            }
            return HSA_STATUS_SUCCESS;
        }
        let status = forward!(
            core,
            hsa_queue_create_fn(handle, size, kind, on_error, data, scratch, lds, queue)
        );
        if status == HSA_STATUS_SUCCESS && gpu.is_some() {
            UNSEEN_QUEUES.fetch_add(1, Relaxed);
            if wanted {
                warn_once!(
                    "the runtime could not intercept a queue of {size} packets; kernels on it will not be seen"
                );
            }
        }
        status
    }
}

/// # Safety
/// `raw` must be a new intercept queue.
unsafe fn adopt(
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
        call!(runtime.amd, hsa_amd_queue_intercept_register_fn(raw, Some(intercept), data))?;
        set(raw, Some(&queue));
    }
    Ok(())
}

unsafe extern "C-unwind" fn destroy(raw: *mut hsa_queue_t) -> hsa_status_t {
    // Removed first, since another thread's new queue may get this address.
    let queue = with(raw, Arc::clone);
    set(raw, None);
    // SAFETY: the program's call is forwarded.
    let status = unsafe { forward!(hooked_runtime!().core, hsa_queue_destroy_fn(raw)) };
    match queue {
        Some(queue) if status == HSA_STATUS_SUCCESS => {
            lock(&queue.exchange).closed = true;
            reservation::forget(&queue);
            completion::queue_closed();
        }
        Some(queue) => set(raw, Some(&queue)),
        None => {}
    }
    status
}

/// Our queues keep their timestamps, whatever the program wants for itself.
unsafe extern "C-unwind" fn set_profiler_enabled(
    raw: *mut hsa_queue_t,
    enable: c_int,
) -> hsa_status_t {
    let enable = with(raw, |_| 1).unwrap_or(enable);
    // SAFETY: the program's call is forwarded.
    unsafe {
        forward!(hooked_runtime!().amd, hsa_amd_profiling_set_profiler_enabled_fn(raw, enable))
    }
}

type Writer = unsafe extern "C-unwind" fn(*const c_void, u64);

/// The runtime calls this under the queue's lock, with packets that the program has submitted.
unsafe extern "C-unwind" fn intercept(
    packets: *const c_void,
    count: u64,
    index: u64,
    queue: *mut c_void,
    write: Option<Writer>,
) {
    let Some(write) = write else { return };
    let listeners = listeners_cell(DISPATCH).get();
    // SAFETY: the runtime passes `count` packets, and the data that `adopt` registered.
    unsafe {
        if listeners.is_none()
            && count == 1
            && !timings::may_know((*packets.cast::<Packet>()).completion_signal())
        {
            return write(packets, count);
        }
        rewrite(packets.cast(), count as usize, index, queue.cast(), write, listeners);
    }
}

#[inline(never)]
unsafe fn rewrite(
    packets: *const Packet,
    count: usize,
    index: u64,
    queue: *const Queue,
    write: Writer,
    listeners: Option<&'static Listeners>,
) {
    // SAFETY: as in `intercept`. The reference is borrowed, not owned.
    let (packets, queue) = unsafe {
        (std::slice::from_raw_parts(packets, count), ManuallyDrop::new(Arc::from_raw(queue)))
    };
    let (thread, mut output) = (crate::thread::current(), launch::Packets::new());
    for (packet, index) in packets.iter().zip(index..) {
        let length = output.len();
        let launched = listeners.and_then(|listeners| {
            contain(|| {
                let launcher = reservation::other_launcher(thread, &queue, index);
                let Some(sizes) = dispatch_sizes(packet) else { return false };
                let arrival =
                    launch::Arrival { queue: &queue, packet, sizes, launcher: launcher.as_deref() };
                launch::launch(thread, listeners, arrival, &mut output)
            })
        });
        if launched != Some(true) {
            timings::forget(packet.completion_signal());
            output.truncate(length);
            output.push(*packet);
        }
    }
    // SAFETY: these are whole packets. The runtime keeps only one call's overflow, so there is one call.
    unsafe { write(output.as_ptr().cast(), output.len() as u64) };
}

/// The workgroup and the grid, if the packet is a dispatch.
#[inline]
fn dispatch_sizes(packet: &Packet) -> Option<[[u32; 3]; 2]> {
    match packet.meaning() {
        Meaning::Dispatch { workgroup, grid } => Some([workgroup, grid]),
        Meaning::NoKernel => None,
        Meaning::Unknown => {
            UNKNOWN_PACKETS.fetch_add(1, Relaxed);
            let header = packet.0[0] as u32;
            warn_once!(
                "a packet of unknown type ({header:#010x}) is passed on untraced; a newer profiler may know it"
            );
            None
        }
    }
}
