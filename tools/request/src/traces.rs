//! What can be traced, each with a flag `--NAME-trace`.

use rocprof_schema::Domains;

/// The widest choice that takes a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// A run with no flags, and both of the others.
    Usual,
    /// `--runtime-trace`, and the next.
    Runtime,
    /// `--sys-trace`.
    System,
}

/// One kind of trace.
#[derive(Debug)]
pub struct Trace {
    /// With underscores. If its first word has a flag too, as `--hip-trace`, that one contains it.
    pub name: &'static str,
    /// What it records.
    pub domains: Domains,
    /// Which wide choices take it.
    pub level: Level,
    /// Its line in `--help`.
    pub help: &'static str,
}

macro_rules! traces {
    ($($name:ident: $($domain:ident)|+, $level:ident, $help:literal;)*) => {
        &[$(Trace {
            name: stringify!($name),
            domains: Domains::empty()$(.union(Domains::$domain))+,
            level: Level::$level,
            help: $help,
        }),*]
    };
}

/// Every kind.
pub const TRACES: &[Trace] = traces! {
    hip_runtime: HIP_RUNTIME, Usual, "hip* calls";
    hip_compiler: HIP_COMPILER, System, "__hip* calls, which the compiler generates";
    hsa_core: HSA_CORE, System, "hsa_* calls";
    hsa_amd: HSA_AMD, System, "hsa_amd_* calls";
    hsa_image: HSA_IMAGE, System, "hsa_ext_image_* calls";
    hsa_finalizer: HSA_FINALIZER, System, "hsa_ext_program_* calls";
    marker: MARKER_RANGE | MARKER_CONTROL | MARKER_NAME, Usual, "ROCTx marks and ranges";
    kernel: DISPATCH, Usual, "Kernel dispatches";
    memory_copy: MEMORY_COPY, Usual, "Memory copies";
    memory_allocation: ALLOCATION, Runtime, "Memory allocations";
    scratch_memory: SCRATCH, Runtime, "The runtime's management of scratch memory";
};
