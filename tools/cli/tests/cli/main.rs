//! Tests that run the `rocprof-rs` binary.

mod counters;
mod decode;
mod doctor;
mod formats;
mod live;
mod manual;
mod ranks;
mod released;
mod report;
mod run;
mod self_test;
mod session;
