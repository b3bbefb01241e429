//! What a fault of ours does: it turns profiling off, and leaves the program alone.

use rocprof_os::warn_once;

/// Runs our own code inside the program's call. A panic turns profiling off and gives `None`.
#[inline(always)]
pub fn contain<T>(work: impl FnOnce() -> T) -> Option<T> {
    rocprof_os::catch_then(work, turn_off)
}

#[cold]
fn turn_off() {
    warn_once!(
        "an internal fault turned profiling off; the program continues, and later activity is not recorded"
    );
    super::context::silence_all();
}
