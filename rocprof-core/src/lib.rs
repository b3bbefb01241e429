//! Trace AMD GPU programs from safe Rust: calls of HSA, HIP, RCCL and ROCTx, OpenMP's regions, kernels,
//! copies, allocations, code objects and the kernel driver's events.
//!
//! ```
//! use rocprof_core::{Buffer, Domains, Filter, Profiler, Record};
//!
//! # fn run_the_workload() {}
//! let profiler = Profiler::attach()?;
//! let context = profiler
//!     .context()
//!     .buffer(Buffer::lossless(1 << 20), |records| {
//!         for record in records {
//!             if let Record::Dispatch(dispatch) = record {
//!                 println!("{} {:?}", dispatch.kernel().name(), dispatch.duration());
//!             }
//!         }
//!     })
//!     .trace(Domains::DISPATCH | Domains::MEMORY_COPY)
//!     .filter(Filter::kernel_name(|name| name.contains("gemm")))
//!     .build()?;
//! let running = context.start()?;
//! run_the_workload();
//! running.stop()?; // every finished kernel has been delivered
//! # Ok::<(), rocprof_core::Error>(())
//! ```
//!
//! Building needs no ROCm, and neither does running: without a runtime there is nothing to trace.

mod agent;
mod attach;
mod code;
mod context;
mod engine;
#[doc(hidden)]
pub mod internal;
mod record;
pub mod roctx;
mod runtime;
mod service;
mod sources;

pub use agent::{Agent, AgentId, AgentKind, Properties, Topology, agents};
pub use attach::Profiler;
pub use code::{CodeObject, Kernel};
pub use context::{Context, ContextBuilder, Running, RunningContext, state};
pub use engine::buffer::{Buffer, CallbackThread};
pub use engine::context::{ContextHandle, ContextId, ExternalIdRequest, Filter};
pub use engine::event::{Event, Phase};
pub use engine::thread::{thread_id, timestamp};
pub use record::kinds::*;
pub use record::{
    Activity, Argument, Arguments, Call, CallRecord, CorrelationId, DispatchInfo, Offload,
    OwnedRecord, OwnedValue, RawRecord, RecordIter, Records, Value,
};
pub use rocprof_os::set_warning_hook;
pub use rocprof_schema::operation::*;
pub use rocprof_schema::{Domain, Domains, Error, Operation, Result};
#[cfg(feature = "symbols")]
#[doc(inline)]
pub use rocprof_symbols as symbols;
pub use sources::hsa::code_objects;
