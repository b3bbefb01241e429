//! A process whose main thread calls `pthread_exit` ends with its last thread. That must not be one of ours.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use crate::fork::{self, PerProcess};
use crate::{lock, process, wait, wait_at_most};

/// How often an idle thread looks for the program's threads, unless the main one is known to run.
const POLL: Duration = Duration::from_millis(200);

/// The generation whose main thread will tell us of its end, until it has.
static WATCHED: AtomicU64 = AtomicU64::new(0);
type Waker = Box<dyn Fn() + Send>;
static WAKERS: PerProcess<Mutex<Vec<(usize, Waker)>>> = PerProcess::new();

#[used]
#[unsafe(link_section = ".init_array")]
static AT_LOAD: extern "C" fn() = watch_main_thread;

extern "C" fn watch_main_thread() {
    extern "C" fn ends(_: *mut c_void) {
        WATCHED.store(0, SeqCst);
        lock(WAKERS.get()).iter().for_each(|(_, wake)| wake());
    }
    static KEY: OnceLock<Option<libc::pthread_key_t>> = OnceLock::new();
    if process::thread_id() != u64::from(std::process::id()) {
        return;
    }
    // SAFETY: the key is written to a local, and its value is never read.
    unsafe {
        let create = || {
            let mut key = 0;
            (libc::pthread_key_create(&mut key, Some(ends)) == 0).then_some(key)
        };
        if KEY
            .get_or_init(create)
            .is_some_and(|key| libc::pthread_setspecific(key, std::ptr::dangling()) == 0)
        {
            WATCHED.store(fork::generation(), SeqCst);
        }
    }
}

fn main_thread_runs() -> bool {
    WATCHED.load(SeqCst) == fork::generation()
}

/// Whether the process has no threads left but the profiler's.
pub fn only_ours_are_left() -> bool {
    // The name in brackets, and then the state, in which Z is a main thread that has ended.
    let is_programs = |task: std::fs::DirEntry| {
        let status = std::fs::read(task.path().join("stat")).unwrap_or_default();
        let status = String::from_utf8_lossy(&status);
        let Some((head, state)) = status.rsplit_once(") ") else { return false };
        let is_main = task.file_name().to_string_lossy() == std::process::id().to_string();
        if is_main { !state.starts_with('Z') } else { !head.contains(" (rocprof-") }
    };
    // Asking for a path that a main thread loses as it ends takes no descriptor from the program.
    !main_thread_runs()
        && std::fs::read_link("/proc/self/exe").is_err()
        && std::fs::read_dir("/proc/self/task").is_ok_and(|tasks| !tasks.flatten().any(is_programs))
}

/// How long one of our threads may sleep: for ever (`None`) if `wake` will be called when it must look
/// again. Only the first `wake` for each `key` is kept.
pub fn longest_sleep(key: usize, wake: impl Fn() + Send + 'static) -> Option<Duration> {
    let mut wakers = lock(WAKERS.get());
    if wakers.iter().all(|(known, _)| *known != key) {
        wakers.push((key, Box::new(wake)));
    }
    (!main_thread_runs()).then_some(POLL)
}

/// Sleeps until `signal` comes, or for no reason. Returns true if the thread must end, as it has been
/// idle and the program has no threads left.
pub fn idle<T: Send>(
    mutex: &'static Mutex<T>,
    signal: &'static Condvar,
    guard: MutexGuard<'static, T>,
    mut is_idle: impl FnMut(&mut T) -> bool,
) -> (MutexGuard<'static, T>, bool) {
    drop(guard);
    longest_sleep(std::ptr::from_ref(signal) as usize, move || {
        drop(lock(mutex));
        signal.notify_all();
    });
    let mut guard = lock(mutex);
    if main_thread_runs() && is_idle(&mut guard) {
        return (wait(signal, guard), false);
    }
    let (guard, timed_out) = wait_at_most(signal, guard, POLL, is_idle);
    (guard, timed_out && only_ours_are_left())
}
