//! What interception costs on the real runtime, in instructions and in time.
//!
//! One C workload runs alone and under each kind of tool, in a process of its own. A run whose tool
//! did not get every record is an error, not a result.

mod rows;
mod run;
pub mod samples;

pub use rocprof_testkit::callgrind::{Instructions, Threads, instructions_of};
pub use rows::{COMMAND_LINE_ROWS, ROWS, Row};
pub use run::{Bench, Case, Report, Tool};

/// The `rocprof-rs` that `cargo xtask dist` has laid out.
pub fn command_line() -> std::path::PathBuf {
    rocprof_testkit::target_dir().join("dist/bin/rocprof-rs")
}
