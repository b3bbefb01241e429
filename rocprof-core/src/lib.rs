//! Trace AMD GPU programs from safe Rust: calls of HSA, HIP and ROCTx, kernels, copies, allocations
//! and code objects.
//!
//! ```
//! use rocprof_core::{Buffer, Domains, Filter, Profiler, Record};
//!
//! # fn run_the_workload() {}
//! let profiler = Profiler::attach()?; // before the first HSA or HIP call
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
mod api;
mod attach;
mod buffer;
mod code;
mod context;
mod correlation;
mod diagnostics;
mod domain;
mod error;
mod event;
mod hip;
mod hsa;
#[doc(hidden)]
pub mod internal;
mod os;
mod record;
pub mod roctx;
mod scope;
#[cfg(feature = "symbols")]
pub mod symbols;
mod thread;

pub use agent::{Agent, AgentId, AgentKind, Properties, Topology, agents};
pub use api::{Argument, Arguments, Call, Value};
pub use attach::Profiler;
pub use buffer::{Buffer, CallbackThread};
pub use code::{CodeObject, Kernel, code_objects};
pub use context::{
    Context, ContextBuilder, ContextHandle, ContextId, ExternalIdRequest, Filter, Running, state,
};
pub use domain::{Domain, Domains, Operation};
pub use error::{Error, Result};
pub use event::{Event, Phase};
pub use hip::{HostFunctionRecord, StreamRecord};
use internal::{host, service};
pub use record::{
    AllocationRecord, CallRecord, CodeObjectRecord, CopyDirection, CopyRecord, CorrelationId,
    DispatchInfo, DispatchRecord, KernelRecord, RawRecord, Record, RecordIter, Records,
    RetirementRecord, RuntimeInitRecord, ScratchRecord,
};
pub use thread::{thread_id, timestamp};
