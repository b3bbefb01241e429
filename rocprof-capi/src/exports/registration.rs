//! Registering a tool, and asking how far things have come.

use std::ffi::c_int;

use rocprof_core::internal::host;

use crate::abi::*;
use crate::boundary::{guard, required, store, warn};
use crate::tools;

/// Configures and initializes a tool now, with any others that are found. It may be called from a constructor,
/// and after the runtimes have started.
/// A tool that is known already gets `CONFIGURATION_LOCKED`. A C++ exception from the tool reaches the caller.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn rocprofiler_force_configure(
    configure: rocprofiler_configure_func_t,
) -> rocprofiler_status_t {
    // Outside the guard, which would turn a tool's exception into an abort.
    let started = required(configure).and_then(|configure| tools::start(Some(configure)));
    guard(|| {
        started?;
        host::catch_up().unwrap_or_else(warn);
        Ok(())
    })
}

/// Sets `*status` to 0 before any tool is configured, -1 while tools are being initialized, and 1 afterwards.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_is_initialized(status: *mut c_int) -> rocprofiler_status_t {
    // SAFETY: the caller's pointer is null or writable.
    guard(|| unsafe { store(status, tools::initialization()) })
}

/// Sets `*status` to -1 while a tool is being finalized or the process is exiting, 1 when all tools have
/// been finalized, and otherwise 0.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_is_finalized(status: *mut c_int) -> rocprofiler_status_t {
    // SAFETY: the caller's pointer is null or writable.
    guard(|| unsafe { store(status, tools::finalization()) })
}
