//! `librocprofiler-sdk.so.1`: the C interface of rocprof-rs, binary compatible with AMD's rocprofiler-sdk.
//!
//! This layer converts and forwards. Rust tools use [`rocprof_core`] and the service crates directly.
//! This crate has no Rust API of its own.

mod abi;
mod absent;
mod agents;
mod boundary;
mod buffers;
mod code_printing;
mod contexts;
mod counters;
mod exit;
mod exports;
mod kinds;
mod pc_sampling;
mod register;
mod registry;
mod remote;
mod runtimes;
mod thread_trace;
mod tool;
mod tools;

/// For the library that `rocprof-rs` injects, which links this crate and runs a Rust tool of its own beside
/// the process's C tools. It is not part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::remote::{join, listen};
    pub use crate::tools::{BuiltinTool, add_builtin_tool};
}

/// A debug build keeps `malloc`, which Valgrind watches.
#[cfg(not(debug_assertions))]
#[global_allocator]
static HEAP: rocprof_os::heap::Heap = rocprof_os::heap::Heap::new();
