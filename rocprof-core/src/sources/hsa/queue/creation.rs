//! The hooks on the calls that make, configure and destroy queues.

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

use hsa_sys::*;
use rocprof_os::warn_once;

use super::cooperative::{self, Loan};
use super::proxy::Proxy;
use super::registry::{self, Newcomer};
use super::ring::Ring;
use super::routing::{is_risky_in_place, kernels_may_be_traced, needs_proxy};
use super::{Route, intercept};
use crate::engine::fault::contain;
use crate::engine::thread;
use crate::runtime::{Runtime, Signal, call, forward, hooked_runtime};
use crate::sources::hsa::switch;

const DIRECT_DOORBELL_VARIABLE: &str = "DEBUG_CLR_DIRECT_DOORBELL";
/// The value of a proxy's doorbell, unless it is rung past our hooks.
const SILENT: i64 = i64::MAX;
const CLOSED: i64 = i64::MIN;

pub(in crate::sources::hsa) type OnError =
    Option<unsafe extern "C-unwind" fn(hsa_status_t, *mut hsa_queue_t, *mut c_void)>;

/// The arguments of `hsa_queue_create`.
#[derive(Clone, Copy)]
pub(in crate::sources::hsa) struct Request {
    pub(in crate::sources::hsa) agent: hsa_agent_t,
    pub(in crate::sources::hsa) size: u32,
    pub(in crate::sources::hsa) kind: hsa_queue_type32_t,
    pub(in crate::sources::hsa) on_error: OnError,
    pub(in crate::sources::hsa) data: *mut c_void,
    pub(in crate::sources::hsa) scratch: u32,
    pub(in crate::sources::hsa) lds: u32,
}

impl Request {
    fn is_cooperative(&self) -> bool {
        self.kind == HSA_QUEUE_TYPE_COOPERATIVE.0 && self.size.is_power_of_two()
    }

    /// A proxy that answers it. For a cooperative queue the first answer stands.
    ///
    /// # Safety
    /// As for `hsa_queue_create`.
    unsafe fn proxied(self, runtime: &'static Runtime, wanted: bool) -> Option<*mut hsa_queue_t> {
        // SAFETY: the caller vouches for the arguments.
        let create = || wanted.then(|| unsafe { self.new_proxy(runtime) }).flatten();
        let address =
            if self.is_cooperative() { cooperative::lend(self.agent, create) } else { create() };
        address.map(|address| address as *mut hsa_queue_t)
    }

    /// # Safety
    /// As for `hsa_queue_create`.
    unsafe fn new_proxy(self, runtime: &'static Runtime) -> Option<usize> {
        let Self { agent, size, kind, on_error, data, scratch, lds } = self;
        let (amd, mut raw) = (runtime.amd, null_mut());
        registry::gpu(runtime, agent)?;
        // SAFETY: the function takes the arguments that the caller vouches for, and nobody else knows
        // the new queue.
        unsafe {
            call!(
                amd,
                hsa_amd_queue_intercept_create_fn(
                    agent, size, kind, on_error, data, scratch, lds, &mut raw
                )
            )
            .ok()?;
            let proxy = Proxy::beneath(runtime, &Ring::new(runtime, raw));
            let timed = call!(amd, hsa_amd_profiling_set_profiler_enabled_fn(raw, 1));
            let doorbell = (proxy.is_some() && timed.is_ok()).then(|| new_doorbell(runtime));
            let Some(doorbell) = doorbell.flatten() else {
                forward!(runtime.core, hsa_queue_destroy_fn(raw));
                return None;
            };
            (*raw).doorbell_signal = doorbell.0;
            Newcomer { proxy, ..Newcomer::new(raw, agent, Route::Proxy) }.register(runtime);
        }
        switch::turn_on();
        Some(raw as usize)
    }

