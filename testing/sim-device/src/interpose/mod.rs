//! Replacements for the library functions through which a runtime reaches the driver.
#![allow(unsafe_code)]

mod buffers;
mod drm;
mod files;

use std::ffi::{c_int, c_ulong, c_void};

use crate::device::Device;
use crate::driver;

/// Calls the function that ours hides.
macro_rules! next {
    ($name:ident($($argument:expr => $type:ty),*) -> $result:ty) => {{
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
        static ADDRESS: AtomicUsize = AtomicUsize::new(0);
        if ADDRESS.load(Relaxed) == 0 {
            let name = concat!(stringify!($name), "\0");
            ADDRESS.store(libc::dlsym(libc::RTLD_NEXT, name.as_ptr().cast()) as usize, Relaxed);
        }
        match std::mem::transmute::<usize, Option<unsafe extern "C" fn($($type),*) -> $result>>(ADDRESS.load(Relaxed)) {
            Some(function) => function($($argument),*),
            None => $crate::interpose::fail(libc::ENOSYS),
        }
    }};
}
use next;

/// What a C function returns when it fails.
trait Failure {
    const VALUE: Self;
}

impl Failure for c_int {
    const VALUE: Self = -1;
}

impl Failure for *mut c_void {
    const VALUE: Self = std::ptr::null_mut();
}

fn fail<T: Failure>(errno: c_int) -> T {
    // SAFETY: the location is this thread's own.
    unsafe { *libc::__errno_location() = errno };
    T::VALUE
}

// Variadic in C, like `open`; on 64-bit Linux such arguments travel as fixed ones do.
#[unsafe(no_mangle)]
unsafe extern "C" fn ioctl(descriptor: c_int, request: c_ulong, argument: *mut c_void) -> c_int {
    if (request >> 8) as u8 == b'K'
        && let Some(device) = Device::existing().filter(|device| device.owns(descriptor))
    {
        // SAFETY: the caller passes the structure that belongs to the request.
        return unsafe { driver::ioctl(device, request as u8, argument) }.map_or_else(fail, |()| 0);
    }
    if request == drm::VERSION && Device::existing().is_some_and(|device| device.owns(descriptor)) {
        // SAFETY: as above.
        return unsafe { drm::describe_driver(argument.cast()) };
    }
    // SAFETY: the arguments are the caller's.
    unsafe {
        next!(ioctl(descriptor => c_int, request => c_ulong, argument => *mut c_void) -> c_int)
    }
}
