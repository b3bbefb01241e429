//! The kinds of callbacks, buffered records and id requests: their names, and what the core calls them.

use std::ffi::CStr;

use rocprof_core::Domain::{self, *};

use crate::abi::*;
use crate::boundary::{Result, c_text};

use Source::{Nothing, Traced, Untraced, WithArguments};

pub(crate) struct Kind {
    pub(crate) name: &'static CStr,
    pub(crate) source: Source,
}

#[derive(Clone, Copy)]
pub(crate) enum Source {
    /// The kind `NONE`.
    Nothing,
    Traced(Domain),
    /// The `_EXT` records of a domain.
    WithArguments(Domain),
    /// It can be named and configured, but gives nothing. These are its operations.
    Untraced(&'static [&'static CStr]),
}

/// The kinds of one service, by number.
pub(crate) struct Kinds(&'static [Kind]);

impl Kinds {
    pub(crate) fn get(&self, number: u32) -> Result<&'static Kind> {
        self.0.get(number as usize).ok_or(ROCPROFILER_STATUS_ERROR_KIND_NOT_FOUND)
    }

    pub(crate) fn numbers(&self) -> std::ops::Range<u32> {
        0..self.0.len() as u32
    }

    pub(crate) fn number_of(&self, domain: Domain) -> Option<u32> {
        self.0.iter().position(|kind| kind.domain() == Some(domain)).map(|number| number as u32)
    }
}

impl Kind {
    pub(crate) fn domain(&self) -> Option<Domain> {
        match self.source {
            Traced(domain) | WithArguments(domain) => Some(domain),
            Nothing | Untraced(_) => None,
        }
    }

    pub(crate) fn operation_count(&self) -> Result<usize> {
        match self.source {
            Nothing => Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT),
            Traced(Retirement) => Err(ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED),
            Traced(domain) | WithArguments(domain) => Ok(domain.operations().len()),
            Untraced(names) => Ok(names.len()),
        }
    }

    pub(crate) fn operation_name(
        &self,
        number: rocprofiler_tracing_operation_t,
    ) -> Result<&'static CStr> {
        self.operation_count()?;
        let name = match self.source {
            Untraced(names) => names.get(number as usize).copied(),
            _ => self
                .domain()
                .and_then(|domain| domain.operation_at(number as u32).ok())
                .map(|operation| operation.c_name()),
        };
        name.ok_or(ROCPROFILER_STATUS_ERROR_OPERATION_NOT_FOUND)
    }
}

macro_rules! kinds {
    ($($name:ident $source:expr),* $(,)?) => {
        Kinds(&[$(Kind { name: c_text!(stringify!($name)), source: $source }),*])
    };
}

macro_rules! untraced {
    ($prefix:literal: $($operation:ident)*) => {
        Untraced(&[$(c_text!($prefix, stringify!($operation))),*])
    };
}

pub(crate) static CALLBACK: Kinds = kinds! {
    NONE Nothing,
    HSA_CORE_API Traced(HsaCore),
    HSA_AMD_EXT_API Traced(HsaAmd),
    HSA_IMAGE_EXT_API Traced(HsaImage),
    HSA_FINALIZE_EXT_API Traced(HsaFinalizer),
    HIP_RUNTIME_API Traced(HipRuntime),
    HIP_COMPILER_API Traced(HipCompiler),
    MARKER_CORE_API Traced(Marker),
    MARKER_CONTROL_API Traced(MarkerControl),
    MARKER_NAME_API Traced(MarkerName),
    CODE_OBJECT Traced(CodeObject),
    SCRATCH_MEMORY Traced(Scratch),
    KERNEL_DISPATCH Traced(Dispatch),
    MEMORY_COPY Traced(MemoryCopy),
    RCCL_API RCCL,
    OMPT OMPT,
    MEMORY_ALLOCATION Traced(Allocation),
    RUNTIME_INITIALIZATION Traced(RuntimeInit),
    ROCDECODE_API ROCDECODE,
    ROCJPEG_API ROCJPEG,
    HIP_STREAM Traced(HipStream),
    MARKER_CORE_RANGE_API Traced(MarkerRange),
};

