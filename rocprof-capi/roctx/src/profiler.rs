//! Finds the process's profiler, and offers it the tables.

use std::cell::Cell;
use std::ffi::{CStr, CString, OsStr, c_char, c_int, c_void};
use std::io::Write;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::sync::Once;

use crate::tables;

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
pub(crate) fn offer_once() {
    if !OFFERED.is_completed() {
        offer();
    }
}

#[cold]
fn offer() {
    if OFFERING.replace(true) {
        return;
    }
    // The search takes the loader's lock, whose holder may be about to wait for `OFFERED`.
    let entry = find_entry();
    OFFERED.call_once_force(|_| {
        if let Some(set_api_table) = entry {
            let mut tables = tables::all();
            // SAFETY: the tables are static, and have the layout that their name stands for.
            unsafe {
                set_api_table(
                    c"roctx".as_ptr(),
                    VERSION,
                    0,
                    tables.as_mut_ptr(),
                    tables.len() as u64,
                )
            };
        }
    });
    OFFERING.set(false);
}

fn find_entry() -> Option<SetApiTable> {
    let entry = symbol(libc::RTLD_DEFAULT, ENTRY).or_else(|| {
        let library =
            open(Path::new(SDK), libc::RTLD_NOLOAD).or_else(|| has_tool().then(load_sdk)?)?;
        symbol(library, ENTRY)
    })?;
    // SAFETY: this is the type of the function of that name.
    Some(unsafe { std::mem::transmute::<*mut c_void, SetApiTable>(entry) })
}

fn has_tool() -> bool {
    std::env::var_os("ROCP_TOOL_LIBRARIES").is_some_and(|list| !list.is_empty())
        || symbol(libc::RTLD_DEFAULT, c"rocprofiler_configure").is_some()
}

/// Loads the SDK from beside this library, or else from the search path.
fn load_sdk() -> Option<*mut c_void> {
    let library = own_path()
        .and_then(|path| open(&path.with_file_name(SDK), libc::RTLD_GLOBAL))
        .or_else(|| open(Path::new(SDK), libc::RTLD_GLOBAL));
    if library.is_none() {
        let remedy = "add its folder to LD_LIBRARY_PATH";
        let _ = writeln!(
            std::io::stderr(),
            "rocprof-rs: markers are not traced, as {SDK} cannot be loaded: {remedy}"
        );
    }
    library
}

fn own_path() -> Option<&'static Path> {
    // SAFETY: all zeros is a valid `Dl_info`, and the name that `dladdr` gives lives as long as this library.
    unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        let found =
            libc::dladdr(offer as *const c_void, &mut info) != 0 && !info.dli_fname.is_null();
        found.then(|| Path::new(OsStr::from_bytes(CStr::from_ptr(info.dli_fname).to_bytes())))
    }
}

fn open(path: &Path, flags: c_int) -> Option<*mut c_void> {
    let path = CString::new(path.as_os_str().to_owned().into_vec()).ok()?;
    // SAFETY: the name ends in a NUL, and the library is never unloaded.
    Some(unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_LAZY | flags) })
        .filter(|library| !library.is_null())
}

fn symbol(library: *mut c_void, name: &CStr) -> Option<*mut c_void> {
    // SAFETY: `library` is a live handle or `RTLD_DEFAULT`, and the name ends in a NUL.
    Some(unsafe { libc::dlsym(library, name.as_ptr()) }).filter(|address| !address.is_null())
}
