//! A layer between the real runtime and the profiler, which sees the tables first.

use std::sync::OnceLock;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use hsa_sys::*;
use libloading::os::unix::Library;
use rocprof_testkit::{Build, Finished, Process, source_file};

const SOURCE: &str = "
__attribute__((visibility(\"default\"))) void (*change_tables)(void *);
__attribute__((visibility(\"default\"))) _Bool OnLoad(void *root) { change_tables(root); return 1; }
";

static REAL: OnceLock<(CoreApiTable, AmdExtTable)> = OnceLock::new();
static CHANGE: OnceLock<fn(&mut HsaApiTable)> = OnceLock::new();

/// Calls the runtime's own function.
macro_rules! real {
    (core.$field:ident) => {
        $crate::layer::tables().0.$field.unwrap()
    };
    (amd.$field:ident) => {
        $crate::layer::tables().1.$field.unwrap()
    };
}
pub(crate) use real;

pub(crate) fn tables() -> &'static (CoreApiTable, AmdExtTable) {
    REAL.get().unwrap()
}

/// Runs `body`, which must end well, where the runtime lets `change` have its tables as it starts.
pub(crate) fn layered(
    process: Process,
    change: fn(&mut HsaApiTable),
    body: impl FnOnce(),
) -> Option<Finished> {
    extern "C" fn on_load(root: &mut HsaApiTable) {
        // SAFETY: the root leads to the runtime's tables.
        REAL.get_or_init(|| unsafe { (*root.core_, *root.amd_ext_) });
        CHANGE.get().unwrap()(root);
    }
    let path = Build::c(source_file("layer.c", SOURCE)).shared().compile();
    let process = process.env("HSA_TOOLS_LIB", &path).env("HSA_TOOLS_DISABLE_REGISTER", "1");
    let finished = process.output(|| {
        CHANGE.get_or_init(|| change);
        // SAFETY: the library is the one above, and that is its variable's type.
        unsafe {
            let library = Box::leak(Box::new(Library::new(&path).unwrap()));
            let variable = library.get::<*mut extern "C" fn(&mut HsaApiTable)>("change_tables");
            variable.unwrap().write(on_load);
        }
        body();
    });
    finished.map(Finished::success)
}

static SIGNALS: AtomicI64 = AtomicI64::new(0);

/// How many signals the program and the profiler have, under [`count_signals`].
pub(crate) fn live_signals() -> i64 {
    SIGNALS.load(Relaxed)
}

pub(crate) fn count_signals(root: &mut HsaApiTable) {
    unsafe extern "C-unwind" fn create_with(
        value: i64,
        count: u32,
        consumers: *const hsa_agent_t,
        attributes: u64,
        signal: *mut hsa_signal_t,
    ) -> hsa_status_t {
        SIGNALS.fetch_add(1, Relaxed);
        // SAFETY: the call is forwarded.
        unsafe { real!(amd.hsa_amd_signal_create_fn)(value, count, consumers, attributes, signal) }
    }
    unsafe extern "C-unwind" fn create(
        value: i64,
        count: u32,
        consumers: *const hsa_agent_t,
        signal: *mut hsa_signal_t,
    ) -> hsa_status_t {
        // SAFETY: as above.
        unsafe { create_with(value, count, consumers, 0, signal) }
    }
    unsafe extern "C-unwind" fn destroy(signal: hsa_signal_t) -> hsa_status_t {
        SIGNALS.fetch_sub(1, Relaxed);
        // SAFETY: as above.
        unsafe { real!(core.hsa_signal_destroy_fn)(signal) }
    }
    // SAFETY: the root leads to the runtime's tables.
    unsafe {
        (*root.core_).hsa_signal_create_fn = Some(create);
        (*root.core_).hsa_signal_destroy_fn = Some(destroy);
        (*root.amd_ext_).hsa_amd_signal_create_fn = Some(create_with);
    }
}
