//! Finds the `rocprofiler_configure` functions of the process.
#![allow(unsafe_code)]

use std::ffi::{CStr, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::{AtomicBool, Ordering};

use rocprof_os::image::objects_naming;
use rocprof_os::library::{Library, RTLD_LOCAL};

use crate::boundary::warn;
use crate::tool::Configure;

const ENTRY: &CStr = c"rocprofiler_configure";

// A linker exports a program's own `rocprofiler_configure` only if a library refers to it.
// Stable Rust has no weak references.
std::arch::global_asm!(
    ".weak rocprofiler_configure",
    ".pushsection .data.rel.ro.rocprof_linked_configure,\"aw\"",
    ".balign 8",
    ".globl rocprof_linked_configure",
    ".hidden rocprof_linked_configure",
    "rocprof_linked_configure: .quad rocprofiler_configure",
    ".popsection",
);

unsafe extern "C" {
    /// The first definition in the global scope, as of when this library was loaded.
    safe static rocprof_linked_configure: Option<Configure>;
}

/// The tools in the order of their priority: those listed in `ROCP_TOOL_LIBRARIES`, and then those of the
/// loaded objects. One may come more than once.
pub(super) fn find() -> Vec<Configure> {
    static SEARCHED: AtomicBool = AtomicBool::new(false);
    let is_first_search = !SEARCHED.swap(true, Ordering::Relaxed);
    let complain = |reason: String| {
        if is_first_search {
            warn(format_args!("skipping a tool of ROCP_TOOL_LIBRARIES: {reason}"));
        }
    };
    let list = std::env::var_os("ROCP_TOOL_LIBRARIES").unwrap_or_default();
    let names = list
        .as_bytes()
        .split(|byte| *byte == b':')
        .map(<[u8]>::trim_ascii)
        .filter(|name| !name.is_empty());
    let mut tools: Vec<_> = names
        .filter_map(|name| load_listed(OsStr::from_bytes(name)).map_err(complain).ok())
        .collect();
    tools.extend(rocprof_linked_configure);
    let candidates = objects_naming(ENTRY);
    tools.extend(
        candidates
            .iter()
            .filter_map(|path| entry_of(Library::loaded(OsStr::from_bytes(path.to_bytes()))?)),
    );
    tools
}

fn load_listed(path: &OsStr) -> Result<Configure, String> {
    let library = Library::open(path, RTLD_LOCAL).map_err(|error| error.to_string())?;
    entry_of(library).ok_or_else(|| format!("{path:?} does not export {ENTRY:?}"))
}

fn entry_of(library: Library) -> Option<Configure> {
    // SAFETY: this is the type of the function of that name.
    unsafe { library.function(ENTRY) }
}
