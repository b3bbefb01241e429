//! Why kernels and copies go untraced.
#![forbid(unsafe_code)]

use crate::engine::loss::Cause;

const USE_A_PROXY: &str = "Set ROCPROFILER_QUEUE_INTERPOSITION=0 to trace through proxy queues";

macro_rules! gaps {
    ($($name:ident: $what:literal $why:literal, $remedy:expr;)*) => {
        $(pub(super) static $name: Cause = Cause::new($what, $why, $remedy);)*

        pub(super) fn report_totals() {
            $($name.report_total();)*
        }
    };
}

gaps! {
    UNKNOWN_PACKET: "packets" "of unknown type were passed on untraced", "A newer profiler may know them";
    TAKEN_EARLY: "kernels" "were taken by the GPU before we saw their doorbell, and are counted as dropped", USE_A_PROXY;
    OVERWRITTEN: "packets" "had left their queue before we saw their doorbell, and are counted as dropped kernels", USE_A_PROXY;
    UNTIMED: "kernels" "left no times, as their queue takes no timestamps or their signal was used again, and are counted as dropped", USE_A_PROXY;
    NO_PROXY: "kernels" "were on a queue that takes no added packets, and are missing from counters and thread traces", "Start the profiler before the queue is made, or the program with ROCPROFILER_QUEUE_INTERPOSITION=0";
    AFTER_EXIT: "kernels" "were launched by exit handlers, and are missing from counters, samples and thread traces", "Launch them before main returns";
    REFUSED_KERNELS: "kernels" "passed untraced, as the runtime refused us a signal, and are counted as dropped", "";
    REFUSED_COPIES: "copies" "passed untraced, as the runtime refused to time them, and are counted as dropped", "";
    UNTIMED_COPIES: "copies" "left no times in their signal, and are counted as dropped", "";
    BATCHED_COPIES: "copies" "were made in batches, which are not traced", "";
}