    /// Takes on the plain queue that the runtime has just made for it, or returns a proxy to take its
    /// place. `prepare` gives that the plain one's settings, and says whether it could.
    ///
    /// # Safety
    /// As for `hsa_queue_create`. The program must not have seen `plain`.
    pub(in crate::sources::hsa) unsafe fn settle(
        self,
        runtime: &'static Runtime,
        plain: *mut hsa_queue_t,
        priority: hsa_amd_queue_priority_t,
        prepare: impl FnOnce(*mut hsa_queue_t) -> bool,
    ) -> *mut hsa_queue_t {
        let Some(gpu) = registry::gpu(runtime, self.agent) else { return plain };
        // SAFETY: the caller vouches for the request and the queue.
        unsafe {
            // A tool that came before us makes intercept queues, whose read index is not the GPU's.
            if registry::hardware_queue(plain).is_none() {
                kernels_may_be_traced().then(|| intercept::join(runtime, self.agent, plain));
                return plain;
            }
            let wanted = needs_proxy() || is_risky_in_place(gpu, &Ring::new(runtime, plain));
            if let Some(proxy) = self.proxied(runtime, wanted) {
                // The cooperative queue is one and the same, and has had its settings from the runtime.
                if prepare(proxy) || self.is_cooperative() {
                    forward!(runtime.core, hsa_queue_destroy_fn(plain));
                    return proxy;
                }
                destroy(proxy);
            }
            let priority = Some(priority).filter(|_| !self.is_cooperative());
            Newcomer { priority, ..Newcomer::new(plain, self.agent, Route::InPlace) }
                .register(runtime);
        }
        if self.is_cooperative() {
            cooperative::note_plain_loan(self.agent, plain);
        }
        plain
    }
}

/// A signal to stand as a proxy's doorbell. Our hooks never store to it, so a change is a doorbell
/// that went past them.
fn new_doorbell(runtime: &Runtime) -> Option<Signal> {
    unsafe extern "C-unwind" fn rung(value: hsa_signal_value_t, handle: *mut c_void) -> bool {
        let doorbell = Signal(hsa_signal_t { handle: handle as u64 });
        // The runtime keeps the signal's memory until its handler is done.
        if value == CLOSED || !doorbell.set_unless(CLOSED, SILENT) {
            return false;
        }
        contain(|| registry::with_doorbell(doorbell.0).map(|queue| queue.rung_directly()));
        true
    }

    let doorbell = Signal::interrupting(runtime).ok()?;
    doorbell.set_unless(CLOSED, SILENT);
    let (condition, handle) = (HSA_SIGNAL_CONDITION_NE, doorbell.0.handle as *mut c_void);
    // SAFETY: the handler takes the handle for its argument.
    let watched = unsafe {
        call!(
            runtime.amd,
            hsa_amd_signal_async_handler_fn(doorbell.0, condition, SILENT, Some(rung), handle)
        )
    };
    watched.inspect_err(|_| doorbell.destroy(runtime)).ok().map(|()| doorbell)
}

pub(in crate::sources::hsa) fn hooks(core: &mut CoreApiTable, amd: &mut AmdExtTable) {
    core.hsa_queue_create_fn = Some(create);
    core.hsa_queue_destroy_fn = Some(destroy);
    amd.hsa_amd_queue_intercept_create_fn = Some(create_intercepted);
    amd.hsa_amd_profiling_set_profiler_enabled_fn = Some(set_profiler_enabled);
    amd.hsa_amd_queue_set_priority_fn = Some(set_priority);
    amd.hsa_amd_queue_get_info_fn = Some(get_info);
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
        let proxied =
            || (!queue.is_null() && needs_proxy()).then(|| request.proxied(runtime, true));
        if let Some(proxy) = contain(proxied).flatten().flatten() {
            queue.write(proxy);
            return HSA_STATUS_SUCCESS;
        }
        let status = forward!(
            runtime.core,
            hsa_queue_create_fn(agent, size, kind, on_error, data, scratch, lds, queue)
        );
        if status == HSA_STATUS_SUCCESS {
            let priority = HSA_AMD_QUEUE_PRIORITY_NORMAL;
            contain(|| queue.write(request.settle(runtime, *queue, priority, |_| true)));
        }
        status
    }
}

/// Another tool makes the program's queues this way.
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
        if status == HSA_STATUS_SUCCESS && kernels_may_be_traced() {
            contain(|| intercept::join(runtime, agent, *queue));
        }
        status
    }
}

