//! The kinds of activity that the `rocprof-*` crates trace, with their numbers, names and operations,
//! each declared once. It builds anywhere.
//!
//! Use these types through `rocprof-core`, which exports those that it promises to keep.
#![forbid(unsafe_code)]

mod domain;
mod error;
#[doc(hidden)]
pub mod function;
#[rustfmt::skip]
mod generated;
#[doc(hidden)]
pub mod kind;
#[doc(hidden)]
pub mod layout;
mod lookup;
pub mod operation;
#[doc(hidden)]
pub mod role;
pub mod sampling;

pub use domain::{Domain, Domains, Operation};
pub use error::{Error, Result};
#[doc(hidden)]
pub use generated::kinds;
pub use operation::*;

/// Implements `Debug` as one line of text.
#[doc(hidden)]
#[macro_export]
macro_rules! debug_as {
    ($type:ty, |$it:pat_param| $($format:tt)*) => {
        impl std::fmt::Debug for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let $it = self;
                write!(formatter, $($format)*)
            }
        }
    };
}
