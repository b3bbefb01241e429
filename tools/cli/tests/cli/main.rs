//! Tests that run the `rocprof-rs` binary.

mod counters;
mod decode;
mod doctor;
mod formats;
mod run;
mod session;
