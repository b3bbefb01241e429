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
//!
//! Without the default feature `collect`, the first part builds on any system.
#![cfg_attr(not(feature = "collect"), allow(dead_code))]

mod catalogue;
mod chips;
#[cfg(feature = "collect")]
mod collect;
mod error;
mod expression;
mod hardware;
mod id;
mod plan;
mod shape;

pub use catalogue::{Catalogue, Counter, Counters, Definition};
#[cfg(feature = "collect")]
pub use collect::*;
pub use error::{Error, Location, Result};
pub use expression::{Evaluator, Input};
pub use hardware::{Accumulation, Block, Gpu};
pub use id::CounterId;
pub use shape::{Dimension, Position, Shape};
