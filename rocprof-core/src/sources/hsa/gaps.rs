//! Why packets go untraced. Each cause is told when it first occurs, and its count at the end.
#![forbid(unsafe_code)]

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_os::warn;

pub(super) struct Gap {
    count: AtomicU64,
    /// Follows a number.
    what: &'static str,
    remedy: &'static str,
}

const fn gap(what: &'static str, remedy: &'static str) -> Gap {
    Gap { count: AtomicU64::new(0), what, remedy }
}

const USE_A_PROXY: &str = "Set ROCPROFILER_QUEUE_INTERPOSITION=0 to trace through proxy queues";

pub(super) static UNKNOWN_PACKET: Gap =
    gap("packets of unknown type were passed on untraced", "A newer profiler may know them");
pub(super) static TAKEN_EARLY: Gap = gap(
    "kernels were taken by the GPU before we saw their doorbell, and are counted as dropped",
    USE_A_PROXY,
);
pub(super) static OVERWRITTEN: Gap = gap(
    "packets had left their queue before we saw their doorbell, and are counted as dropped kernels",
    USE_A_PROXY,
);
pub(super) static UNTIMED: Gap = gap(
    "kernels left no times, as their queue takes no timestamps or their signal was used again, and are counted as dropped",
    USE_A_PROXY,
);
pub(super) static NO_PROXY: Gap = gap(
    "kernels were on a queue that takes no added packets, and are missing from counters and thread traces",
    "Build the context before the queue is made",
);

impl Gap {
    #[cold]
    pub(super) fn note(&self) {
        if self.count.fetch_add(1, Relaxed) == 0 {
            warn(format_args!("some {}. {}", self.what, self.remedy));
        }
    }
}

pub(super) fn report_totals() {
    for gap in [&UNKNOWN_PACKET, &TAKEN_EARLY, &OVERWRITTEN, &UNTIMED, &NO_PROXY] {
        if let count @ 1.. = gap.count.swap(0, Relaxed) {
            warn(format_args!("{count} {}", gap.what));
        }
    }
}
