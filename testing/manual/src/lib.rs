//! Each page that has Rust in it is documentation here, so that `cargo test` compiles its snippets.

#[cfg(doctest)]
use {
    rocprof_analysis as _, rocprof_att as _, rocprof_core as _, rocprof_counters as _,
    rocprof_pcs as _, rocprof_recording as _, rocprof_sim as _,
};

macro_rules! pages {
    ($($name:ident $path:literal)*) => {
        /// Their paths in the checkout.
        pub const PAGES: &[&str] = &[$($path),*];
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../../", $path))]
            mod $name {}
        )*
    };
}

pages! {
    readme "README.md"
    analysis_readme "tools/analysis/README.md"
    core_readme "rocprof-core/README.md"
    counters "docs/counters.md"
    hip_and_markers "docs/hip-and-markers.md"
    pc_sampling "docs/pc-sampling.md"
    recording "docs/recording.md"
    thread_trace "docs/thread-trace.md"
    thread_trace_collection "docs/thread-trace-collection.md"
    tracing "docs/tracing.md"
    virtual_gpu "docs/virtual-gpu.md"
}
