//! The interface's types, as bindgen reads them from our headers. Enums are integer newtypes.

#[allow(dead_code, unreachable_pub, non_camel_case_types, non_snake_case, non_upper_case_globals)]
#[allow(unnecessary_transmutes, unpredictable_function_pointer_comparisons, unsafe_op_in_unsafe_fn)]
#[allow(clippy::all, clippy::undocumented_unsafe_blocks)]
#[allow(unsafe_code)]
#[rustfmt::skip]
mod bindings;

pub(crate) use bindings::*;
