//! Why a GPU cannot be sampled, with the remedy.

use std::{fmt, io};

use crate::{Configuration, Method, Sampling};

/// A failure to query or to sample a GPU. Each `agent` is a name such as `GPU 0 (gfx942)`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages describe the fields.
pub enum Error {
    /// The hardware, or the driver's support for it, has no PC sampling.
    #[error("{agent} has no PC sampling, which needs an MI200, MI300, MI350 or gfx120x GPU")]
    #[non_exhaustive]
    NotAvailable { agent: String },
    /// The kernel driver is older than sampling needs, or than is safe on this GPU.
    #[error(
        "the amdgpu driver has version {found} of {interface}, and sampling {agent} needs {needed}; update it"
    )]
    #[non_exhaustive]
    DriverTooOld { agent: String, interface: &'static str, found: String, needed: String },
    /// The kernel driver has no PC sampling for any GPU.
    #[error(
        "the amdgpu driver that comes with Linux has no PC sampling; to sample {agent}, install AMD's amdgpu-dkms"
    )]
    #[non_exhaustive]
    NotInDriver { agent: String },
    /// The driver could not be opened, or failed.
    #[error(
        "/dev/kfd refused PC sampling: {0}; check that amdgpu is loaded and you are in the render group"
    )]
    Driver(io::Error),
    /// A debugger or another process has the GPU.
    #[error("{agent} is being debugged, or sampled with other settings; wait for that to end")]
    #[non_exhaustive]
    Busy { agent: String },
    /// The GPU does not offer this method, unit or interval.
    #[error("{agent} cannot sample with {asked}; {}", Choices(supported))]
    #[non_exhaustive]
    Unsupported { agent: String, asked: Sampling, supported: Vec<Configuration> },
    /// The GPU offers the method, but the runtime would crash or lacks the trap handler for it.
    #[error(
        "{method} sampling on {agent} needs the runtime of ROCm 7.0 or later: older ones accept it and then crash; {}",
        Choices(supported)
    )]
    #[non_exhaustive]
    RuntimeTooOld { agent: String, method: Method, supported: Vec<Configuration> },
}

struct Choices<'a>(&'a [Configuration]);

impl fmt::Display for Choices<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let choices: Vec<_> = self.0.iter().map(Configuration::to_string).collect();
        match self.0 {
            [] => f.write_str("nothing else is offered"),
            [Configuration { method, unit, intervals, .. }]
                if intervals.start() == intervals.end() =>
            {
                let in_use = Sampling::new(*method, *unit, *intervals.start());
                write!(f, "it is being sampled already, so wait for that to end or use {in_use}")
            }
            _ => write!(f, "use {}", choices.join("; or ")),
        }
    }
}

impl From<Error> for rocprof_core::Error {
    fn from(error: Error) -> Self {
        Self::Service(Box::new(error))
    }
}
