//! Registering a tool, and asking how far things have come.

use std::ffi::c_int;

use rocprof_core::internal::host;

use crate::abi::*;
use crate::boundary::{guard, required, store, warn};
use crate::{register, tools};

/// Configures and initializes a tool now, with any others that are found. It may be called from a constructor.
/// A tool that is known already gets `CONFIGURATION_LOCKED`. A C++ exception from the tool reaches the caller.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn rocprofiler_force_configure(
    configure: rocprofiler_configure_func_t,
) -> rocprofiler_status_t {
    // Outside the guard, which would turn a tool's exception into an abort.
    let started = required(configure).and_then(|configure| tools::start(Some(configure)));
    guard(|| {
        started?;
        let missed_hsa = host::missed_the_runtime();
        register::replay_tables();
        match (missed_hsa, host::missed_the_runtime()) {
            (true, true) => warn_late("its calls, kernels and copies cannot be seen"),
            (true, false) => {
                warn_late("its existing queues cannot be seen, nor its loaded kernels named")
            }
            (false, _) => {}
        }
        Ok(())
    })
}

fn warn_late(loss: &str) {
    let remedy = "register the tool earlier, or put librocprofiler-sdk.so.1 in LD_PRELOAD";
    warn(format_args!("the HSA runtime is already running, so {loss}; {remedy}"));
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
