//! Takes the runtimes' tables to the core, and shows them to tools.

use std::ffi::{CStr, c_int, c_void};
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

/// Each runtime's name in `rocprofiler_set_api_table`, its own name if it is not traced, and its tables.
const RUNTIMES: [(&CStr, Option<&str>, &[rocprofiler_intercept_table_t]); 7] = [
    (c"hsa", None, &[ROCPROFILER_HSA_TABLE]),
    (c"hip", None, &[ROCPROFILER_HIP_RUNTIME_TABLE]),
    (c"hip_compiler", None, &[ROCPROFILER_HIP_COMPILER_TABLE]),
    (
        c"roctx",
        None,
        &[
            ROCPROFILER_MARKER_CORE_TABLE,
            ROCPROFILER_MARKER_CONTROL_TABLE,
            ROCPROFILER_MARKER_NAME_TABLE,
        ],
    ),
    (c"rccl", Some("RCCL"), &[ROCPROFILER_RCCL_TABLE]),
    (c"rocdecode", Some("rocDecode"), &[ROCPROFILER_ROCDECODE_TABLE]),
    (c"rocjpeg", Some("rocJPEG"), &[ROCPROFILER_ROCJPEG_TABLE]),
];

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
            host::intercept_only_if_wanted(true);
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

/// Has rocprofiler-register hand us the tables, though the tool may export nothing for it to find:
/// those of runtimes that start later and, from its version 0.5, of those that have started.
pub(crate) fn ask_register_for_tables() {
    loader::pin(ask_register_for_tables as *const c_void, libc::RTLD_GLOBAL);
    // SAFETY: glibc never frees a value that another thread may be reading, and the strings end in a NUL.
    unsafe { libc::setenv(c"ROCPROFILER_REGISTER_FORCE_LOAD".as_ptr(), c"1".as_ptr(), 1) };
    let replay =
        loader::open(c"librocprofiler-register.so.0", libc::RTLD_NOLOAD).and_then(|library| {
            loader::symbol(library, c"rocprofiler_register_invoke_nonpropagated_registrations")
        });
    if let Some(replay) = replay {
        // SAFETY: this is the type of the function of that name.
        unsafe { std::mem::transmute::<*mut c_void, extern "C-unwind" fn() -> c_int>(replay)() };
    }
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
    let Some((_, untraced, kinds)) = RUNTIMES.iter().find(|(known, ..)| *known == name) else {
        return Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT);
    };
    if tables.len() < kinds.len() || tables.iter().any(|table| table.is_null()) {
        return Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT);
    }
    tools::start(None)?;

    let is_new = match untraced {
        Some(runtime) => {
            warn_untraced(runtime);
            true
        }
        None => {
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
pub(crate) fn warn_untraced(runtime: &'static str) {
    static SAID: Registry<&str> = Registry::new();
    if tools::any() && SAID.all().all(|said| *said != runtime) {
        SAID.add(runtime);
        warn(format_args!(
            "{runtime} is in use, but its calls are not traced; its kernels and copies are"
        ));
    }
}
