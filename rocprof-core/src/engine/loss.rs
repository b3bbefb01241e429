//! Why operations go unrecorded. A cause is told when it first occurs, and its count at the end.

use std::cell::Cell;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_os::warn;

/// One reason for a gap.
#[derive(Debug)]
pub struct Cause {
    count: AtomicU64,
    /// What is missing, in the plural.
    pub what: &'static str,
    /// What follows that in a sentence.
    pub why: &'static str,
    /// A sentence without its full stop, or nothing.
    pub remedy: &'static str,
}

/// Nothing may be locked or allocated for this one as it happens.
pub static REENTERED: Cause = Cause::new(
    "calls",
    "were made by a signal handler that had interrupted the profiler, and are counted as dropped",
    "",
);

/// They have records, but not the whole of their text.
pub(crate) static CUT: Cause = Cause::new("strings", "were cut to 64 KiB in their records", "");

/// It is told for each time that a queue or the program ends.
pub static UNFINISHED: Cause =
    Cause::new("kernels and copies", "had not finished when their queue or the program ended", "");

impl Cause {
    pub(crate) const fn new(what: &'static str, why: &'static str, remedy: &'static str) -> Self {
        Self { count: AtomicU64::new(0), what, why, remedy }
    }

    /// Counts it, and says so the first time.
    #[cold]
    pub(crate) fn note(&'static self) -> &'static Self {
        if self.count.fetch_add(1, Relaxed) == 0 && !self.remedy.is_empty() {
            warn(format_args!("some {} {}. {}", self.what, self.why, self.remedy));
        }
        self
    }

    pub(crate) fn report_total(&self) {
        if let count @ 1.. = self.count.swap(0, Relaxed) {
            warn(format_args!("{count} {} {}", self.what, self.why));
        }
    }
}

/// Operations that a context has lost.
#[derive(Debug)]
pub struct Loss<'a> {
    /// Why.
    pub cause: &'static Cause,
    /// How many.
    pub count: u64,
    /// The word of its callback, if that has been shown the operation.
    pub user_data: Option<&'a Cell<u64>>,
}
