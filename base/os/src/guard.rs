//! Keeps a panic from unwinding into the program.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Gives `None` if `work` panics.
#[inline]
pub fn catch<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}
