//! Facts about the library, the machine and the calling thread.

use std::ffi::c_void;

use crate::abi::*;
use crate::agents;
use crate::boundary::{guard, outcome, required, store, store_optional};
use crate::tools::VERSION;

/// Gives the version of the interface. Any of the pointers may be null.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_get_version(
    major: *mut u32,
    minor: *mut u32,
    patch: *mut u32,
) -> rocprofiler_status_t {
    for (out, part) in [(major, VERSION.major), (minor, VERSION.minor), (patch, VERSION.patch)] {
        // SAFETY: the caller's pointers are null or writable.
        unsafe { store_optional(out, part) };
    }
    ROCPROFILER_STATUS_SUCCESS
}

/// Gives the version of the interface.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_get_version_triplet(
    version: *mut rocprofiler_version_triplet_t,
) -> rocprofiler_status_t {
    // SAFETY: the caller's pointer is null or writable.
    guard(|| unsafe { store(version, VERSION) })
}

/// Gives the time as records have it: nanoseconds of `CLOCK_BOOTTIME`.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_get_timestamp(
    timestamp: *mut rocprofiler_timestamp_t,
) -> rocprofiler_status_t {
    // SAFETY: the caller's pointer is null or writable.
    guard(|| unsafe { store(timestamp, rocprof_core::timestamp()) })
}

/// Gives the calling thread's id as records have it, which is the kernel's.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_get_thread_id(
    tid: *mut rocprofiler_thread_id_t,
) -> rocprofiler_status_t {
    // SAFETY: the caller's pointer is null or writable.
    guard(|| unsafe { store(tid, rocprof_core::thread_id()) })
}

/// Calls `callback` once with all CPUs and GPUs, and returns its status. It works at any time, and the agents
/// may be kept. `agent_size` is the caller's `sizeof(rocprofiler_agent_t)`, at most 512.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_query_available_agents(
    version: rocprofiler_agent_version_t,
    callback: rocprofiler_query_available_agents_cb_t,
    agent_size: usize,
    data: *mut c_void,
) -> rocprofiler_status_t {
    guard(|| {
        let callback = required(callback.filter(|_| version == ROCPROFILER_AGENT_INFO_VERSION_0))?;
        if agent_size > agents::LARGEST {
            return Err(ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_ABI);
        }
        let mut pointers: Vec<*const c_void> =
            agents::all().map(|agent| std::ptr::from_ref(agent).cast()).collect();
        // SAFETY: the caller's callback gets agents that live for ever, and the caller's data.
        outcome(unsafe { callback(version, pointers.as_mut_ptr(), pointers.len(), data) })
    })
}
