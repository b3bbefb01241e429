//! The process's descriptors, and its end.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::fs::File;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{FromRawFd, IntoRawFd};
use std::path::PathBuf;

use rustix::fs::{MemfdFlags, memfd_create};

/// The kernel's id of the calling thread.
pub fn thread_id() -> u64 {
    rustix::thread::gettid().as_raw_nonzero().get() as u64
}

/// The most bytes that a file may have before writing to it raises SIGXFSZ.
pub fn file_size_limit() -> u64 {
    rustix::process::getrlimit(rustix::process::Resource::Fsize).current.unwrap_or(u64::MAX)
}

/// Not `stderr()`: its lock may be held for ever in a forked child.
pub(crate) fn standard_error() -> ManuallyDrop<File> {
    // SAFETY: the descriptor is only written to, and never closed.
    ManuallyDrop::new(unsafe { File::from_raw_fd(libc::STDERR_FILENO) })
}

/// The path of a new file in memory that holds `bytes`. It stays open, so the path stays good.
pub fn memory_file(name: &CStr, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut file = File::from(memfd_create(name, MemfdFlags::CLOEXEC)?);
    file.write_all(bytes)?;
    Ok(format!("/proc/self/fd/{}", file.into_raw_fd()).into())
}

/// Exit handlers run in reverse, so this one runs before the destructors of all that has been loaded so far.
pub fn at_exit(handler: extern "C" fn()) {
    // SAFETY: the handler is a plain function, which lives as long as this code does.
    unsafe { libc::atexit(handler) };
}
