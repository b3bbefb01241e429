//! The end of profiling.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use rocprof_schema::Domains;

use super::fault::contain;
use super::{context, source};

static EXIT_HOOK: OnceLock<fn()> = OnceLock::new();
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

/// Ends profiling and delivers what is left. It runs at exit, and only once.
pub fn finalize() {
    if FINALIZED.swap(true, SeqCst) {
        return;
    }
    contain(|| {
        source::all().for_each(|source| source.pausing(Domains::all()));
        context::silence_all_but_endings();
        source::all().for_each(|source| source.finish());
        context::silence_all();
    });
    EXIT_HOOK.get().map(contain);
    contain(|| context::registered().for_each(|context| _ = context.stop()));
}

/// Exit handlers run in reverse, so one registered now runs before the destructors of all that has
/// been loaded so far.
pub fn finalize_before_the_runtime() {
    extern "C" fn at_exit() {
        finalize();
    }
    rocprof_os::process::at_exit(at_exit);
}
