//! `librocprofiler-sdk.so.1`: the C interface of rocprof-rs, binary compatible with AMD's rocprofiler-sdk 1.0.0.
//!
//! This layer converts and forwards. Rust tools use [`rocprof_core`] and the service crates directly.
//!
//! A shared library that links this crate exports the whole interface, and can stand in for ours. With
//! [`add_builtin_tool`] it runs a Rust tool of its own beside the process's C tools.

mod abi;
mod agents;
mod boundary;
mod buffers;
mod contexts;
mod counters;
mod exports;
mod kinds;
mod loader;
mod pc_sampling;
mod registry;
mod runtimes;
mod thread_trace;
mod tools;

pub use tools::{BuiltinTool, add_builtin_tool};
