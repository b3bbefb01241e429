//! Asking rocprofiler-register for the runtimes' tables, on behalf of a tool that it cannot find.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_void};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Release;

use rocprof_os::leak;
use rocprof_os::library::{Library, RTLD_GLOBAL};

/// Asks for the tables of runtimes that start from now on.
pub(crate) fn invite_tables() {
    let own =
        || std::path::absolute(Library::pin(invite_tables as *const c_void, RTLD_GLOBAL)?).ok();
    let Some(Ok(path)) = own().map(|path| CString::new(path.into_os_string().into_vec())) else {
        return;
    };
    // Child processes inherit the first variable, and abort if they then find no library to load.
    let mut wanted = vec![("ROCPROFILER_REGISTER_FORCE_LOAD", c"1".into())];
    let library = "ROCPROFILER_REGISTER_LIBRARY";
    wanted.extend(std::env::var_os(library).is_none().then_some((library, path)));
    wanted.into_iter().for_each(|(name, value)| set_variable(name, &value));
}

/// `setenv` may free the list of variables under another thread's `getenv`, so this makes a new list.
pub(crate) fn set_variable(name: &str, value: &CStr) {
    if std::env::var_os(name).is_some_and(|old| old.as_bytes() == value.to_bytes()) {
        return;
    }
    unsafe extern "C" {
        static mut environ: *const *const c_char;
    }
    let prefix = format!("{name}=");
    let entry = leak([prefix.as_bytes(), value.to_bytes_with_nul()].concat());
    // SAFETY: the list is null or ends in a null, its entries are strings, and the new one is never freed.
    unsafe {
        let old = environ;
        let entries = (0..).take_while(|_| !old.is_null()).map(|index| *old.add(index));
        let entries = entries.take_while(|entry| !entry.is_null());
        let mut list = Vec::from_iter(
            entries.filter(|it| !CStr::from_ptr(*it).to_bytes().starts_with(prefix.as_bytes())),
        );
        list.extend([entry.as_ptr().cast(), std::ptr::null()]);
        AtomicPtr::from_ptr((&raw mut environ).cast())
            .store(leak(list).as_ptr().cast_mut(), Release);
    }
}
