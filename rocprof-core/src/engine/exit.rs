//! The end of profiling.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Condvar, Mutex, OnceLock};
use std::time::Duration;

use rocprof_os::shield::Shield;
use rocprof_os::{leak, lock, wait_at_most, warn, worker};
use rocprof_schema::Domains;

use super::fault::contain;
use super::loss::{CUT, Cause, REENTERED};
use super::{context, source, thread};

/// More than the time that running kernels are given.
const PATIENCE_FOR_SOURCES: Duration = Duration::from_secs(3);
const PATIENCE_FOR_TOOLS: Duration = Duration::from_secs(10);

static EXIT_HOOK: OnceLock<fn()> = OnceLock::new();
static MAY_GO_ON: OnceLock<fn() -> bool> = OnceLock::new();
static POSTPONED: AtomicBool = AtomicBool::new(false);
static FINALIZED: AtomicBool = AtomicBool::new(false);

/// Has `hook` called during finalization: after all work in flight has been reported, and while
/// stopping and flushing still work. Only the first call has an effect.
pub fn on_finalize(hook: fn()) {
    let _ = EXIT_HOOK.set(hook);
}

/// Whether finalization has begun.
pub fn is_finalizing() -> bool {
    FINALIZED.load(SeqCst)
}

/// Has tracing go on through the exit handlers that follow ours, until [`finalize_now`], if `may_go_on`
/// then says so. Services end with ours all the same, since their libraries do.
pub fn postpone_finalization(may_go_on: fn() -> bool) {
    let _ = MAY_GO_ON.set(may_go_on);
}

/// Whether services have been ended, while tracing goes on.
pub(crate) fn is_postponed() -> bool {
    POSTPONED.load(SeqCst)
}

/// Ends profiling and delivers what is left. It runs at exit, and only once.
pub fn finalize() {
    let _shield = Shield::raise();
    if is_finalizing() || is_postponed() {
        return;
    }
    let may_go_on = !thread::current().is_busy() && MAY_GO_ON.get().is_some_and(|ask| ask());
    if may_go_on
        && contain(|| thread::occupy(|| source::all().all(|source| source.settle()))) == Some(true)
    {
        POSTPONED.store(true, SeqCst);
        let components = context::registered().flat_map(|context| context.components());
        contain(|| components.for_each(|component| component.wind_down()));
    } else {
        finalize_now();
    }
}

/// Gives the kernels and copies in flight a little time to finish.
pub fn settle() {
    contain(|| thread::occupy(|| source::all().for_each(|source| _ = source.settle())));
}

/// Ends profiling at once, whether or not it could be postponed.
pub fn finalize_now() {
    let _shield = Shield::raise();
    if FINALIZED.swap(true, SeqCst) {
        return;
    }
    // After a postponement the runtimes' own destructors may have run.
    let sources_are_ended = run(PATIENCE_FOR_SOURCES, || {
        thread::occupy(|| {
            if is_postponed() {
                source::all().for_each(|source| _ = source.settle());
            } else {
                source::all().for_each(|source| source.pausing(Domains::all()));
                context::silence_all_but_endings();
                source::all().for_each(|source| source.finish());
            }
            source::all().for_each(|source| source.conclude());
        });
    });
    context::silence_all();
    if !sources_are_ended {
        source::give_up();
        warn(
            "a signal's handler called exit in the middle of a launch; the last kernels and copies may be missing",
        );
    }
    let tools_are_ended = run(PATIENCE_FOR_TOOLS, || {
        [&REENTERED, &CUT].into_iter().for_each(Cause::report_total);
        EXIT_HOOK.get().map(contain);
        context::registered().for_each(|context| _ = context.stop());
    });
    if !tools_are_ended {
        warn(
            "a signal's handler called exit while the profiler held a lock; tools' output may be missing",
        );
    }
}

/// Runs `work`, and tells whether it has ended. If a signal's handler has interrupted us, this thread
/// may hold any of our locks for good, so another tries, and is waited for no longer than `patience`.
fn run(patience: Duration, work: fn()) -> bool {
    if !thread::current().is_busy() {
        contain(work);
        return true;
    }
    let done = leak((Mutex::new(false), Condvar::new()));
    let helper = move || {
        contain(work);
        *lock(&done.0) = true;
        done.1.notify_one();
    };
    worker::spawn("rocprof-exit", helper).is_ok()
        && !wait_at_most(&done.1, lock(&done.0), patience, |is_done| !*is_done).1
}

/// Exit handlers run in reverse, so one registered now runs before the destructors of all that has
/// been loaded so far.
pub fn finalize_before_the_runtime() {
    extern "C" fn at_exit() {
        finalize();
    }
    rocprof_os::process::at_exit(at_exit);
}
