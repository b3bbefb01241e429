//! Finds the process's profiler, and offers it the tables.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::Once;

use rocprof_os::library::{Library, RTLD_GLOBAL, object_at};

type Tables = fn() -> [*mut c_void; 3];
type SetApiTable =
    unsafe extern "C-unwind" fn(*const c_char, u64, u64, *mut *mut c_void, u64) -> c_int;

const SDK: &str = "librocprofiler-sdk.so.1";
const ENTRY: &CStr = c"rocprofiler_set_api_table";
/// 1.0.0, as major * 10000 + minor * 100 + patch.
const VERSION: u64 = 10_000;

static OFFERED: Once = Once::new();

thread_local! {
    /// Lets a tool call ROCTx while the offer is starting it.
    static OFFERING: Cell<bool> = const { Cell::new(false) };
}

#[inline]
pub(crate) fn offer_once(tables: Tables) {
    if !OFFERED.is_completed() {
        offer(tables);
    }
}

#[cold]
fn offer(tables: Tables) {
    let _shield = rocprof_os::shield::Shield::raise();
    if OFFERING.replace(true) {
        return;
    }
    // The search takes the loader's lock, whose holder may be about to wait for `OFFERED`.
    let entry = find_entry();
    OFFERED.call_once_force(|_| {
        if let Some(set_api_table) = entry {
            let (name, mut tables) = (c"roctx".as_ptr(), tables());
            // SAFETY: the tables are static, and have the layout that their name stands for.
            unsafe { set_api_table(name, VERSION, 0, tables.as_mut_ptr(), tables.len() as u64) };
        }
    });
    OFFERING.set(false);
}

fn find_entry() -> Option<SetApiTable> {
    // SAFETY: this is the type of the function of that name.
    let entry_of = |library: Library| unsafe { library.function(ENTRY) };
    entry_of(Library::GLOBAL).or_else(|| entry_of(Library::loaded(SDK).or_else(load_sdk)?))
}

/// If the process has a tool, loads the SDK from beside this library, or else from the search path.
fn load_sdk() -> Option<Library> {
    let has_tool = std::env::var_os("ROCP_TOOL_LIBRARIES").is_some_and(|list| !list.is_empty())
        || Library::GLOBAL.symbol(c"rocprofiler_configure").is_some();
    let (own, _) = object_at(offer as *const c_void).filter(|_| has_tool)?;
    let beside = Library::open(own.with_file_name(SDK), RTLD_GLOBAL);
    let library = beside.or_else(|_| Library::open(SDK, RTLD_GLOBAL)).ok();
    if library.is_none() {
        let remedy = "add its folder to LD_LIBRARY_PATH";
        rocprof_os::warn(format_args!(
            "markers are not traced, as {SDK} cannot be loaded: {remedy}"
        ));
    }
    library
}

/// The version of the tables, or 0 if they have yet to be offered.
pub(crate) fn offered_version() -> u64 {
    if OFFERED.is_completed() { VERSION } else { 0 }
}
