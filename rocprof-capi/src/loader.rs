//! The dynamic loader. Nothing that is opened here is closed.

use std::ffi::{CStr, c_int, c_void};

pub(crate) fn open(path: &CStr, flags: c_int) -> Option<*mut c_void> {
    // SAFETY: the name ends in a NUL. Only libraries that the user listed are loaded anew.
    Some(unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_LAZY | flags) })
        .filter(|library| !library.is_null())
}

pub(crate) fn symbol(library: *mut c_void, name: &CStr) -> Option<*mut c_void> {
    // SAFETY: `library` is from `open` or is `RTLD_DEFAULT`, and the name ends in a NUL.
    Some(unsafe { libc::dlsym(library, name.as_ptr()) }).filter(|address| !address.is_null())
}

/// Keeps the library that holds `address` loaded, since we will call into it until the process ends.
/// Returns its path.
pub(crate) fn pin(address: *const c_void, flags: c_int) -> Option<&'static CStr> {
    // SAFETY: all zeros is a valid `Dl_info`, and the name that `dladdr` gives lives as long as its library.
    let path = unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(address, &mut info);
        CStr::from_ptr(info.dli_fname.as_ref()?)
    };
    open(path, libc::RTLD_NOLOAD | flags).map(|_| path)
}
