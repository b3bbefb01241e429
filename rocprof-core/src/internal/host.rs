//! For a library that embeds the core and is itself what the runtimes find, as the C interface is.

#[cfg(target_arch = "x86_64")]
pub use crate::attach::library_loading;
pub use crate::attach::{
    accept_tables, catch_up, embed, is_pose, other_owner, pose_as_tool, watch_for_tables,
};
pub use crate::engine::api::{
    CallLog, KernelLog, LogPlace, PlainCall, PlainLaunch, clear_log_place,
};
pub use crate::engine::event::hip_result;
pub use crate::engine::exit::{
    finalize, finalize_before_the_runtime, finalize_now, is_finalizing, on_finalize,
    postpone_finalization, settle,
};
pub use crate::engine::fault::{panic_at, places_passed};
pub use crate::engine::loss::{Cause, Loss, REENTERED, UNFINISHED};
pub use crate::record::{headers, view_call};
pub use crate::sources::hip::stream_id;
pub use crate::sources::hsa::{
    QueueStatus, contexts_precede_queues, expect_later_contexts, is_rocm_10_or_later, queues,
};
pub use crate::sources::openmp::{stage as openmp_stage, start_tool as start_openmp_tool};
pub use crate::sources::tables::Registrar;
