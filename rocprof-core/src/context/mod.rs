//! Contexts as a Rust tool builds and holds them.

mod builder;
mod owner;

pub use builder::{Configure, ContextBuilder, state};
pub use owner::{Context, Running, RunningContext};
