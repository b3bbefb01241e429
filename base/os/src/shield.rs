//! Keeps what we do on a program's thread from showing: in `errno`, as a cancellation, or as a signal.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::ptr::null_mut;
use std::time::Duration;

const CANCEL_DISABLE: c_int = 1;

unsafe extern "C" {
    safe fn pthread_setcancelstate(state: c_int, before: &mut c_int) -> c_int;
}

/// While it lives the thread is not cancelled. Dropping it puts `errno` back.
///
/// Opening, reading, writing and sleeping all act on a pending cancellation, which would unwind us.
pub struct Shield {
    errno: c_int,
    cancel_state: c_int,
    mask: Option<libc::sigset_t>,
}

impl Shield {
    /// Signals still arrive.
    pub fn raise() -> Self {
        // SAFETY: each thread has an `errno`.
        let errno = unsafe { *libc::__errno_location() };
        let mut cancel_state = 0;
        pthread_setcancelstate(CANCEL_DISABLE, &mut cancel_state);
        Self { errno, cancel_state, mask: None }
    }

    /// Signals wait too, but for those of faults. It is for short work under a lock that a handler may want.
    pub fn against_signals() -> Self {
        let mut signals = set_of(&[]);
        // SAFETY: the set is a local.
        unsafe {
            libc::sigfillset(&mut signals);
            for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGSYS] {
                libc::sigdelset(&mut signals, fault);
            }
        }
        Self::blocking(&signals)
    }

    fn blocking(signals: &libc::sigset_t) -> Self {
        let mut shield = Self::raise();
        // SAFETY: both are valid sets.
        unsafe { libc::pthread_sigmask(libc::SIG_BLOCK, signals, shield.mask.insert(*signals)) };
        shield
    }
}

impl Drop for Shield {
    fn drop(&mut self) {
        // SAFETY: the mask is the one that the thread had, and each thread has an `errno`.
        unsafe {
            self.mask.map(|mask| libc::pthread_sigmask(libc::SIG_SETMASK, &mask, null_mut()));
            pthread_setcancelstate(self.cancel_state, &mut 0);
            *libc::__errno_location() = self.errno;
        }
    }
}

fn set_of(signals: &[c_int]) -> libc::sigset_t {
    let mut set = MaybeUninit::zeroed();
    // SAFETY: the set is a local, and all zeros are an empty one.
    unsafe {
        signals.iter().for_each(|signal| _ = libc::sigaddset(set.as_mut_ptr(), *signal));
        set.assume_init()
    }
}

/// Runs `write`, and takes back the signal that writing to a closed pipe or past `ulimit -f` raises.
pub fn without_write_signals<T>(write: impl FnOnce() -> std::io::Result<T>) -> std::io::Result<T> {
    let _shield = Shield::blocking(&set_of(&[libc::SIGPIPE, libc::SIGXFSZ]));
    let mut pending = set_of(&[]);
    // SAFETY: the set is a local.
    unsafe { libc::sigpending(&mut pending) };
    write().inspect_err(|error| {
        let signal = match error.raw_os_error() {
            Some(libc::EPIPE) => libc::SIGPIPE,
            Some(libc::EFBIG) => libc::SIGXFSZ,
            _ => return,
        };
        // SAFETY: the sets and the time are locals. One that was pending before is the program's.
        unsafe {
            if libc::sigismember(&pending, signal) == 0 {
                libc::sigtimedwait(&set_of(&[signal]), null_mut(), &std::mem::zeroed());
            }
        }
    })
}

/// Sleeps behind a shield.
pub fn sleep(duration: Duration) {
    let _shield = Shield::raise();
    std::thread::sleep(duration);
}
