//! `librocprofiler-sdk.so.1`: the C interface of rocprof-rs, binary compatible with AMD's rocprofiler-sdk 1.0.0.
//!
//! This layer converts and forwards. Rust tools use [`rocprof_core`] and the service crates directly.

#![allow(dead_code)]

mod abi;
mod boundary;
mod counters;
mod exports;
mod pc_sampling;
mod thread_trace;
