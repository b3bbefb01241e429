//! Raw types, constants and API tables of AMD's HSA runtime (ROCr).
//!
//! The contents are bindgen output, made by `cargo xtask bindgen`, with a layout assertion for every
//! type. C enums are integer newtypes, so a value from a newer runtime is merely unknown.
//!
//! Nothing is linked. Functions are reached through the API tables, such as [`CoreApiTable`], whose
//! fields also give each function's type to those who look it up by name.
#![no_std]

#[allow(missing_docs, non_camel_case_types, non_snake_case, non_upper_case_globals)]
#[allow(unnecessary_transmutes, unpredictable_function_pointer_comparisons, unsafe_op_in_unsafe_fn)]
#[allow(clippy::all, clippy::undocumented_unsafe_blocks)]
#[allow(unsafe_code)]
#[rustfmt::skip]
mod bindings;
#[doc(hidden)]
pub mod newer;

pub use bindings::*;
