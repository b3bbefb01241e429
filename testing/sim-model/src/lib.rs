//! What the parts of `rocprof-sim` agree on. Use that crate, which re-exports what is meant for users.

mod count;
pub mod counters;
mod fault;
pub mod folder;
mod gpu;
mod kernel;
pub mod launch;
pub mod pm4;
pub mod settings;
mod syntax;

pub use count::Count;
pub use fault::{Call, Fault};
pub use gpu::{Chip, Generation, Gpu};
pub use kernel::{Effect, Kernel, Rule, matches};
pub use syntax::ParseError;
