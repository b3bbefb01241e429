//! Tests that run the `rocprof-rs` binary.

mod decode;
mod formats;
