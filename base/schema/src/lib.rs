//! The kinds of activity that the `rocprof-*` crates trace, with their numbers, names and operations,
//! each declared once. It builds anywhere.
//!
//! Use these types through `rocprof-core`, which exports those that it promises to keep.
#![forbid(unsafe_code)]

mod domain;
mod error;
pub mod function;
#[rustfmt::skip]
mod generated;
pub mod kind;
pub mod layout;
mod lookup;
pub mod operation;
pub mod sampling;

pub use domain::{Domain, Domains, Operation};
pub use error::{Error, Result};
pub use generated::kinds;
pub use operation::*;
