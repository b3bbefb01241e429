//! For a library that embeds the core and is itself what the runtimes find, as the C interface is.

use std::ffi::{CStr, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub use crate::api::view_call;
pub use crate::diagnostics::warn;
pub use crate::hip::Registrar;
pub use crate::hsa::contexts_precede_queues;
pub use crate::os::image::objects_naming;
pub use crate::os::worker::observe_threads;
pub use crate::record::headers;

use crate::diagnostics::contain;
use crate::{Domain, Profiler, Result, attach, context, hip, hsa, os, roctx};

static EXIT_HOOK: OnceLock<fn()> = OnceLock::new();
static REGISTRAR: OnceLock<Registrar> = OnceLock::new();
static FINALIZED: AtomicBool = AtomicBool::new(false);

/// Declares that the caller will pass the tables to [`accept_tables`]. [`Profiler::attach`] then
/// succeeds at any time.
pub fn embed() -> Profiler {
    Profiler::embedded()
}

/// The name of another loaded library that the runtimes would hand their tables to first.
pub fn other_owner() -> Option<String> {
    attach::other_owner()
}

/// Whether the HSA runtime is up without having handed over its tables.
pub fn missed_the_runtime() -> bool {
    hsa::runtime().is_none() && attach::runtime_is_running()
}

/// Patches a runtime's tables, given as to `rocprofiler_set_api_table`. Returns false if they were
/// patched already, or belong to a runtime that is not traced.
///
/// # Safety
/// `tables` must be the writable tables of the runtime that `name` names, and stay valid.
pub unsafe fn accept_tables(
    name: &CStr,
    version: u64,
    instance: u64,
    tables: &[*mut c_void],
) -> Result<bool> {
    if FINALIZED.load(SeqCst) {
        return Ok(false);
    }
    // SAFETY: the caller vouches for the tables.
    let accepted = unsafe {
        match (name.to_bytes(), tables) {
            (b"hsa", [root, ..]) if !root.is_null() => {
                // HIP starts HSA, so a HIP that was loaded late is there by now.
                hsa::lifecycle::accept(root.cast()).inspect(|_| hip::find_tables())
            }
            (b"hip", [table, ..]) if !table.is_null() => {
                Ok(hip::accept(table.cast(), version, instance))
            }
            (b"hip_compiler", [table, ..]) if !table.is_null() => {
                Ok(hip::install(Domain::HipCompiler, table.cast()))
            }
            (b"roctx", _) if !tables.iter().any(|table| table.is_null()) => {
                Ok(roctx::accept(tables, version, instance))
            }
            // These tables hold hooks for tools, and no calls of the program's.
            (b"rocattach" | b"hip_tools", _) => Ok(false),
            _ => {
                warn(format_args!(
                    "{} is in use, but its calls are not traced",
                    name.to_string_lossy()
                ));
                Ok(false)
            }
        }
    };
    accepted.inspect_err(attach::note_refusal)
}

/// Has a HIP that was built without rocprofiler-register hand each of its tables to `registrar`, at
/// the first call through it. The registrar passes it on to [`accept_tables`], and may be asked by
/// several threads at once.
///
/// Call this from a constructor, so that no call is missed. It starts nothing else.
pub fn watch_for_hip(registrar: Registrar) {
    let _ = REGISTRAR.set(registrar);
    contain(hip::find_tables);
}

pub(crate) fn registrar() -> Registrar {
    unsafe fn accept(name: &CStr, version: u64, table: *mut c_void) {
        // SAFETY: a registrar is given what `accept_tables` needs.
        let _ = unsafe { accept_tables(name, version, 0, &[table]) }.map_err(warn);
    }
    REGISTRAR.get().copied().unwrap_or(accept)
}

/// Has `hook` called during finalization: after all work in flight has been reported, and while
/// stopping and flushing still work. Only the first call has an effect.
pub fn on_finalize(hook: fn()) {
    let _ = EXIT_HOOK.set(hook);
}

/// Whether finalization has begun.
pub fn is_finalizing() -> bool {
    FINALIZED.load(SeqCst)
}

/// Ends profiling and delivers what is left. It runs at exit, and only once.
pub fn finalize() {
    if FINALIZED.swap(true, SeqCst) {
        return;
    }
    contain(|| {
        hsa::count_missed_kernels();
        context::silence_all_but_endings();
        hsa::lifecycle::wind_down();
        context::silence_all();
    });
    EXIT_HOOK.get().map(contain);
    contain(|| context::registered().for_each(|context| _ = context.stop()));
}

pub(crate) fn prepare() {
    os::clock::select_source();
    os::fork::watch();
    roctx::attach();
    hip::find_tables();
    finalize_before_the_runtime();
}

/// Exit handlers run in reverse, so one registered now runs before the destructors of all that has
/// been loaded so far.
pub fn finalize_before_the_runtime() {
    extern "C" fn at_exit() {
        finalize();
    }
    os::at_exit(at_exit);
}
