//! What the tests, benchmarks and demo of rocprof-rs have in common.
//!
//! Everything here panics on failure, with the cause: its callers are tests.

mod paths;

pub use paths::{shared, skip, workspace_root};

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
