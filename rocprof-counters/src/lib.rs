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
#![deny(unsafe_code)]
#![expect(dead_code, unused_imports)]

mod catalogue;
mod error;
mod expression;
mod hardware;
mod plan;

pub use catalogue::{Catalogue, Counter, Counters, Definition};
pub use error::{Error, Location, Result};
pub use expression::{Evaluator, Input};
pub use hardware::{Accumulation, Block, Dimension, Gpu, Position, Shape};
