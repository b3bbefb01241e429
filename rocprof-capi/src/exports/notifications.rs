//! Notifications of runtimes' tables, and of the threads that we start.

use std::ffi::{c_char, c_int, c_void};

use rocprof_os::worker::observe_threads;

use crate::abi::*;
use crate::boundary::{ToolData, guard, required, store_name};
use crate::registry::Registry;
use crate::tool::Registrant;
use crate::{runtimes, tools};

/// Has `callback` shown each table in the mask `tables` when it arrives, after we have wrapped it.
/// The callback may replace entries. Only before or while tools are initialized.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_at_intercept_table_registration(
    callback: rocprofiler_intercept_library_cb_t,
    tables: c_int,
    data: *mut c_void,
) -> rocprofiler_status_t {
    guard(|| {
        tools::check_not_initialized()?;
        required(callback)
            .map(|callback| runtimes::observe_tables(callback, tables as u32, ToolData::new(data)))
    })
}

/// Gives the name of one table, and its length. Either pointer may be null.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_query_intercept_table_name(
    table: rocprofiler_intercept_table_t,
    name: *mut *const c_char,
    name_len: *mut u64,
) -> rocprofiler_status_t {
    let found = match table {
        ROCPROFILER_HSA_TABLE => Ok(c"HSA"),
        ROCPROFILER_HIP_RUNTIME_TABLE => Ok(c"HIP (runtime)"),
        ROCPROFILER_HIP_COMPILER_TABLE => Ok(c"HIP (compiler)"),
        ROCPROFILER_MARKER_CORE_TABLE => Ok(c"MARKER (ROCTx)"),
        ROCPROFILER_MARKER_CONTROL_TABLE => Ok(c"MARKER (ROCTx Control)"),
        ROCPROFILER_MARKER_NAME_TABLE => Ok(c"MARKER (ROCTx Name)"),
        ROCPROFILER_RCCL_TABLE => Ok(c"RCCL"),
        ROCPROFILER_ROCDECODE_TABLE => Ok(c"rocDecode"),
        ROCPROFILER_ROCJPEG_TABLE => Ok(c"rocJPEG"),
        ROCPROFILER_ROCSHMEM_TABLE => Ok(c"rocSHMEM"),
        ROCPROFILER_HIPFILE_TABLE => Ok(c"hipFile"),
        _ => Err(ROCPROFILER_STATUS_ERROR_KIND_NOT_FOUND),
    };
    // SAFETY: the caller's pointers are null or writable.
    guard(|| unsafe { store_name(found, name, name_len) })
}

/// The callbacks for before and after a thread is created.
static THREAD_OBSERVERS: Registry<(
    [rocprofiler_internal_thread_library_cb_t; 2],
    ToolData,
    Registrant,
)> = Registry::new();

fn notify<const AFTER: usize>() {
    for (callbacks, data, _) in
        THREAD_OBSERVERS.all().filter(|(.., registrant)| !registrant.is_finalized())
    {
        if let Some(callback) = callbacks[AFTER] {
            // SAFETY: the tool's callback gets the tool's data.
            unsafe { callback(ROCPROFILER_LIBRARY, data.get()) };
        }
    }
}

/// Has `precreate` and `postcreate`, either of which may be null, called around the creation of each of this
/// library's threads, on the creating thread. The mask `libraries` must include `ROCPROFILER_LIBRARY`:
/// the runtimes do not report their threads.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_at_internal_thread_create(
    precreate: rocprofiler_internal_thread_library_cb_t,
    postcreate: rocprofiler_internal_thread_library_cb_t,
    libraries: c_int,
    data: *mut c_void,
) -> rocprofiler_status_t {
    guard(|| {
        if libraries as u32 & ROCPROFILER_LIBRARY.0 != 0 {
            THREAD_OBSERVERS.add((
                [precreate, postcreate],
                ToolData::new(data),
                Registrant::current(),
            ));
            observe_threads(notify::<0>, notify::<1>);
        }
        Ok(())
    })
}
