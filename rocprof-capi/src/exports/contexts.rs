//! Creating, starting and stopping contexts.

use std::ffi::c_int;

use crate::abi::*;
use crate::boundary::{guard, load, status_of, store};
use crate::contexts;

/// Creates a context, stopped. Only while a tool is being initialized. `*context_id` must be zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_create_context(
    context_id: *mut rocprofiler_context_id_t,
) -> rocprofiler_status_t {
    // SAFETY: the caller's pointer is null or valid.
    guard(|| unsafe {
        if load(context_id)?.handle != 0 {
            return Err(ROCPROFILER_STATUS_ERROR_CONTEXT_ID_NOT_ZERO);
        }
        store(context_id, contexts::create()?)
    })
}

/// Starts a context, which can then be given no more services. Starting an active one does nothing.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_start_context(
    context_id: rocprofiler_context_id_t,
) -> rocprofiler_status_t {
    guard(|| {
        let context = contexts::find(context_id)?;
        if !context.tool.is_running() {
            return Err(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED);
        }
        context.build().start().map_err(status_of)
    })
}

/// Stops a context, and returns when the records of all work that has finished have been delivered.
/// It may be called from any callback, and on a stopped context.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_stop_context(
    context_id: rocprofiler_context_id_t,
) -> rocprofiler_status_t {
    guard(|| {
        let active = contexts::find(context_id)?.built().filter(|context| context.is_active());
        active.map_or(Ok(()), |context| context.stop().map_err(status_of))
    })
}

/// Sets `*status` to 1 if the context is started, and otherwise to 0.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_context_is_active(
    context_id: rocprofiler_context_id_t,
    status: *mut c_int,
) -> rocprofiler_status_t {
    guard(|| {
        let context = contexts::find(context_id);
        let active =
            context.is_ok_and(|context| context.built().is_some_and(|context| context.is_active()));
        // SAFETY: the caller's pointer is null or writable.
        unsafe { store(status, active.into()) }.and(context.map(drop))
    })
}

/// Sets `*status` to 1 if the context exists, and otherwise to 0. Services are checked when they are added.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_context_is_valid(
    context_id: rocprofiler_context_id_t,
    status: *mut c_int,
) -> rocprofiler_status_t {
    guard(|| {
        let context = contexts::find(context_id);
        // SAFETY: the caller's pointer is null or writable.
        unsafe { store(status, context.is_ok().into()) }.and(context.map(drop))
    })
}
