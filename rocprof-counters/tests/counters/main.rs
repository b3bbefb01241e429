//! The tests of `rocprof-counters`.
#![allow(unsafe_code)]

mod allocations;
mod captures;
mod catalogue;
mod device;
mod dispatch;
mod expressions;
mod installed;
mod machine;
mod physics;
mod planner;
mod rig;

use rocprof_counters::{Catalogue, Counters, Gpu};

fn builtin(architecture: &str) -> Counters {
    Catalogue::builtin().counters(&Gpu::typical(architecture).unwrap())
}
