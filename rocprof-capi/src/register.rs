//! Asking rocprofiler-register for the runtimes' tables, on behalf of a tool that it cannot find.
#![allow(unsafe_code)]

use std::ffi::{CString, c_int, c_void};
use std::os::unix::ffi::OsStringExt;

use rocprof_os::library::{Library, RTLD_GLOBAL};

/// Asks for the tables of runtimes that start from now on.
pub(crate) fn invite_tables() {
    let own =
        || std::path::absolute(Library::pin(invite_tables as *const c_void, RTLD_GLOBAL)?).ok();
    let Some(Ok(path)) = own().map(|path| CString::new(path.into_os_string().into_vec())) else {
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
    let name = c"rocprofiler_register_invoke_nonpropagated_registrations";
    let library = Library::loaded("librocprofiler-register.so.0");
    // SAFETY: this is the type of the function of that name.
    let replay =
        library.and_then(|it| unsafe { it.function::<extern "C-unwind" fn() -> c_int>(name) });
    replay.map(|replay| replay());
}