pub(crate) static BUFFER: Kinds = kinds! {
    NONE Nothing,
    HSA_CORE_API Traced(HsaCore),
    HSA_AMD_EXT_API Traced(HsaAmd),
    HSA_IMAGE_EXT_API Traced(HsaImage),
    HSA_FINALIZE_EXT_API Traced(HsaFinalizer),
    HIP_RUNTIME_API Traced(HipRuntime),
    HIP_COMPILER_API Traced(HipCompiler),
    MARKER_CORE_API Traced(Marker),
    MARKER_CONTROL_API Traced(MarkerControl),
    MARKER_NAME_API Traced(MarkerName),
    MEMORY_COPY Traced(MemoryCopy),
    KERNEL_DISPATCH Traced(Dispatch),
    SCRATCH_MEMORY Traced(Scratch),
    CORRELATION_ID_RETIREMENT Traced(Retirement),
    RCCL_API RCCL,
    OMPT OMPT,
    MEMORY_ALLOCATION Traced(Allocation),
    RUNTIME_INITIALIZATION Traced(RuntimeInit),
    ROCDECODE_API ROCDECODE,
    ROCJPEG_API ROCJPEG,
    HIP_STREAM Traced(HipStream),
    HIP_RUNTIME_API_EXT WithArguments(HipRuntime),
    HIP_COMPILER_API_EXT WithArguments(HipCompiler),
    ROCDECODE_API_EXT ROCDECODE,
    KFD_EVENT_PAGE_MIGRATE untraced!("ROCPROFILER_KFD_EVENT_PAGE_MIGRATE_": PREFETCH PAGEFAULT_GPU PAGEFAULT_CPU TTM_EVICTION END),
    KFD_EVENT_PAGE_FAULT untraced!("ROCPROFILER_KFD_EVENT_PAGE_FAULT_":
        START START_READ_FAULT START_WRITE_FAULT END_PAGE_MIGRATED END_PAGE_UPDATED),
    KFD_EVENT_QUEUE untraced!("ROCPROFILER_KFD_EVENT_QUEUE_":
        EVICT_SVM EVICT_USERPTR EVICT_TTM EVICT_SUSPEND EVICT_CRIU_CHECKPOINT EVICT_CRIU_RESTORE RESTORE_RESCHEDULED RESTORE),
    KFD_EVENT_UNMAP_FROM_GPU untraced!("ROCPROFILER_KFD_EVENT_UNMAP_FROM_GPU_": MMU_NOTIFY MMU_NOTIFY_MIGRATE UNMAP_FROM_CPU),
    KFD_EVENT_DROPPED_EVENTS untraced!("ROCPROFILER_KFD_EVENT_": DROPPED_EVENTS),
    KFD_PAGE_MIGRATE untraced!("ROCPROFILER_KFD_PAGE_MIGRATE_": PREFETCH PAGEFAULT_GPU PAGEFAULT_CPU TTM_EVICTION),
    KFD_PAGE_FAULT untraced!("ROCPROFILER_KFD_PAGE_FAULT_":
        READ_FAULT_MIGRATED READ_FAULT_UPDATED WRITE_FAULT_MIGRATED WRITE_FAULT_UPDATED),
    KFD_QUEUE untraced!("ROCPROFILER_KFD_QUEUE_":
        EVICT_SVM EVICT_USERPTR EVICT_TTM EVICT_SUSPEND EVICT_CRIU_CHECKPOINT EVICT_CRIU_RESTORE),
    MARKER_CORE_RANGE_API Traced(MarkerRange),
};

pub(crate) static REQUEST: Kinds = kinds! {
    NONE Nothing,
    HSA_CORE_API Traced(HsaCore),
    HSA_AMD_EXT_API Traced(HsaAmd),
    HSA_IMAGE_EXT_API Traced(HsaImage),
    HSA_FINALIZE_EXT_API Traced(HsaFinalizer),
    HIP_RUNTIME_API Traced(HipRuntime),
    HIP_COMPILER_API Traced(HipCompiler),
    MARKER_CORE_API Traced(Marker),
    MARKER_CONTROL_API Traced(MarkerControl),
    MARKER_NAME_API Traced(MarkerName),
    MEMORY_COPY Traced(MemoryCopy),
    KERNEL_DISPATCH Traced(Dispatch),
    SCRATCH_MEMORY Traced(Scratch),
    RCCL_API RCCL,
    OMPT OMPT,
    MEMORY_ALLOCATION Traced(Allocation),
    ROCDECODE_API ROCDECODE,
    ROCJPEG_API ROCJPEG,
    MARKER_CORE_RANGE_API Traced(MarkerRange),
};

const RCCL: Source = untraced!("":
    ncclAllGather ncclAllReduce ncclAllToAll ncclAllToAllv ncclBroadcast ncclGather ncclReduce
    ncclReduceScatter ncclScatter ncclSend ncclRecv ncclRedOpCreatePreMulSum ncclRedOpDestroy
    ncclGroupStart ncclGroupEnd ncclGetVersion ncclGetUniqueId ncclCommInitRank ncclCommInitAll
    ncclCommInitRankConfig ncclCommFinalize ncclCommDestroy ncclCommAbort ncclCommSplit
    ncclGetErrorString ncclGetLastError ncclCommGetAsyncError ncclCommCount ncclCommCuDevice
    ncclCommUserRank ncclMemAlloc ncclMemFree mscclLoadAlgo mscclRunAlgo mscclUnloadAlgo
    ncclCommRegister ncclCommDeregister
);

const OMPT: Source = untraced!("omp_":
    thread_begin thread_end parallel_begin parallel_end task_create task_schedule implicit_task
    device_initialize device_finalize device_load sync_region_wait mutex_released dependences
    task_dependence work masked sync_region lock_init lock_destroy mutex_acquire mutex_acquired
    nest_lock flush cancel reduction dispatch target_emi target_data_op_emi target_submit_emi
    error callback_functions
);

const ROCDECODE: Source = untraced!("rocDec":
    CreateVideoParser ParseVideoData DestroyVideoParser CreateDecoder DestroyDecoder
    GetDecoderCaps DecodeFrame GetDecodeStatus ReconfigureDecoder GetVideoFrame GetErrorName
    CreateBitstreamReader GetBitstreamCodecType GetBitstreamBitDepth GetBitstreamPicData
    DestroyBitstreamReader
);

const ROCJPEG: Source = untraced!("rocJpeg":
    StreamCreate StreamParse StreamDestroy Create Destroy GetImageInfo Decode DecodeBatched
    GetErrorName
);
