//! Telling the user what went wrong without harming the program.

use std::cell::Cell;
use std::fmt::Display;
use std::io::Write;
use std::sync::OnceLock;

type Hook = Box<dyn Fn(&str) + Send + Sync>;

static HOOK: OnceLock<Hook> = OnceLock::new();

/// Sends the profiler's warnings to `hook` in place of standard error, and returns false if the process
/// has a hook already.
///
/// It is called on any thread, perhaps inside a call of the program's, so it must not wait for the GPU
/// or start, stop or flush a context. A warning that it causes, or panics over, goes to standard error.
pub fn set_warning_hook(hook: impl Fn(&str) + Send + Sync + 'static) -> bool {
    HOOK.set(Box::new(hook)).is_ok()
}

/// Gives one line to the hook or to standard error. A closed or full stream is not the program's problem.
pub fn warn(message: impl Display) {
    thread_local!(static IN_HOOK: Cell<bool> = const { Cell::new(false) });
    #[cfg(target_os = "linux")]
    let _shield = crate::shield::Shield::raise();
    let message = message.to_string();
    if let Some(hook) = HOOK.get().filter(|_| !IN_HOOK.replace(true)) {
        let is_told = crate::catch(|| hook(&message)).is_some();
        IN_HOOK.set(false);
        if is_told {
            return;
        }
    }
    let line = format!("rocprof-rs: {message}\n");
    #[cfg(target_os = "linux")]
    let _ = crate::shield::without_write_signals(|| {
        crate::process::standard_error().write_all(line.as_bytes())
    });
    #[cfg(not(target_os = "linux"))]
    let _ = std::io::stderr().write_all(line.as_bytes());
}

/// Runs a tool's callback. If it panics the result is `None`, and the caller must not call it again.
#[inline]
pub fn tool_callback<T>(callback: impl FnOnce() -> T) -> Option<T> {
    crate::catch_then(callback, || {
        warn("a tool's callback panicked and will not be called again; the program continues");
    })
}

/// Warns the first time that this line is reached.
#[doc(hidden)]
#[macro_export]
macro_rules! warn_once {
    ($($format:tt)*) => {{
        static SAID: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
        if !SAID.swap(true, std::sync::atomic::Ordering::Relaxed) {
            $crate::warn(format_args!($($format)*));
        }
    }};
}
