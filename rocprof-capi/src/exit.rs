//! Makes the process's exit wait while a thread works for a client.

use std::sync::{Condvar, Mutex, MutexGuard, Once};
use std::time::Duration;

use rocprof_os::fork::PerProcess;
use rocprof_os::process::at_exit;
use rocprof_os::wait_at_most;
use rocprof_remote::Process;

use crate::boundary::{guard_or, lock};

/// The exiting thread may hold a lock that the answer needs.
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(10);

#[derive(Default)]
struct State {
    /// How many threads are at work for a client.
    answering: usize,
    /// Whether our exit handler was in place before any exit began.
    is_in_time: bool,
    is_exiting: bool,
}

static STATE: PerProcess<(Mutex<State>, Condvar)> = PerProcess::new();

fn state() -> MutexGuard<'static, State> {
    lock(&STATE.get().0)
}

/// Whether the exit handler of [`deferred`] has been called.
pub(crate) fn has_begun() -> bool {
    state().is_exiting
}

/// Keeps the runtimes' destructors from running meanwhile. `None` if it is too late for that: even
/// to open a library could then run its constructors again.
pub(crate) fn deferred<T>(work: impl FnOnce() -> T) -> Option<T> {
    struct Answering;
    impl Drop for Answering {
        fn drop(&mut self) {
            state().answering -= 1;
            STATE.get().1.notify_all();
        }
    }
    extern "C" fn wait() {
        guard_or((), || {
            let mut state = state();
            state.is_exiting = true;
            drop(wait_at_most(&STATE.get().1, state, PATIENCE_AT_EXIT, |it| it.answering > 0));
        });
    }
    static WATCHING: Once = Once::new();
    state().answering += 1;
    let _answering = Answering;
    WATCHING.call_once(|| at_exit(wait));
    if !state().is_in_time && Process::find(std::process::id()).is_ok_and(Process::is_exiting) {
        return None;
    }
    state().is_in_time = true;
    Some(work())
}
