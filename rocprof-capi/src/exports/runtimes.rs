//! The entry points that runtimes call.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};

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

/// For an OpenMP tool to forward its `ompt_start_tool` to. OMPT is not traced, so it returns null.
#[unsafe(no_mangle)]
#[allow(unused_variables)]
extern "C" fn rocprofiler_ompt_start_tool(
    omp_version: c_uint,
    runtime_version: *const c_char,
) -> *mut ompt_start_tool_result_t {
    guard_or((), || {
        if tools::start(None).is_ok() {
            runtimes::warn_untraced("OpenMP");
        }
    });
    std::ptr::null_mut()
}

/// Sets `*status` to 0: OMPT is never initialized.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_ompt_is_initialized(status: *mut c_int) -> rocprofiler_status_t {
    // SAFETY: the caller's pointer is null or writable.
    guard(|| unsafe { store(status, 0) })
}

/// Sets `*status` to 0: OMPT is never finalized.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_ompt_is_finalized(status: *mut c_int) -> rocprofiler_status_t {
    // SAFETY: the caller's pointer is null or writable.
    guard(|| unsafe { store(status, 0) })
}
