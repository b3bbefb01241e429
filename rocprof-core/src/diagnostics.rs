//! Telling the user what went wrong without harming the program.

use std::fmt::Display;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Writes one line to standard error. A closed or full stream is not the program's problem.
pub fn warn(message: impl Display) {
    let line = format!("rocprof-rs: {message}\n");
    // Not `stderr()`: its lock may be held for ever in a forked child.
    let _ = crate::os::standard_error().write_all(line.as_bytes());
}

/// Warns the first time that this line is reached.
macro_rules! warn_once {
    ($($format:tt)*) => {{
        static SAID: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
        if !SAID.swap(true, std::sync::atomic::Ordering::Relaxed) {
            $crate::diagnostics::warn(format_args!($($format)*));
        }
    }};
}
pub(crate) use warn_once;

/// Runs our own code inside the program's call. A panic turns profiling off and gives `None`.
#[inline]
pub(crate) fn contain<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| turn_off()).ok()
}

#[cold]
fn turn_off() {
    warn_once!(
        "an internal fault turned profiling off; the program continues, and later activity is not recorded"
    );
    crate::context::silence_all();
}

/// Runs a tool's callback. If it panics the result is `None`, and the caller must not call it again.
#[inline]
pub fn tool_callback<T>(callback: impl FnOnce() -> T) -> Option<T> {
    let report =
        |_| warn("a tool's callback panicked and will not be called again; the program continues");
    catch_unwind(AssertUnwindSafe(callback)).map_err(report).ok()
}
