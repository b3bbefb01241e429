//! PC sampling for AMD GPUs: where the waves of a kernel spend their time, and why they stall.
//!
//! [`configurations`] says what a GPU offers. [`SamplePcs::sample_pcs`] adds sampling to a context,
//! whose buffer then gets a record for each [`Sample`]. A [`Profile`] adds samples up by kernel,
//! source line and instruction.
//!
//! ```no_run
//! use rocprof_core::{AgentKind, Buffer, Profiler};
//! use rocprof_pcs::{Method, Sample, SamplePcs, Sampling, Unit};
//!
//! let profiler = Profiler::attach()?;
//! let gpu = profiler.agents().iter().find(|agent| agent.kind() == AgentKind::Gpu).expect("a GPU");
//! let context = profiler
//!     .context()
//!     .buffer(Buffer::lossless(1 << 20), |records| {
//!         for sample in records.iter().filter_map(|record| Sample::from_record(&record)) {
//!             println!("dispatch {} at {:?}", sample.dispatch.dispatch_id, sample.pc);
//!         }
//!     })
//!     .sample_pcs(gpu, Sampling::new(Method::HostTrap, Unit::Time, 100))
//!     .build()?;
//! let running = context.start()?;
//! // Run the kernels.
//! running.stop()?;
//! println!("{} samples were lost", context.dropped());
//! # Ok::<(), rocprof_core::Error>(())
//! ```

mod bits;
mod config;
mod error;
mod issue;
#[doc(hidden)]
pub mod parse;
mod profile;
mod record;
mod sample;
mod service;

pub use config::{Configuration, Sampling};
pub use error::Error;
pub use issue::{Issue, MemoryCounters, Pipes};
pub use profile::{Counts, HotFunction, HotInstruction, HotLine, Profile, Report};
pub use rocprof_schema::sampling::{InstructionType, Method, StallReason, Unit};
pub use sample::{DispatchIds, HardwareId, Pc, Sample};
pub use service::{SamplePcs, configurations};
