//! Keeps a panic from unwinding into the program.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Gives `None` if `work` panics.
#[inline]
pub fn catch<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// Runs a tool's callback. If it panics the result is `None`, and the caller must not call it again.
#[inline]
pub fn tool_callback<T>(callback: impl FnOnce() -> T) -> Option<T> {
    catch(callback).or_else(|| {
        crate::warn(
            "a tool's callback panicked and will not be called again; the program continues",
        );
        None
    })
}
