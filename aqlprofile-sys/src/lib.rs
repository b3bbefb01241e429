//! Raw types of AMD's aqlprofile, and its run-time loader.
//!
//! aqlprofile builds the packets that program a GPU's counters and thread trace. Nothing is linked:
//! [`Library::get`] finds it when it is first needed, and its fields are the functions.
//!
//! The `hsa_*` items are bindgen output, made by `cargo xtask bindgen`. The `aqlprofile_*` items are
//! the second version of the interface, whose header no runtime package installs. C enums are
//! integer newtypes, so a value from a newer library is merely unknown.

#[allow(missing_docs, non_camel_case_types, non_snake_case, non_upper_case_globals)]
#[allow(unnecessary_transmutes, unpredictable_function_pointer_comparisons, unsafe_op_in_unsafe_fn)]
#[allow(clippy::all, clippy::undocumented_unsafe_blocks)]
#[allow(unsafe_code)]
#[rustfmt::skip]
mod bindings;
#[doc(hidden)]
pub mod internal;
mod loader;
#[allow(non_camel_case_types)]
mod v2;

pub use bindings::*;
pub use loader::{Library, LoadError};
pub use v2::*;
