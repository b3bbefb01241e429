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

impl Trace {
    /// Whether `family` is the first of several words of its name.
    pub fn is_in(&self, family: &str) -> bool {
        self.name.split_once('_').is_some_and(|(first, _)| first == family)
    }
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
    hip_graph: HIP_GRAPH, Runtime, "Launches of HIP graphs, and the node of each kernel in them";
    hip_event: HIP_EVENT, System, "When GPUs pass HIP events, and end their waits for them";
    hsa_core: HSA_CORE, System, "hsa_* calls";
    hsa_amd: HSA_AMD, System, "hsa_amd_* calls";
    hsa_image: HSA_IMAGE, System, "hsa_ext_image_* calls";
    hsa_finalizer: HSA_FINALIZER, System, "hsa_ext_program_* calls";
    marker: MARKER_RANGE | MARKER_CONTROL | MARKER_NAME, Usual, "ROCTx marks and ranges";
    kernel: DISPATCH, Usual, "Kernel dispatches";
    memory_copy: MEMORY_COPY, Usual, "Memory copies";
    memory_allocation: ALLOCATION, Runtime, "Memory allocations";
    scratch_memory: SCRATCH, Runtime, "The runtime's management of scratch memory";
    rccl: RCCL | COLLECTIVE, Usual, "RCCL calls, and each collective with its size, communicator and kernels";
    rocdecode: ROCDECODE, Runtime, "rocDecode calls";
    rocjpeg: ROCJPEG, Runtime, "rocJPEG calls";
    rocshmem: ROCSHMEM, Runtime, "rocSHMEM's host calls on streams";
    hipfile: HIPFILE, Runtime, "hipFile calls";
    kfd_page_migration: KFD_MIGRATION, System, "The kernel driver's migrations of pages";
    kfd_page_mapping: KFD_FAULT | KFD_UNMAP, System, "GPUs' page faults, and pages unmapped from GPUs";
    kfd_queue: KFD_EVICTION, System, "Times for which the kernel driver kept the queues off a GPU";
    kfd_device: KFD_DEVICE, System, "Throttling, resets and memory violations";
    kfd_dropped_events: KFD_DROPPED, System, "Events that the kernel driver had no room for";
    ompt: OPENMP, System, "OpenMP's events, all or of these groups";
};

/// A group of OpenMP's operations, under rocprofv3's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "`contains` says what each has")]
pub enum OpenMpGroup {
    All,
    Thread,
    Parallel,
    Task,
    Sync,
    Mutex,
    Target,
    Device,
    Error,
}

impl OpenMpGroup {
    /// Whether it has the operation of that name.
    pub fn contains(self, operation: &str) -> bool {
        let group = match operation.trim_start_matches("omp_").split('_').next().unwrap_or_default()
        {
            "thread" => Self::Thread,
            "parallel" | "implicit" | "work" | "masked" | "dispatch" | "reduction" => {
                Self::Parallel
            }
            "task" | "dependences" => Self::Task,
            "sync" | "flush" | "cancel" => Self::Sync,
            "mutex" | "lock" | "nest" => Self::Mutex,
            "target" => Self::Target,
            "device" => Self::Device,
            "error" => Self::Error,
            _ => return false,
        };
        self == Self::All || self == group
    }
}
