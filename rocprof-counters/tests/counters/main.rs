//! The tests of `rocprof-counters`.

mod catalogue;
mod expressions;
mod planner;

use rocprof_counters::{Catalogue, Counters, Gpu};

fn builtin(architecture: &str) -> Counters {
    Catalogue::builtin().counters(&Gpu::typical(architecture).unwrap())
}
