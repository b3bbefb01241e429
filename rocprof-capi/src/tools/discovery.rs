//! Finds the `rocprofiler_configure` functions of the process.
#![allow(unsafe_code)]

use std::ffi::{CStr, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::{AtomicBool, Ordering};

use rocprof_core::internal::host;
use rocprof_os::image::objects_naming;
use rocprof_os::library::{Library, RTLD_LOCAL, object_at};

use crate::abi::rocprofiler_configure_attach_func_t;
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
    let mut tools =
        Vec::from_iter(load_list(list.as_bytes()).filter_map(|it| it.map_err(complain).ok()));
    tools.extend(rocprof_linked_configure);
    let candidates = objects_naming(ENTRY);
    tools.extend(
        candidates
            .iter()
            .filter_map(|path| entry_of(Library::loaded(OsStr::from_bytes(path.to_bytes()))?)),
    );
    tools.retain(|tool| !host::is_pose(*tool as _));
    tools
}

/// Loads libraries whose names are separated by colons.
pub(super) fn load_list(list: &[u8]) -> impl Iterator<Item = Result<Configure, String>> {
    let names = list.split(|byte| *byte == b':').map(<[u8]>::trim_ascii);
    names.filter(|name| !name.is_empty()).map(|name| load_listed(OsStr::from_bytes(name)))
}

/// The `rocprofiler_configure_attach` of the library that has `configure`.
pub(super) fn configure_attach_beside(configure: Configure) -> rocprofiler_configure_attach_func_t {
    let (path, base) = object_at(configure as _)?;
    let library = Library::loaded(path).unwrap_or(Library::program());
    // SAFETY: this is the type of the function of that name.
    let function: rocprofiler_configure_attach_func_t =
        unsafe { library.function(c"rocprofiler_configure_attach") };
    function.filter(|it| object_at(*it as _).is_some_and(|(_, found)| found == base))
}

fn load_listed(path: &OsStr) -> Result<Configure, String> {
    let library = Library::open(path, RTLD_LOCAL).map_err(|error| error.to_string())?;
    entry_of(library).ok_or_else(|| format!("{path:?} does not export {ENTRY:?}"))
}

fn entry_of(library: Library) -> Option<Configure> {
    // SAFETY: this is the type of the function of that name.
    unsafe { library.function(ENTRY) }
}
