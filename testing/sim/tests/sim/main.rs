//! The virtual GPU, under the real runtimes.
#![allow(unsafe_code)]

mod aqlprofile;
mod command_line;
mod counters;
mod doorbells;
mod faults;
mod hip;
mod kernel_log;
mod kernels;
mod processes;
mod queues;
mod sampling;
mod settings;
mod system;
mod thread_trace;

use rocprof_sim::{Device, Gpu};

/// The GPUs that the test kernels can be compiled for.
const COMPILED: [Gpu; 4] = [Gpu::Gfx90a, Gpu::Gfx942, Gpu::Gfx1100, Gpu::Gfx1201];

fn device() -> Device {
    Device::current().expect("the test runs on a virtual GPU")
}
