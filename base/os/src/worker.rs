//! Starting the profiler's own threads.
#![allow(unsafe_code)]

use std::io;
use std::mem::MaybeUninit;
use std::sync::OnceLock;
use std::thread::{Builder, JoinHandle};

/// Called on the creating thread, just before and just after a thread is made.
static OBSERVERS: OnceLock<[fn(); 2]> = OnceLock::new();

/// Has `before` and `after` called around the creation of every thread of the profiler's. Only the
/// first call has an effect.
pub fn observe_threads(before: fn(), after: fn()) {
    let _ = OBSERVERS.set([before, after]);
}

/// Starts a thread of the profiler's, which takes none of the program's signals.
///
/// Do not wait for it to start while a library may be loading.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    let observers = OBSERVERS.get();
    observers.inspect(|[before, _]| before());
    let (mut all, mut previous) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: `all` is filled before it is read. The new thread inherits the mask.
    unsafe {
        libc::sigfillset(all.as_mut_ptr());
        for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL] {
            libc::sigdelset(all.as_mut_ptr(), fault);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, all.as_ptr(), previous.as_mut_ptr());
    }
    let spawned = Builder::new().name(name.to_owned()).stack_size(STACK_BYTES).spawn(work);
    // SAFETY: the call above filled `previous`.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, previous.as_ptr(), std::ptr::null_mut()) };
    observers.inspect(|[_, after]| after());
    spawned
}

/// Tools' callbacks run on these threads, and C code expects the usual stack.
const STACK_BYTES: usize = 8 << 20;
