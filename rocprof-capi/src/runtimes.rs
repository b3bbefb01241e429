//! Takes the runtimes' tables to the core, and shows them to tools.

use std::ffi::{CStr, c_void};
use std::sync::OnceLock;

use rocprof_core::Profiler;
use rocprof_core::internal::host;

use crate::abi::*;
use crate::boundary::{Result, ToolData, guard, guard_or, status_of, warn};
use crate::registry::Registry;
use crate::{loader, tools};

pub(crate) type TableCallback = unsafe extern "C-unwind" fn(
    rocprofiler_intercept_table_t,
    u64,
    u64,
    *mut *mut c_void,
    u64,
    *mut c_void,
);

/// Each has the tables that it wants, as a mask.
static TABLE_OBSERVERS: Registry<(TableCallback, u32, ToolData)> = Registry::new();

/// What becomes of a runtime's tables.
#[derive(Clone, Copy)]
enum Use<'a> {
    Traced,
    /// The user is told so, by this name.
    Untraced(&'a str),
    /// They hold no function that a program calls.
    Plumbing,
}

/// The use of the runtime that `rocprofiler_set_api_table` calls `name`, and the tables that tools may ask for.
fn runtime(name: &str) -> (Use<'_>, &'static [rocprofiler_intercept_table_t]) {
    match name {
        "hsa" => (Use::Traced, &[ROCPROFILER_HSA_TABLE]),
        "hip" => (Use::Traced, &[ROCPROFILER_HIP_RUNTIME_TABLE]),
        "hip_compiler" => (Use::Traced, &[ROCPROFILER_HIP_COMPILER_TABLE]),
        "roctx" => (
            Use::Traced,
            &[
                ROCPROFILER_MARKER_CORE_TABLE,
                ROCPROFILER_MARKER_CONTROL_TABLE,
                ROCPROFILER_MARKER_NAME_TABLE,
            ],
        ),
        "rccl" => (Use::Untraced("RCCL"), &[ROCPROFILER_RCCL_TABLE]),
        "rocdecode" => (Use::Untraced("rocDecode"), &[ROCPROFILER_ROCDECODE_TABLE]),
        "rocjpeg" => (Use::Untraced("rocJPEG"), &[ROCPROFILER_ROCJPEG_TABLE]),
        "rocattach" | "hip_tools" => (Use::Plumbing, &[]),
        // It must not be refused: rocprofiler-register hands over no further table after a refusal.
        newer => (Use::Untraced(newer), &[]),
    }
}

/// The process's profiler, unless another library has that job.
pub(crate) fn claim() -> Result<&'static Profiler> {
    static PROFILER: OnceLock<Option<Profiler>> = OnceLock::new();
    let profiler = PROFILER.get().unwrap_or_else(|| {
        // The search takes the loader's lock, whose holder may be about to wait for `PROFILER`.
        let other_owner = host::other_owner();
        PROFILER.get_or_init(|| {
            if let Some(owner) = other_owner {
                warn(format_args!(
                    "{}, so this second copy of the library stays off",
                    rocprof_core::Error::AlreadyOwned { owner }
                ));
                return None;
            }
            host::contexts_precede_queues();
            host::on_finalize(tools::finalize_all);
            Some(host::embed())
        })
    });
    profiler.as_ref().ok_or(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED)
}

#[used]
#[unsafe(link_section = ".init_array")]
static AT_LOAD: extern "C" fn() = watch_for_hip;

/// Has a HIP without rocprofiler-register come to us at its first call, as one with it would.
extern "C" fn watch_for_hip() {
    unsafe fn register(name: &CStr, version: u64, table: *mut c_void) {
        // SAFETY: the core passes HIP's own table. The cause of a refusal has been told.
        guard(|| unsafe { accept(name, version, 0, &[table]) });
    }
    guard_or((), || {
        if host::other_owner().is_none() {
            host::watch_for_hip(register);
        }
    });
}

/// OpenMP registers no table. It asks for one OMPT tool, a place that we leave to those that can use it.
pub(crate) fn warn_of_openmp() {
    if loader::symbol(libc::RTLD_DEFAULT, c"__kmpc_fork_call").is_some() {
        warn_untraced("OpenMP");
    }
}

pub(crate) fn observe_tables(callback: TableCallback, wanted: u32, data: ToolData) {
    TABLE_OBSERVERS.add((callback, wanted, data));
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
    let text = name.to_string_lossy();
    let (purpose, kinds) = runtime(&text);
    if tables.len() < kinds.len() || tables.iter().any(|table| table.is_null()) {
        return Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT);
    }
    tools::start(None)?;

    let is_new = match purpose {
        Use::Plumbing => false,
        Use::Untraced(runtime) => {
            warn_untraced(runtime);
            true
        }
        Use::Traced => {
            // SAFETY: by the contract.
            unsafe { host::accept_tables(name, version, instance, tables) }.map_err(status_of)?
        }
    };
    if is_new {
        for (kind, mut table) in kinds.iter().zip(tables.iter().copied()) {
            for (callback, _, data) in
                TABLE_OBSERVERS.all().filter(|(_, wanted, _)| wanted & kind.0 != 0)
            {
                // SAFETY: the tool's callback gets a table of that kind, and the tool's data.
                unsafe { callback(*kind, version, instance, &mut table, 1, data.get()) };
            }
        }
    }
    Ok(())
}

/// Says, once for each runtime, that it is in use and not traced. With no tool, nobody misses it.
pub(crate) fn warn_untraced(runtime: &str) {
    static SAID: Registry<String> = Registry::new();
    if tools::any() && SAID.all().all(|said| said != runtime) {
        SAID.add(runtime.into());
        warn(format_args!(
            "{runtime} is in use, but its calls are not traced; its kernels and copies are"
        ));
    }
}
