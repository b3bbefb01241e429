//! rocprofv3's names for kinds of record and their operations.

use rocprof_pcs::{InstructionType, StallReason};
use rocprof_recording::{ApiDomain, CopyDirection, Stochastic};

/// The clock of every time that is written.
pub(super) const CLOCK: &str = "CLOCK_BOOTTIME";

/// What statistics and CSV files are divided by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Domain {
    Kernel,
    Copy,
    Hip,
    Hsa,
    Marker,
    Allocation,
    Scratch,
    Counters,
    HostTrap,
    Stochastic,
}

impl Domain {
    pub(super) const COUNT: usize = Self::Stochastic as usize + 1;

    pub(super) fn of_api(api: ApiDomain) -> Self {
        use ApiDomain::*;
        match api {
            HsaCore | HsaAmd | HsaImage | HsaFinalizer => Self::Hsa,
            HipRuntime | HipCompiler => Self::Hip,
            MarkerControl | MarkerName => Self::Marker,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Kernel => "KERNEL_DISPATCH",
            Self::Copy => "MEMORY_COPY",
            Self::Hip => "HIP_API",
            Self::Hsa => "HSA_API",
            Self::Marker => "MARKER_API",
            Self::Allocation => "MEMORY_ALLOCATION",
            Self::Scratch => "SCRATCH_MEMORY",
            Self::Counters => "COUNTER_COLLECTION",
            Self::HostTrap => "PC_SAMPLING_HOST_TRAP",
            Self::Stochastic => "PC_SAMPLING_STOCHASTIC",
        }
    }

    /// What its files' names begin with.
    pub(super) fn stem(self) -> String {
        if self == Self::Kernel { "kernel".into() } else { self.name().to_lowercase() }
    }
}

/// The names of `rocprofiler_buffer_tracing_kind_t`, by number.
pub(super) const BUFFER_KINDS: [&str; 33] = [
    "NONE",
    "HSA_CORE_API",
    "HSA_AMD_EXT_API",
    "HSA_IMAGE_EXT_API",
    "HSA_FINALIZE_EXT_API",
    "HIP_RUNTIME_API",
    "HIP_COMPILER_API",
    "MARKER_CORE_API",
    "MARKER_CONTROL_API",
    "MARKER_NAME_API",
    "MEMORY_COPY",
    "KERNEL_DISPATCH",
    "SCRATCH_MEMORY",
    "CORRELATION_ID_RETIREMENT",
    "RCCL_API",
    "OMPT",
    "MEMORY_ALLOCATION",
    "RUNTIME_INITIALIZATION",
    "ROCDECODE_API",
    "ROCJPEG_API",
    "HIP_STREAM",
    "HIP_RUNTIME_API_EXT",
    "HIP_COMPILER_API_EXT",
    "ROCDECODE_API_EXT",
    "KFD_EVENT_PAGE_MIGRATE",
    "KFD_EVENT_PAGE_FAULT",
    "KFD_EVENT_QUEUE",
    "KFD_EVENT_UNMAP_FROM_GPU",
    "KFD_EVENT_DROPPED_EVENTS",
    "KFD_PAGE_MIGRATE",
    "KFD_PAGE_FAULT",
    "KFD_QUEUE",
    "MARKER_CORE_RANGE_API",
];

pub(super) const COPY_KIND: usize = 10;
pub(super) const DISPATCH_KIND: usize = 11;
pub(super) const SCRATCH_KIND: usize = 12;
pub(super) const ALLOCATION_KIND: usize = 16;
pub(super) const MARKER_KIND: usize = 32;

/// rocprofv3 files HIP calls under the kinds whose records carry arguments.
pub(super) fn api_kind(api: ApiDomain) -> usize {
    match api {
        ApiDomain::HipRuntime => 21,
        ApiDomain::HipCompiler => 22,
        other => other as usize,
    }
}

pub(super) const DISPATCH_OPERATIONS: [&str; 3] =
    ["KERNEL_DISPATCH_NONE", "KERNEL_DISPATCH_ENQUEUE", "KERNEL_DISPATCH_COMPLETE"];

pub(super) const MARKER_OPERATIONS: [&str; 3] =
    ["roctxMarkA", "roctxThreadRangeA", "roctxProcessRangeA"];

pub(super) const COPY_OPERATIONS: [&str; 5] = [
    "MEMORY_COPY_NONE",
    "MEMORY_COPY_HOST_TO_HOST",
    "MEMORY_COPY_HOST_TO_DEVICE",
    "MEMORY_COPY_DEVICE_TO_HOST",
    "MEMORY_COPY_DEVICE_TO_DEVICE",
];

pub(super) const ALLOCATION_OPERATIONS: [&str; 5] = [
    "MEMORY_ALLOCATION_NONE",
    "MEMORY_ALLOCATION_ALLOCATE",
    "MEMORY_ALLOCATION_VMEM_ALLOCATE",
    "MEMORY_ALLOCATION_FREE",
    "MEMORY_ALLOCATION_VMEM_FREE",
];

pub(super) const SCRATCH_OPERATIONS: [&str; 4] = [
    "SCRATCH_MEMORY_NONE",
    "SCRATCH_MEMORY_ALLOC",
    "SCRATCH_MEMORY_FREE",
    "SCRATCH_MEMORY_ASYNC_RECLAIM",
];

pub(super) fn copy_direction(direction: CopyDirection) -> &'static str {
    COPY_OPERATIONS[direction as usize]
}

pub(super) fn instruction_type(wave: &Stochastic) -> &'static str {
    let kind = InstructionType::from_raw(wave.instruction_type.into());
    kind.unwrap_or(InstructionType::Unknown).sdk_name().to_str().unwrap_or_default()
}

pub(super) fn stall_reason(wave: &Stochastic) -> &'static str {
    let reason = StallReason::from_raw(wave.stall_reason.into());
    reason.unwrap_or(StallReason::Unknown).sdk_name().to_str().unwrap_or_default()
}
