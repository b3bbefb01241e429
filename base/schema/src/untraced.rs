//! The kinds of the C interface that can be named and configured, but give nothing.

use crate::kind::{Kind, Operations};

macro_rules! events {
    ($prefix:literal: $($name:ident)*) => {
        Operations::Events(&[$(crate::function::c_text(concat!($prefix, stringify!($name), "\0"))),*])
    };
}

#[rustfmt::skip]
pub(crate) static KINDS: &[Kind] = &[
    Kind::new(c"RCCL_API", RCCL).callback(14).buffer(14).request(13),
    Kind::new(c"OMPT", OMPT).callback(15).buffer(15).request(14),
    Kind::new(c"ROCDECODE_API", ROCDECODE).callback(18).buffer(18).with_arguments(23).request(16),
    Kind::new(c"ROCJPEG_API", ROCJPEG).callback(19).buffer(19).request(17),
    Kind::new(c"KFD_EVENT_PAGE_MIGRATE", events!("ROCPROFILER_KFD_EVENT_PAGE_MIGRATE_": PREFETCH PAGEFAULT_GPU PAGEFAULT_CPU TTM_EVICTION END)).buffer(24),
    Kind::new(c"KFD_EVENT_PAGE_FAULT", events!("ROCPROFILER_KFD_EVENT_PAGE_FAULT_":
        START START_READ_FAULT START_WRITE_FAULT END_PAGE_MIGRATED END_PAGE_UPDATED)).buffer(25),
    Kind::new(c"KFD_EVENT_QUEUE", events!("ROCPROFILER_KFD_EVENT_QUEUE_":
        EVICT_SVM EVICT_USERPTR EVICT_TTM EVICT_SUSPEND EVICT_CRIU_CHECKPOINT EVICT_CRIU_RESTORE RESTORE_RESCHEDULED RESTORE)).buffer(26),
    Kind::new(c"KFD_EVENT_UNMAP_FROM_GPU", events!("ROCPROFILER_KFD_EVENT_UNMAP_FROM_GPU_": MMU_NOTIFY MMU_NOTIFY_MIGRATE UNMAP_FROM_CPU)).buffer(27),
    Kind::new(c"KFD_EVENT_DROPPED_EVENTS", events!("ROCPROFILER_KFD_EVENT_": DROPPED_EVENTS)).buffer(28),
    Kind::new(c"KFD_PAGE_MIGRATE", events!("ROCPROFILER_KFD_PAGE_MIGRATE_": PREFETCH PAGEFAULT_GPU PAGEFAULT_CPU TTM_EVICTION)).buffer(29),
    Kind::new(c"KFD_PAGE_FAULT", events!("ROCPROFILER_KFD_PAGE_FAULT_":
        READ_FAULT_MIGRATED READ_FAULT_UPDATED WRITE_FAULT_MIGRATED WRITE_FAULT_UPDATED)).buffer(30),
    Kind::new(c"KFD_QUEUE", events!("ROCPROFILER_KFD_QUEUE_":
        EVICT_SVM EVICT_USERPTR EVICT_TTM EVICT_SUSPEND EVICT_CRIU_CHECKPOINT EVICT_CRIU_RESTORE)).buffer(31),
];

const RCCL: Operations = events!("":
    ncclAllGather ncclAllReduce ncclAllToAll ncclAllToAllv ncclBroadcast ncclGather ncclReduce
    ncclReduceScatter ncclScatter ncclSend ncclRecv ncclRedOpCreatePreMulSum ncclRedOpDestroy
    ncclGroupStart ncclGroupEnd ncclGetVersion ncclGetUniqueId ncclCommInitRank ncclCommInitAll
    ncclCommInitRankConfig ncclCommFinalize ncclCommDestroy ncclCommAbort ncclCommSplit
    ncclGetErrorString ncclGetLastError ncclCommGetAsyncError ncclCommCount ncclCommCuDevice
    ncclCommUserRank ncclMemAlloc ncclMemFree mscclLoadAlgo mscclRunAlgo mscclUnloadAlgo
    ncclCommRegister ncclCommDeregister
);

const OMPT: Operations = events!("omp_":
    thread_begin thread_end parallel_begin parallel_end task_create task_schedule implicit_task
    device_initialize device_finalize device_load sync_region_wait mutex_released dependences
    task_dependence work masked sync_region lock_init lock_destroy mutex_acquire mutex_acquired
    nest_lock flush cancel reduction dispatch target_emi target_data_op_emi target_submit_emi
    error callback_functions
);

const ROCDECODE: Operations = events!("rocDec":
    CreateVideoParser ParseVideoData DestroyVideoParser CreateDecoder DestroyDecoder
    GetDecoderCaps DecodeFrame GetDecodeStatus ReconfigureDecoder GetVideoFrame GetErrorName
    CreateBitstreamReader GetBitstreamCodecType GetBitstreamBitDepth GetBitstreamPicData
    DestroyBitstreamReader
);

const ROCJPEG: Operations = events!("rocJpeg":
    StreamCreate StreamParse StreamDestroy Create Destroy GetImageInfo Decode DecodeBatched
    GetErrorName
);
