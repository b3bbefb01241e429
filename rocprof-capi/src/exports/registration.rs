//! Registering a tool, and asking how far things have come.

use std::ffi::{c_int, c_void};

use rocprof_core::host;

use crate::abi::*;
use crate::boundary::{guard, required, store, warn};
use crate::tools;

/// Configures and initializes a tool now, with any others that are found. It may be called from a constructor.
/// A tool that is known already gets `CONFIGURATION_LOCKED`.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_force_configure(
    configure: rocprofiler_configure_func_t,
) -> rocprofiler_status_t {
    guard(|| {
        tools::start(Some(required(configure)?))?;
        attract_register();
        if host::missed_the_runtime() {
            warn(
                "the HSA runtime is already running, so its calls, kernels and copies cannot be seen; \
                  register the tool earlier, or put librocprofiler-sdk.so.1 in LD_PRELOAD",
            );
        }
        Ok(())
    })
}

/// Has rocprofiler-register hand us the tables, though the tool may export nothing for it to find.
fn attract_register() {
    tools::pin(attract_register as *const c_void, libc::RTLD_GLOBAL);
    // SAFETY: glibc never frees a value that another thread may be reading, and the strings end in a NUL.
    unsafe { libc::setenv(c"ROCPROFILER_REGISTER_FORCE_LOAD".as_ptr(), c"1".as_ptr(), 1) };
}

/// Sets `*status` to 0 before any tool is configured, -1 while tools are being initialized, and 1 afterwards.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_is_initialized(status: *mut c_int) -> rocprofiler_status_t {
    // SAFETY: the caller's pointer is null or writable.
    guard(|| unsafe { store(status, tools::initialization()) })
}

/// Sets `*status` to -1 while a tool is being finalized, 1 when all have been, and otherwise 0.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_is_finalized(status: *mut c_int) -> rocprofiler_status_t {
    // SAFETY: the caller's pointer is null or writable.
    guard(|| unsafe { store(status, tools::finalization()) })
}
