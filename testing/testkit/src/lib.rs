//! What the tests, benchmarks and demo of rocprof-rs have in common.
//!
//! Everything here panics on failure, with the cause: its callers are tests.

pub mod callgrind;
mod compile;
pub mod cost;
pub mod engines;
pub mod hsa;
pub mod job;
pub mod layer;
pub mod manual;
mod paths;
mod process;
pub mod programs;
mod recording;
mod watchdog;

pub use compile::{Build, code_object, source_file};
pub use paths::{
    SKIP_LOG_VARIABLE, abi_table, built_library, c_libraries, clang, find_rocm, python,
    python_package, rocm, rocm_release, shared, skip, target_dir, tools_dir, utility,
    workspace_root,
};
pub use process::{Process, gpu_command, on_gpu, on_virtual_gpu};
pub use recording::write_recording;
pub use rocprof_sim as sim;
pub use watchdog::{Finished, Running, run, run_within};

/// The variable that `cargo xtask test --hardware` sets.
pub const HARDWARE_VARIABLE: &str = "ROCPROF_TEST_HARDWARE";

/// Whether tests were asked to run on a physical GPU.
pub fn on_hardware() -> bool {
    std::env::var_os(HARDWARE_VARIABLE).is_some()
}

/// The variable that `cargo xtask stacks` sets, which runs the suites again on other runtimes and routes.
pub const RERUN_VARIABLE: &str = "ROCPROF_TEST_RERUN";

/// The variable that says that DuckDB and Spark have been installed, and are to be tried.
pub const ENGINES_VARIABLE: &str = "ROCPROF_TEST_ENGINES";

/// For a long test that depends on neither: whether it is skipped.
pub fn is_rerun() -> bool {
    let is_rerun = std::env::var_os(RERUN_VARIABLE).is_some();
    is_rerun.then(|| skip("it does not depend on the runtime, and has run with the usual tests"));
    is_rerun
}

/// A proptest configuration that tries the same `cases` inputs on every run and writes no files.
///
/// Use it as `#![proptest_config(rocprof_testkit::seeded!(256))]`. Setting `PROPTEST_RNG_SEED`
/// explores other inputs.
#[macro_export]
macro_rules! seeded {
    ($cases:expr) => {{
        let mut config = ::proptest::test_runner::Config::with_cases($cases);
        config.failure_persistence = None;
        if config.rng_seed == ::proptest::test_runner::RngSeed::Random {
            config.rng_seed = ::proptest::test_runner::RngSeed::Fixed(0x5eed);
        }
        config
    }};
}
