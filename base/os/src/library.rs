//! Looking up symbols through the dynamic loader. Nothing is ever unloaded.
#![allow(unsafe_code)]

use std::error::Error;
use std::ffi::{CStr, OsStr, c_int, c_void};
use std::io;
use std::mem::ManuallyDrop;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::NonNull;

use libloading::AsSymbolName;
use libloading::os::unix;
pub use libloading::os::unix::{RTLD_GLOBAL, RTLD_LOCAL};

use crate::image::Image;

/// A place to look for symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Library(usize);

impl Library {
    /// The global scope, and that of the caller's own library.
    pub const GLOBAL: Self = Self(0);

    /// What follows the caller's own library in that scope.
    pub const NEXT: Self = Self(usize::MAX);

    /// The global scope alone.
    pub fn program() -> Self {
        Self(unix::Library::this().into_raw() as usize)
    }

    /// Loads a library, which runs its constructors. The error is in the loader's words.
    pub fn open(path: impl AsRef<Path>, flags: c_int) -> io::Result<Self> {
        // SAFETY: our callers name ROCm's libraries, ours, and those that the user has listed.
        let opened = unsafe { unix::Library::open(Some(path.as_ref()), flags | unix::RTLD_LAZY) };
        opened.map(|library| Self(library.into_raw() as usize)).map_err(explain)
    }

    /// The library of that name, if the program has loaded it. It stays loaded from now on.
    pub fn loaded(name: impl AsRef<Path>) -> Option<Self> {
        Self::open(name, libc::RTLD_NOLOAD).ok()
    }

    /// Keeps the library that holds `address` loaded, with these flags too, and gives its path.
    pub fn pin(address: *const c_void, flags: c_int) -> Option<PathBuf> {
        let (path, _) = object_at(address)?;
        Self::open(&path, libc::RTLD_NOLOAD | flags).is_ok().then_some(path)
    }

    /// The address of a symbol.
    pub fn symbol(self, name: &CStr) -> Option<NonNull<c_void>> {
        // SAFETY: any symbol can be read as an address.
        NonNull::new(unsafe { self.function(name) }?)
    }

    /// A symbol as a function.
    ///
    /// # Safety
    /// `F` must be the function pointer type of the symbol.
    pub unsafe fn function<F: Copy>(self, name: &CStr) -> Option<F> {
        // SAFETY: the contract is the same.
        unsafe { self.required(name) }.ok()
    }

    /// The same, with the loader's words if it is missing.
    ///
    /// # Safety
    /// `F` must be the function pointer type of the symbol.
    pub unsafe fn required<F: Copy>(self, name: impl AsSymbolName) -> io::Result<F> {
        // SAFETY: the handle is the loader's and is never closed, and the caller vouches for the type.
        unsafe {
            let library = ManuallyDrop::new(unix::Library::from_raw(self.0 as *mut c_void));
            library.get::<F>(name).map(|symbol| *symbol).map_err(explain)
        }
    }
}

fn explain(error: libloading::Error) -> io::Error {
    io::Error::other(error.source().unwrap_or(&error).to_string())
}

/// The file and the base address of the loaded object that holds `address`.
#[allow(clippy::not_unsafe_ptr_arg_deref, reason = "the address is not read")]
pub fn object_at(address: *const c_void) -> Option<(PathBuf, usize)> {
    // SAFETY: dladdr accepts any address; its answer is plain data and a terminated name.
    unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        (libc::dladdr(address, &mut info) != 0 && !info.dli_fname.is_null()).then(|| {
            let name = CStr::from_ptr(info.dli_fname).to_bytes();
            (OsStr::from_bytes(name).into(), info.dli_fbase as usize)
        })
    }
}

/// Whether the loader is among this thread's callers, and so probably holds its lock.
pub fn is_inside_loader() -> bool {
    Image::loaded("ld-linux").is_some_and(|loader| is_inside(&loader))
}

/// Whether `library` is among this thread's callers.
pub fn is_inside(library: &Image) -> bool {
    unsafe extern "C" {
        fn _Unwind_Backtrace(
            each: extern "C" fn(*mut c_void, *mut c_void) -> c_int,
            data: *mut c_void,
        ) -> c_int;
        fn _Unwind_GetIP(frame: *mut c_void) -> usize;
    }
    extern "C" fn note(frame: *mut c_void, callers: *mut c_void) -> c_int {
        // SAFETY: the unwinder passes one of its frames, and our list.
        unsafe { (*callers.cast::<Vec<usize>>()).push(_Unwind_GetIP(frame)) };
        0
    }
    let mut callers = Vec::<usize>::new();
    // SAFETY: the function gets the list that it expects.
    unsafe { _Unwind_Backtrace(note, (&raw mut callers).cast()) };
    callers.into_iter().any(|caller| library.has_code_at(caller))
}
