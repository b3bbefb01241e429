//! Gives the program intercept queues where it asks for plain ones.

use std::ffi::{c_int, c_void};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use hsa_sys::*;

use super::runtime::hooked_runtime;
use super::{Runtime, call, forward, queue};
use crate::diagnostics::warn_once;
use crate::{Agent, AgentKind, Domain, context};

static ONLY_IF_WANTED: AtomicBool = AtomicBool::new(false);
static UNSEEN_QUEUES: AtomicU64 = AtomicU64::new(0);

pub(super) type OnError =
    Option<unsafe extern "C-unwind" fn(hsa_status_t, *mut hsa_queue_t, *mut c_void)>;

/// With true, a new queue is intercepted only if a context that is registered by then wants its
/// kernels. By default every queue is, for the sake of contexts that are built later.
pub fn intercept_only_if_wanted(only_if_wanted: bool) {
    ONLY_IF_WANTED.store(only_if_wanted, Relaxed);
}

pub(crate) fn warn_of_unseen_queues() {
    if let count @ 1.. = UNSEEN_QUEUES.load(Relaxed) {
        warn_once!(
            "{count} queues were created before any tool asked for kernels; kernels on those are not seen"
        );
    }
}

/// The program has been given a plain queue, by the function of that name.
pub(super) fn note_unseen(runtime: &Runtime, agent: hsa_agent_t, function: &str) {
    if live_gpu(runtime, agent).is_some() {
        UNSEEN_QUEUES.fetch_add(1, Relaxed);
        if context::any_wants(Domain::Dispatch) {
            warn_once!("a queue from {function} cannot be intercepted; kernels on it are not seen");
        }
    }
}

fn live_gpu(runtime: &Runtime, handle: hsa_agent_t) -> Option<&'static Agent> {
    runtime.agent(handle).filter(|agent| agent.kind() == AgentKind::Gpu && runtime.is_up())
}

fn wanted_gpu(runtime: &Runtime, handle: hsa_agent_t) -> Option<&'static Agent> {
    live_gpu(runtime, handle)
        .filter(|_| !ONLY_IF_WANTED.load(Relaxed) || context::any_wants(Domain::Dispatch))
}

/// The arguments of `hsa_queue_create`.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) agent: hsa_agent_t,
    pub(super) size: u32,
    pub(super) kind: hsa_queue_type32_t,
    pub(super) on_error: OnError,
    pub(super) data: *mut c_void,
    pub(super) scratch: u32,
    pub(super) lds: u32,
}

impl Request {
    /// An intercept queue that answers it, unless the program is to have a plain one.
    ///
    /// # Safety
    /// As for `hsa_queue_create`.
    pub(super) unsafe fn intercepted(self, runtime: &'static Runtime) -> Option<*mut hsa_queue_t> {
        let Self { agent, size, kind, on_error, data, scratch, lds } = self;
        let create = || {
            let (gpu, mut raw) = (wanted_gpu(runtime, agent)?, std::ptr::null_mut());
            // SAFETY: the function takes the arguments that the caller vouches for.
            unsafe {
                call!(
                    runtime.amd,
                    hsa_amd_queue_intercept_create_fn(
                        agent, size, kind, on_error, data, scratch, lds, &mut raw
                    )
                )
                .ok()?;
                adopt(runtime, gpu, agent, raw);
            }
            Some(raw as usize)
        };
        let address = if kind == HSA_QUEUE_TYPE_COOPERATIVE.0 && size.is_power_of_two() {
            runtime.cooperative_queues().find(|(gpu, _)| *gpu == agent)?.1.lend(create)
        } else {
            create()
        };
        address.map(|address| address as *mut hsa_queue_t)
    }
}

/// # Safety
/// `raw` must be a new intercept queue.
unsafe fn adopt(
    runtime: &'static Runtime,
    gpu: &'static Agent,
    handle: hsa_agent_t,
    raw: *mut hsa_queue_t,
) {
    // SAFETY: the caller vouches for the queue.
    if let Err(error) = unsafe { queue::adopt(runtime, gpu, handle, raw) } {
        warn_once!("kernels on a new queue will not be seen: {error}");
    }
}

pub(super) fn hooks(core: &mut CoreApiTable, amd: &mut AmdExtTable) {
    core.hsa_queue_create_fn = Some(create);
    core.hsa_queue_destroy_fn = Some(destroy);
    amd.hsa_amd_queue_intercept_create_fn = Some(create_intercepted);
    amd.hsa_amd_profiling_set_profiler_enabled_fn = Some(set_profiler_enabled);
}

unsafe extern "C-unwind" fn create(
    agent: hsa_agent_t,
    size: u32,
    kind: hsa_queue_type32_t,
    on_error: OnError,
    data: *mut c_void,
    scratch: u32,
    lds: u32,
    queue: *mut *mut hsa_queue_t,
) -> hsa_status_t {
    let runtime = hooked_runtime!();
    let request = Request { agent, size, kind, on_error, data, scratch, lds };
    // SAFETY: these are the program's own arguments.
    unsafe {
        if !queue.is_null()
            && let Some(intercepted) = request.intercepted(runtime)
        {
            queue.write(intercepted);
            return HSA_STATUS_SUCCESS;
        }
        let status = forward!(
            runtime.core,
            hsa_queue_create_fn(agent, size, kind, on_error, data, scratch, lds, queue)
        );
        if status == HSA_STATUS_SUCCESS {
            note_unseen(runtime, agent, "hsa_queue_create");
        }
        status
    }
}

/// Another tool makes the program's queues this way. We then see the packets as it has rewritten them.
unsafe extern "C-unwind" fn create_intercepted(
    agent: hsa_agent_t,
    size: u32,
    kind: hsa_queue_type32_t,
    on_error: OnError,
    data: *mut c_void,
    scratch: u32,
    lds: u32,
    queue: *mut *mut hsa_queue_t,
) -> hsa_status_t {
    let runtime = hooked_runtime!();
    // SAFETY: the call is forwarded, and its output read.
    unsafe {
        let status = forward!(
            runtime.amd,
            hsa_amd_queue_intercept_create_fn(
                agent, size, kind, on_error, data, scratch, lds, queue
            )
        );
        if status == HSA_STATUS_SUCCESS {
            match wanted_gpu(runtime, agent) {
                Some(gpu) => adopt(runtime, gpu, agent, *queue),
                None => note_unseen(runtime, agent, "hsa_amd_queue_intercept_create"),
            }
        }
        status
    }
}

pub(super) unsafe extern "C-unwind" fn destroy(raw: *mut hsa_queue_t) -> hsa_status_t {
    let runtime = hooked_runtime!();
    if runtime.cooperative_queues().any(|(_, queue)| queue.take_back(raw)) {
        return HSA_STATUS_SUCCESS;
    }
    // SAFETY: the program's call is forwarded.
    unsafe { queue::destroy(runtime, raw) }
}

/// Our queues keep their timestamps, whatever the program wants for itself.
unsafe extern "C-unwind" fn set_profiler_enabled(
    raw: *mut hsa_queue_t,
    enable: c_int,
) -> hsa_status_t {
    let enable = queue::find(raw).map_or(enable, |_| 1);
    // SAFETY: the program's call is forwarded.
    unsafe {
        forward!(hooked_runtime!().amd, hsa_amd_profiling_set_profiler_enabled_fn(raw, enable))
    }
}
