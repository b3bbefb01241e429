//! The entry points that runtimes call.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};

use rocprof_core::internal::host;

use crate::abi::*;
use crate::boundary::{array, guard, guard_or, required, store};
use crate::{runtimes, tools};

#[allow(non_camel_case_types)]
enum ompt_start_tool_result_t {}

/// Hands over the `count` dispatch tables of the runtime called `name`. It is for rocprofiler-register,
/// and for the ROCTx library. Returns a status.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_set_api_table(
    name: *const c_char,
    version: u64,
    instance: u64,
    tables: *mut *mut c_void,
    count: u64,
) -> c_int {
    // SAFETY: each of the caller's pointers is null or valid, and the tables are those that `name` stands for.
    let status = guard(|| unsafe {
        runtimes::accept(
            CStr::from_ptr(required(name.as_ref())?),
            version,
            instance,
            array(tables, count as usize)?,
        )
    });
    // At a refusal, rocprofiler-register would hand over no later runtime's tables either.
    if status == ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_ABI { 0 } else { status.0 as c_int }
}

/// Makes ROCr call `OnLoad` if this library is merely loaded.
/// cbindgen:ignore
#[unsafe(no_mangle)]
static HSA_AMD_TOOL_PRIORITY: u32 = 0;

/// How a ROCr without rocprofiler-register hands over its table.
/// cbindgen:ignore
#[unsafe(no_mangle)]
unsafe extern "C" fn OnLoad(
    table: *mut c_void,
    version: u64,
    _failed_count: u64,
    _failed: *const *const c_char,
) -> bool {
    // SAFETY: ROCr passes its own table.
    guard(|| unsafe { runtimes::accept(c"hsa", version * 10_000, 0, &[table]) })
        == ROCPROFILER_STATUS_SUCCESS
}

/// Starts the tools, since it depends on them whether OpenMP is wanted.
///
/// # Safety
/// The arguments must be those that OpenMP's runtime has given.
unsafe fn start_openmp(
    version: c_uint,
    runtime: *const c_char,
    directly: bool,
) -> *mut ompt_start_tool_result_t {
    guard(|| tools::start(None));
    // SAFETY: by the contract.
    guard_or(std::ptr::null(), || unsafe { host::start_openmp_tool(version, runtime, directly) })
        .cast_mut()
        .cast()
}

/// How OpenMP's runtime looks for its tool.
/// cbindgen:ignore
#[unsafe(no_mangle)]
unsafe extern "C" fn ompt_start_tool(
    version: c_uint,
    runtime: *const c_char,
) -> *mut ompt_start_tool_result_t {
    // SAFETY: the runtime passes them.
    unsafe { start_openmp(version, runtime, true) }
}

/// For a tool that defines `ompt_start_tool` itself to forward that to. It returns null if no context traces OMPT.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_ompt_start_tool(
    omp_version: c_uint,
    runtime_version: *const c_char,
) -> *mut ompt_start_tool_result_t {
    // SAFETY: the tool passes on the runtime's arguments.
    unsafe { start_openmp(omp_version, runtime_version, false) }
}

/// Sets `*status` to 1 if OpenMP's runtime has taken this library as its tool, and otherwise to 0.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_ompt_is_initialized(status: *mut c_int) -> rocprofiler_status_t {
    // SAFETY: the caller's pointer is null or writable.
    guard(|| unsafe { store(status, host::openmp_stage()[0].into()) })
}

/// Sets `*status` to 1 if that runtime has shut down since, and otherwise to 0.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_ompt_is_finalized(status: *mut c_int) -> rocprofiler_status_t {
    // SAFETY: the caller's pointer is null or writable.
    guard(|| unsafe { store(status, host::openmp_stage()[1].into()) })
}

/// Calls `callback` with each runtime that has handed over its tables, until it does not return 0.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_iterate_runtime_registration_info(
    callback: rocprofiler_runtime_registration_info_cb_t,
    data: *mut c_void,
) -> rocprofiler_status_t {
    guard(|| {
        let callback = required(callback)?;
        runtimes::REGISTERED.all().any(|(name, version, tables)| {
            let mut info = rocprofiler_runtime_registration_info_t {
                size: size_of::<rocprofiler_runtime_registration_info_t>() as u64,
                common_name: name.as_ptr(),
                lib_version: *version,
                api_table_length: *tables,
            };
            // SAFETY: the caller's callback gets the caller's data.
            unsafe { callback(&mut info, data) != 0 }
        });
        Ok(())
    })
}
