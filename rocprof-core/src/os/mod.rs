//! The process as the operating system sees it: clock, threads and forks.

pub(crate) mod cell;
pub(crate) mod clock;
pub(crate) mod fork;
pub(crate) mod image;
pub(crate) mod intern;
pub(crate) mod kfd;
pub(crate) mod library;
pub(crate) mod revocable;
pub(crate) mod worker;

use std::fs::File;
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Locks whether or not a holder panicked: no lock here guards an invariant across a tool's code.
#[inline]
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn wait<'a, T>(signal: &Condvar, guard: MutexGuard<'a, T>) -> MutexGuard<'a, T> {
    signal.wait(guard).unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

pub(crate) fn thread_id() -> u64 {
    // SAFETY: gettid takes nothing and cannot fail.
    unsafe { libc::syscall(libc::SYS_gettid) as u64 }
}

pub(crate) fn standard_error() -> ManuallyDrop<File> {
    // SAFETY: the descriptor is only written to, and never closed.
    ManuallyDrop::new(unsafe { File::from_raw_fd(libc::STDERR_FILENO) })
}

pub(crate) fn at_exit(handler: extern "C" fn()) {
    // SAFETY: the handler is a plain function, which lives as long as this code does.
    unsafe { libc::atexit(handler) };
}
