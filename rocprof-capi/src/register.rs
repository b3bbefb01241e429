//! Asking rocprofiler-register for the runtimes' tables, on behalf of a tool that it cannot find.

use std::ffi::{CString, OsStr, c_int, c_void};
use std::os::unix::ffi::OsStrExt;

use crate::loader;

/// Asks for the tables of runtimes that start from now on.
pub(crate) fn invite_tables() {
    let Some(path) = loader::pin(invite_tables as *const c_void, libc::RTLD_GLOBAL) else { return };
    let path = std::path::absolute(OsStr::from_bytes(path.to_bytes()));
    let Some(path) = path.ok().and_then(|path| CString::new(path.as_os_str().as_bytes()).ok())
    else {
        return;
    };
    // SAFETY: glibc never frees a value that another thread may be reading, and the strings end in a NUL.
    unsafe {
        libc::setenv(c"ROCPROFILER_REGISTER_FORCE_LOAD".as_ptr(), c"1".as_ptr(), 1);
        // Child processes inherit the first variable, and abort if they then find no library to load.
        libc::setenv(c"ROCPROFILER_REGISTER_LIBRARY".as_ptr(), path.as_ptr(), 0);
    }
}

/// Asks for the tables of runtimes that have started, which it keeps from its version 0.5.
pub(crate) fn replay_tables() {
    let replay =
        loader::open(c"librocprofiler-register.so.0", libc::RTLD_NOLOAD).and_then(|library| {
            loader::symbol(library, c"rocprofiler_register_invoke_nonpropagated_registrations")
        });
    if let Some(replay) = replay {
        // SAFETY: this is the type of the function of that name.
        unsafe { std::mem::transmute::<*mut c_void, extern "C-unwind" fn() -> c_int>(replay)() };
    }
}
