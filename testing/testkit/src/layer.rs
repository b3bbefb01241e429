//! A layer between the real runtime and the profiler, which sees the tables first.
#![allow(unsafe_code)]

use std::sync::OnceLock;

use hsa_sys::*;
use libloading::os::unix::Library;

use crate::{Build, Finished, Process, source_file};

const SOURCE: &str = "
__attribute__((visibility(\"default\"))) void (*change_tables)(void *);
__attribute__((visibility(\"default\"))) _Bool OnLoad(void *root) { change_tables(root); return 1; }
";

static REAL: OnceLock<(CoreApiTable, AmdExtTable)> = OnceLock::new();
static CHANGE: OnceLock<fn(&mut HsaApiTable)> = OnceLock::new();

/// Calls the runtime's own function.
#[macro_export]
macro_rules! real {
    (core.$field:ident) => {
        $crate::layer::tables().0.$field.unwrap()
    };
    (amd.$field:ident) => {
        $crate::layer::tables().1.$field.unwrap()
    };
}
pub use real;

/// The runtime's tables as they were.
pub fn tables() -> &'static (CoreApiTable, AmdExtTable) {
    REAL.get().unwrap()
}

/// Runs `body`, which must end well, where the runtime lets `change` have its tables as it starts.
pub fn layered(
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
