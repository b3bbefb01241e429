//! Keeps a panic from unwinding into the program.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Gives `None` if `work` panics.
#[inline]
pub fn catch<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_then(work, || ())
}

/// The same, and calls `after_panic` first.
#[inline(always)]
pub fn catch_then<T>(work: impl FnOnce() -> T, after_panic: impl FnOnce()) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| after_panic()).ok()
}
