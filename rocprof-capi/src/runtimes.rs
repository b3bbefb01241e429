//! Takes the runtimes' tables to the core, and shows them to tools.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_void};

use rocprof_core::internal::host;
use rocprof_os::shield::Shield;

use crate::abi::*;
use crate::boundary::{Result, ToolData, guard, guard_or, status_of, warn};
use crate::registry::Registry;
use crate::tool::Registrant;
use crate::{exit, remote, tools};

pub(crate) type TableCallback = unsafe extern "C-unwind" fn(
    rocprofiler_intercept_table_t,
    u64,
    u64,
    *mut *mut c_void,
    u64,
    *mut c_void,
);

/// Each has the tables that it wants, as a mask.
static TABLE_OBSERVERS: Registry<(TableCallback, u32, ToolData, Registrant)> = Registry::new();

/// The name, version and number of tables of each runtime that has handed over its tables.
pub(crate) static REGISTERED: Registry<(CString, u32, u64)> = Registry::new();

/// What users call the runtime that `rocprofiler_set_api_table` calls `name`, and the tables that tools may ask for.
fn runtime(name: &str) -> (&str, &'static [rocprofiler_intercept_table_t]) {
    const MARKERS: &[rocprofiler_intercept_table_t] = &[
        ROCPROFILER_MARKER_CORE_TABLE,
        ROCPROFILER_MARKER_CONTROL_TABLE,
        ROCPROFILER_MARKER_NAME_TABLE,
    ];
    match name {
        "hsa" => ("HSA", &[ROCPROFILER_HSA_TABLE]),
        "hip" => ("HIP", &[ROCPROFILER_HIP_RUNTIME_TABLE]),
        "hip_compiler" => ("HIP", &[ROCPROFILER_HIP_COMPILER_TABLE]),
        "roctx" => ("ROCTx", MARKERS),
        "rccl" => ("RCCL", &[ROCPROFILER_RCCL_TABLE]),
        "rocdecode" => ("rocDecode", &[ROCPROFILER_ROCDECODE_TABLE]),
        "rocjpeg" => ("rocJPEG", &[ROCPROFILER_ROCJPEG_TABLE]),
        "rocshmem" => ("rocSHMEM", &[ROCPROFILER_ROCSHMEM_TABLE]),
        "hipFile" => ("hipFile", &[ROCPROFILER_HIPFILE_TABLE]),
        // It must not be refused: rocprofiler-register hands over no further table after a refusal.
        other => (other, &[]),
    }
}

#[used]
#[unsafe(link_section = ".init_array")]
static AT_LOAD: extern "C" fn() = watch_for_tables;

/// Has a library without rocprofiler-register come to us at its first call, as one with it would.
extern "C" fn watch_for_tables() {
    unsafe fn register(name: &CStr, version: u64, tables: &[*mut c_void]) {
        // SAFETY: the core passes the library's own tables. The cause of a refusal has been told.
        guard(|| unsafe { accept(name, version, 0, tables) });
    }
    let watch = || {
        if host::other_owner().is_none() {
            host::watch_for_tables(register);
            remote::listen_if_asked();
        }
    };
    // A client has us loaded by a thread of its own, at any moment.
    guard_or((), || {
        if rocprof_os::process::thread_id() == std::process::id().into() {
            watch()
        } else {
            _ = exit::deferred(watch)
        }
    });
}

/// Tells the core of each library that is loaded from now on.
#[cfg(target_arch = "x86_64")]
#[unsafe(no_mangle)]
#[unsafe(naked)]
unsafe extern "C" fn __gmon_start__() {
    std::arch::naked_asm!("jmp {}@PLT", sym host::library_loading)
}

pub(crate) fn observe_tables(callback: TableCallback, wanted: u32, data: ToolData) {
    TABLE_OBSERVERS.add((callback, wanted, data, Registrant::current()));
}

/// Starts any new tools, has the core wrap the tables, and then shows them to the tools that asked.
///
/// # Safety
/// `tables` are the writable tables of the runtime called `name`, and stay valid.
pub(crate) unsafe fn accept(
    name: &CStr,
    version: u64,
    instance: u64,
    tables: &[*mut c_void],
) -> Result {
    let (_shield, text) = (Shield::raise(), name.to_string_lossy());
    let (title, kinds) = runtime(&text);
    if tables.len() < kinds.len() || tables.iter().any(|table| table.is_null()) {
        return Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT);
    }
    tools::start(None)?;
    remote::listen_if_asked();

    // SAFETY: by the contract.
    let traced =
        unsafe { host::accept_tables(name, version, instance, tables) }.map_err(status_of)?;
    let is_new = traced.unwrap_or_else(|| {
        warn_untraced(title);
        true
    });
    if is_new {
        REGISTERED.add((name.into(), version as u32, tables.len() as u64));
        for (kind, mut table) in kinds.iter().zip(tables.iter().copied()) {
            let observers =
                TABLE_OBSERVERS.all().filter(|(.., registrant)| !registrant.is_finalized());
            for (callback, _, data, _) in observers.filter(|(_, wanted, ..)| wanted & kind.0 != 0) {
                // SAFETY: the tool's callback gets a table of that kind, and the tool's data.
                unsafe { callback(*kind, version, instance, &mut table, 1, data.get()) };
            }
        }
    }
    Ok(())
}

/// Says, once for each runtime, that it is in use and not traced. With no tool, nobody misses it.
fn warn_untraced(runtime: &str) {
    static SAID: Registry<String> = Registry::new();
    if tools::any() && SAID.all().all(|said| said != runtime) {
        SAID.add(runtime.into());
        warn(format_args!(
            "{runtime} is in use, but its calls are not traced; its kernels and copies are"
        ));
    }
}
