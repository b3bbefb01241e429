//! Hardware counters of AMD GPUs.
//!
//! A [`Catalogue`] holds definitions, and gives the [`Counters`] of one [`Gpu`]. Those can be listed,
//! searched, split into passes and evaluated with no GPU in the machine:
//!
//! ```
//! use rocprof_counters::{Catalogue, Gpu};
//!
//! let counters = Catalogue::builtin().counters(&Gpu::typical("gfx942")?);
//! let passes = counters.plan(["SQ_WAVES", "FETCH_SIZE", "WRITE_SIZE"])?;
//! assert_eq!(passes.len(), 2); // the two sizes take five events of a block that counts four
//! # Ok::<(), rocprof_counters::Error>(())
//! ```
//!
//! With a GPU, a [`CounterSet`] is collected for each kernel or for the whole device, through the
//! steps that [`Count`] adds to the core's builder:
//!
//! ```no_run
//! use rocprof_core::{AgentKind, Profiler, agents};
//! use rocprof_counters::{Catalogue, Count, CounterSet, Gpu};
//!
//! # fn run_the_workload() {}
//! let profiler = Profiler::attach()?;
//! let agent = agents().iter().find(|agent| agent.kind() == AgentKind::Gpu).ok_or("no GPU")?;
//! let counters = Catalogue::from_environment()?.counters(&Gpu::of(agent));
//! let set = CounterSet::new(agent, &counters, ["SQ_WAVES_sum", "FETCH_SIZE"])?;
//! let context = profiler
//!     .context()
//!     .count_dispatches_with(&set, |dispatch, values| {
//!         for value in values {
//!             println!("{} {} {:?}", dispatch.kernel().name(), value.counter().name(), value.value());
//!         }
//!     })
//!     .build()?;
//! let running = context.start()?;
//! run_the_workload();
//! running.stop()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![deny(unsafe_code)]

mod aql;
mod builder;
mod catalogue;
mod device;
mod dispatch;
mod error;
mod expression;
mod hardware;
mod id;
mod plan;
mod problems;
mod record;
mod set;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use builder::{Count, CountIntoBuffer};
pub use catalogue::{Catalogue, Counter, Counters, Definition};
pub use device::Sample;
pub use error::{Error, Location, Result};
pub use expression::{Evaluator, Input};
pub use hardware::{Accumulation, Block, Dimension, Gpu, Position, Shape};
pub use id::CounterId;
pub use problems::{Problem, diagnose};
pub use record::{CountedDispatch, Value};
pub use set::CounterSet;

/// Internal to the `rocprof-*` crates, and free to change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::device::DeviceCounting;
    pub use crate::dispatch::DispatchCounting;
    pub use crate::record::InstanceId;
}

/// A panic that was contained must not fail every later call.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A context may ask for counters after the program has made its queues.
#[used]
#[allow(unsafe_code, reason = "it only sets a flag")]
#[unsafe(link_section = ".init_array")]
static AT_LOAD: extern "C" fn() = rocprof_core::internal::service::expect_added_packets;
