//! `librocprofiler-sdk-tool.so`, which rocprof-compute preloads with its request in the environment.
//!
//! Before any of the program has run, this replaces it with `rocprof-rs`, which starts it again and
//! profiles it in the usual way. The library has no API.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, OsStr, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io, ptr};

type Strings = *const *const c_char;

const NAME: &str = "librocprofiler-sdk-tool.so";

#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: unsafe extern "C" fn(c_int, Strings, Strings) = start;

/// Only one library can be initialized first, and before glibc 2.34 libpthread takes that place. The
/// start-up code of every other library calls this before its constructors, with their arguments.
#[cfg(target_arch = "x86_64")]
#[unsafe(no_mangle)]
unsafe extern "C" fn __gmon_start__(count: c_int, arguments: Strings, environment: Strings) {
    // SAFETY: the first call comes from the loader, at the latest as it initializes this library.
    unsafe { start(count, arguments, environment) }
}

/// It may run before the C library's own constructor, when `getenv` finds nothing yet.
/// Only the first call looks at its arguments.
unsafe extern "C" fn start(_: c_int, arguments: Strings, environment: Strings) {
    static HAS_RUN: AtomicBool = AtomicBool::new(false);
    if HAS_RUN.swap(true, Ordering::Relaxed) {
        return;
    }
    rocprof_os::catch(|| {
        // SAFETY: the loader passes the program's own lists.
        let (words, variables) = unsafe { (strings(arguments), strings(environment)) };
        // A program that loads the library later has begun, and must not begin twice.
        let preloaded =
            variables.iter().filter_map(|entry| entry.to_bytes().strip_prefix(b"LD_PRELOAD="));
        let mut libraries = preloaded.flat_map(|list| list.split(|byte| b": ".contains(byte)));
        if !libraries.any(|library| {
            path(library)
                .file_name()
                .is_some_and(|name| name.as_bytes().starts_with(NAME.as_bytes()))
        }) {
            return;
        }
        let Some(launcher) = launcher() else { return };
        // The launcher has the library preloaded too, until it takes it off the list.
        if words.first() == Some(&&*launcher) {
            return;
        }
        let before = [&*launcher, c"preloaded", c"--"].into_iter().chain(program(&words));
        let command = before.chain(words.iter().skip(1).copied()).map(CStr::as_ptr);
        let command = Vec::from_iter(command.chain([ptr::null()]));
        // SAFETY: both are lists of strings that end with null.
        unsafe { libc::execve(launcher.as_ptr(), command.as_ptr(), environment) };
        let cause = io::Error::last_os_error();
        rocprof_os::warn(format_args!(
            "not profiled: cannot run {launcher:?}: {cause}; install it with {NAME}"
        ));
    });
}

/// # Safety
/// `list` ends with null, and its strings are never freed.
unsafe fn strings(list: Strings) -> Vec<&'static CStr> {
    // SAFETY: by the contract.
    unsafe {
        let items = (0..).map(|index| *list.add(index)).take_while(|item| !item.is_null());
        items.map(|item| CStr::from_ptr(item)).collect()
    }
}

fn path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

/// The library is installed in `lib/rocprofiler-sdk`.
fn launcher() -> Option<CString> {
    // SAFETY: zeros are a valid value, and the loader's name of a library lasts as the library does.
    let library = unsafe {
        let mut found: libc::Dl_info = std::mem::zeroed();
        (libc::dladdr(start as *const _, &mut found) != 0)
            .then(|| CStr::from_ptr(found.dli_fname))?
    };
    let launcher: PathBuf =
        fs::canonicalize(path(library.to_bytes())).ok()?.ancestors().nth(3)?.join("bin/rocprof-rs");
    CString::new(launcher.as_os_str().as_bytes()).ok()
}

/// The path by which the program was started. For a script, whose path that is, its interpreter's.
fn program(words: &[&'static CStr]) -> Option<&'static CStr> {
    // SAFETY: the kernel gives every process this string.
    let started = unsafe { CStr::from_ptr(libc::getauxval(libc::AT_EXECFN) as *const c_char) };
    let is_this = fs::canonicalize(path(started.to_bytes())).ok() == std::env::current_exe().ok();
    if is_this && started.to_bytes().contains(&b'/') {
        Some(started)
    } else {
        words.first().copied()
    }
}
