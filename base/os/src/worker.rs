//! Starting the profiler's own threads.
#![allow(unsafe_code)]

use std::ffi::{CString, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, MutexGuard, OnceLock};
use std::time::Duration;

use crate::library::is_inside_loader;
use crate::process;
use crate::shield::Shield;

/// Tools' callbacks run on these threads, and C code expects the usual stack.
const STACK_BYTES: usize = 8 << 20;
/// How long a thread that holds the loader's lock waits for one of ours, which may need that lock.
const PATIENCE_IN_LOADER: Duration = Duration::from_millis(500);
/// How long any other waits for one that does not run.
const PATIENCE: Duration = Duration::from_secs(30);

/// Called on the creating thread, just before and just after a thread is made.
static OBSERVERS: OnceLock<[fn(); 2]> = OnceLock::new();

/// Has `before` and `after` called around the creation of every thread of the profiler's. Only the
/// first call has an effect.
pub fn observe_threads(before: fn(), after: fn()) {
    let _ = OBSERVERS.set([before, after]);
}

/// Starts a thread of the profiler's, which takes none of the program's signals. Its name must begin
/// with `rocprof-`.
///
/// It is no `std::thread`, which would not run while any library is being loaded.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    type Start = (CString, Box<dyn FnOnce() + Send>);
    extern "C" fn run(start: *mut c_void) -> *mut c_void {
        // SAFETY: it is the box leaked below.
        let (name, work) = *unsafe { Box::from_raw(start.cast::<Start>()) };
        let _ = rustix::thread::set_name(&name);
        crate::catch(work);
        std::ptr::null_mut()
    }

    let start: *mut Start = Box::into_raw(Box::new((CString::new(name)?, Box::new(work))));
    let (observers, _shield) = (OBSERVERS.get(), Shield::raise());
    observers.inspect(|[before, _]| before());
    let (mut attributes, mut thread) = (MaybeUninit::uninit(), 0);
    // SAFETY: the attributes are initialized first, and the box is the new thread's if there is one.
    let status = unsafe {
        // The new thread inherits the mask.
        let _shield = Shield::against_signals();
        let attributes = attributes.as_mut_ptr();
        libc::pthread_attr_init(attributes);
        libc::pthread_attr_setstacksize(attributes, STACK_BYTES);
        libc::pthread_attr_setdetachstate(attributes, libc::PTHREAD_CREATE_DETACHED);
        let status = libc::pthread_create(&mut thread, attributes, run, start.cast());
        libc::pthread_attr_destroy(attributes);
        if status != 0 {
            drop(Box::from_raw(start));
        }
        status
    };
    observers.inspect(|[_, after]| after());
    if status == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(status)) }
}

/// Waits for our thread with the id `worker` while `must_wait` holds. Gives up, and returns false, if that
/// seems to be blocked by the caller: by the loader's lock, or by one that a tool's callback takes.
pub fn wait_for_worker<'a, T>(
    signal: &Condvar,
    mut guard: MutexGuard<'a, T>,
    worker: &AtomicU64,
    mut must_wait: impl FnMut(&mut T) -> bool,
) -> (MutexGuard<'a, T>, bool) {
    let (mut patience, mut used) = (PATIENCE_IN_LOADER, None);
    loop {
        let timed_out;
        (guard, timed_out) = crate::wait_at_most(signal, guard, patience, &mut must_wait);
        if !timed_out {
            return (guard, true);
        }
        let now = process::thread_time(worker.load(Relaxed));
        if used.replace(now) == Some(now) {
            return (guard, false);
        }
        patience = if is_inside_loader() { PATIENCE_IN_LOADER } else { PATIENCE };
    }
}
