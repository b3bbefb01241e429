//! Looking up symbols through the dynamic loader. Nothing is ever unloaded.

use std::ffi::{CStr, c_int, c_void};
use std::io;
use std::ptr::NonNull;

/// A place to look for symbols.
#[derive(Clone, Copy)]
pub(crate) struct Library(*mut c_void);

impl Library {
    /// The global scope.
    pub(crate) const GLOBAL: Self = Self(libc::RTLD_DEFAULT);

    pub(crate) fn open(name: &CStr, flags: c_int) -> io::Result<Self> {
        // SAFETY: the name is terminated, and the loader's message is copied before the next call.
        unsafe {
            let handle = libc::dlopen(name.as_ptr(), flags | libc::RTLD_LAZY);
            if !handle.is_null() {
                return Ok(Self(handle));
            }
            let reason = NonNull::new(libc::dlerror()).map(|text| CStr::from_ptr(text.as_ptr()));
            Err(io::Error::other(reason.unwrap_or(c"not loaded").to_string_lossy()))
        }
    }

    /// The library of that name, if the program has loaded it.
    pub(crate) fn loaded(name: &CStr) -> Option<Self> {
        Self::open(name, libc::RTLD_NOLOAD).ok()
    }

    pub(crate) fn symbol(self, name: &CStr) -> Option<NonNull<c_void>> {
        // SAFETY: the handle came from the loader and the name is terminated.
        NonNull::new(unsafe { libc::dlsym(self.0, name.as_ptr()) })
    }

    /// # Safety
    /// `F` must be the function pointer type of the symbol.
    pub(crate) unsafe fn function<F: Copy>(self, name: &CStr) -> Option<F> {
        // SAFETY: the caller vouches for the type.
        self.symbol(name).map(|address| unsafe { std::mem::transmute_copy(&address) })
    }
}

/// The file name and base address of the loaded object that holds `address`.
pub(crate) fn object_at(address: *const c_void) -> Option<(String, usize)> {
    // SAFETY: dladdr accepts any address; its answer is plain data and a terminated name.
    unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        (libc::dladdr(address, &mut info) != 0 && !info.dli_fname.is_null()).then(|| {
            (CStr::from_ptr(info.dli_fname).to_string_lossy().into_owned(), info.dli_fbase as usize)
        })
    }
}