unsafe extern "C-unwind" fn destroy(raw: *mut hsa_queue_t) -> hsa_status_t {
    let runtime = hooked_runtime!();
    // SAFETY: the program's call is forwarded.
    let forward = || unsafe { forward!(runtime.core, hsa_queue_destroy_fn(raw)) };
    // An exit from a signal's handler may have left this thread with our locks, so the queue stays.
    if thread::current().is_busy() {
        return HSA_STATUS_SUCCESS;
    }
    let Some(queue) = registry::at(raw) else { return forward() };
    match cooperative::take_back(queue.handle, raw) {
        Loan::Proxy => return HSA_STATUS_SUCCESS,
        Loan::Shared => return forward(),
        Loan::Last => {}
    }
    contain(|| queue.count_missed_kernels());
    let original = queue.state.lock().proxy.as_ref().map(|proxy| proxy.original_doorbell);
    let mut status = HSA_STATUS_SUCCESS;
    registry::while_freeing(std::slice::from_ref(&queue), || {
        // SAFETY: the queue is alive, and the program has finished with it.
        let set_doorbell = |doorbell| unsafe { (*raw).doorbell_signal = doorbell };
        original.map(set_doorbell);
        status = forward();
        if status != HSA_STATUS_SUCCESS {
            set_doorbell(queue.doorbell);
        }
        status == HSA_STATUS_SUCCESS
    });
    if status == HSA_STATUS_SUCCESS && original.is_some() {
        Signal(queue.doorbell).store_and_destroy(runtime, CLOSED);
    }
    status
}

/// A queue whose kernels have been traced keeps its timestamps, whatever the program wants for itself.
unsafe extern "C-unwind" fn set_profiler_enabled(
    raw: *mut hsa_queue_t,
    enable: c_int,
) -> hsa_status_t {
    let (amd, queue) = (hooked_runtime!().amd, registry::at(raw));
    let state = queue.as_ref().map(|queue| queue.state.lock());
    let enable = if state.as_ref().is_some_and(|state| state.timed) { 1 } else { enable };
    // SAFETY: the program's call is forwarded.
    unsafe { forward!(amd, hsa_amd_profiling_set_profiler_enabled_fn(raw, enable)) }
}

unsafe extern "C-unwind" fn set_priority(
    raw: *mut hsa_queue_t,
    priority: hsa_amd_queue_priority_t,
) -> hsa_status_t {
    let (amd, queue) = (hooked_runtime!().amd, registry::at(raw));
    let state = queue.as_ref().map(|queue| queue.state.lock());
    // SAFETY: the program's call is forwarded.
    let status = unsafe { forward!(amd, hsa_amd_queue_set_priority_fn(raw, priority)) };
    if let Some(mut state) = state.filter(|_| status == HSA_STATUS_SUCCESS) {
        state.priority = Some(priority);
    }
    status
}

/// HIP can be told to ring the hardware's doorbell itself, past us: a proxy would hang, and a queue that is
/// traced in place would lose its kernels. Refused the address, HIP rings through the runtime.
unsafe extern "C-unwind" fn get_info(
    raw: *mut hsa_queue_t,
    attribute: hsa_queue_info_attribute_t,
    value: *mut c_void,
) -> hsa_status_t {
    let is_withheld = || {
        let is_direct = std::env::var(DIRECT_DOORBELL_VARIABLE)
            .is_ok_and(|text| !matches!(text.trim(), "" | "0" | "false"));
        let route = registry::at(raw).map(|queue| queue.route);
        let is_ours = |route| {
            route != Route::LeftAlone && (route != Route::InPlace || kernels_may_be_traced())
        };
        if is_direct && route.is_some_and(is_ours) {
            warn_once!(
                "{DIRECT_DOORBELL_VARIABLE} is ignored, since kernels would pass the profiler by"
            );
            return true;
        }
        false
    };
    if attribute == HSA_AMD_QUEUE_INFO_DOORBELL_ID && contain(is_withheld) == Some(true) {
        return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    }
    // SAFETY: the program's call is forwarded.
    unsafe { forward!(hooked_runtime!().amd, hsa_amd_queue_get_info_fn(raw, attribute, value)) }
}
