//! What a fault of ours does: it turns profiling off, and leaves the program alone.

use std::collections::BTreeSet;
use std::panic::Location;
use std::sync::{Mutex, OnceLock};

use rocprof_os::{lock, warn_once};

use super::thread::Thread;

/// Runs our own code inside the program's call. A panic turns profiling off and gives `None`.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub fn contain<T>(work: impl FnOnce() -> T) -> Option<T> {
    let place = Location::caller();
    let work = move || {
        chance(place);
        work()
    };
    rocprof_os::catch_then(work, turn_off)
}

/// The same, with the thread busy. Gives `None` too if it was busy before, and `work` has not run.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn guard<T>(thread: &Thread, work: impl FnOnce() -> T) -> Option<T> {
    if !thread.enter() {
        return None;
    }
    let outcome = contain(work);
    thread.leave();
    outcome
}

/// The rest of a call whose beginning [`guard`] has run.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn guard_rest<T>(thread: &Thread, work: impl FnOnce() -> T) -> Option<T> {
    thread.resume();
    let outcome = contain(work);
    thread.leave();
    outcome
}

/// The places that have been passed, and the one at which to panic.
static DRILL: OnceLock<(Mutex<BTreeSet<String>>, String)> = OnceLock::new();

/// For tests: a debug build panics when it first comes to `place`, which is one of [`places_passed`].
pub fn panic_at(place: &str) {
    DRILL.get_or_init(|| (Mutex::default(), place.into()));
}

/// The guards and other places that we have come to since [`panic_at`], as `file:line:column`.
pub fn places_passed() -> BTreeSet<String> {
    DRILL.get().map(|(passed, _)| lock(passed).clone()).unwrap_or_default()
}

/// Where a test can have us panic.
#[inline(always)]
pub(crate) fn chance(place: &Location<'_>) {
    if cfg!(debug_assertions)
        && let Some((passed, chosen)) = DRILL.get()
    {
        let is_first = lock(passed).insert(place.to_string());
        assert!(!is_first || *chosen != place.to_string(), "an injected fault");
    }
}

#[cold]
fn turn_off() {
    warn_once!(
        "an internal fault turned profiling off; the program continues, and later activity is not recorded"
    );
    super::context::silence_all();
}
