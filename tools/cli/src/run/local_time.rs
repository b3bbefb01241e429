//! `%launch_date%` and `%launch_time%`, whose formats users give in C's notation.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::ptr::null_mut;

/// The local time, in `strftime`'s notation.
pub(crate) fn local_time(format: &str) -> String {
    let format = std::ffi::CString::new(format).unwrap_or_default();
    let mut text = [0_u8; 256];
    let mut fields = MaybeUninit::<libc::tm>::zeroed();
    // SAFETY: each pointer is to a live local of the type and size that the call expects.
    let length = unsafe {
        libc::localtime_r(&libc::time(null_mut()), fields.as_mut_ptr());
        libc::strftime(text.as_mut_ptr().cast(), text.len(), format.as_ptr(), fields.as_ptr())
    };
    String::from_utf8_lossy(&text[..length]).into_owned()
}
