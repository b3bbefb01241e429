//! What `rocprof-rs` asks of the library that it injects, and where that library leaves its answer.
//!
//! The two ship together, so nothing here is stable between releases. "The launcher" is the `rocprof-rs`
//! that started a process; `mpirun` and the like are job launchers.

#![forbid(unsafe_code)]

mod claim;
pub mod journal;
mod keys;
mod numbers;
mod orders;
mod pattern;
mod periods;
pub mod ring;
#[cfg(target_os = "linux")]
mod services;
mod traces;

use std::ffi::OsString;
use std::fmt;
use std::time::SystemTime;

pub use claim::{Claim, EARLIER_SUFFIX, RECORDING_SUFFIX, claim};
pub use keys::{Process, expand, unknown_key};
pub use numbers::Numbers;
pub use orders::{Dump, Open, Order, Queue, Recorder, SWITCH_NAME, Status};
pub use pattern::Pattern;
pub use periods::{Period, switches};
use rocprof_schema::sampling::{Method, Unit};
use serde::{Deserialize, Serialize};
#[cfg(target_os = "linux")]
pub use services::catalogue;
pub use traces::{Level, OpenMpGroup, TRACES, Trace};

/// The environment variable that carries a [`Request`], as JSON.
pub const VARIABLE: &str = "ROCPROF_RS_REQUEST";

/// Has ThreadSanitizer ignore what our libraries do.
pub const THREAD_SANITIZER_RULES: &std::ffi::CStr =
    c"called_from_lib:librocprof_inject.so\ncalled_from_lib:librocprof_sim_device.so\n";

/// Everything that the injected library needs to know.
#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    /// What to collect.
    pub collection: Collection,
    /// Where to put it.
    pub destination: Destination,
}

/// Where recordings go.
#[derive(Debug, Serialize, Deserialize)]
pub struct Destination {
    /// The folder that the launcher ran in; relative paths start there.
    pub working_directory: OsString,
    /// Folder and file prefix, with the `%keys%` that each process expands for itself.
    pub pattern: String,
    /// `%launch_date%`.
    pub launch_date: String,
    /// `%launch_time%`.
    pub launch_time: String,
    /// When the run began, by the output file system's clock. Older recordings may be moved aside.
    pub began: SystemTime,
    /// A file to which each process appends [`Claim::replaces`] as a digit, its prefix and a NUL.
    pub index: OsString,
    /// The variable that holds the rank, if it is not a known job launcher's.
    pub rank_variable: Option<String>,
    /// The same for the number of ranks.
    pub size_variable: Option<String>,
}

/// What one run of the program collects.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Collection {
    /// The names of the [`TRACES`] to take.
    pub traces: Vec<String>,
    /// What is taken of OpenMP, if that is among them.
    pub openmp_groups: Vec<OpenMpGroup>,
    /// Whether calls are recorded with their arguments and results.
    pub api_arguments: bool,
    /// Whether launches, copies, waits and allocations are recorded with their stacks.
    pub backtrace: bool,
    /// Whether kernels are named after the ROCTx range around their launch.
    pub kernel_rename: bool,
    /// Whether collection waits for `roctxProfilerResume`.
    pub selected_regions: bool,
    /// Whether only the outermost of nested pauses and resumptions has an effect.
    pub nested_regions: bool,
    /// The ranks to profile; all, if `None`.
    pub ranks: Option<Numbers>,
    /// When to collect; always, if empty.
    pub periods: Vec<Period>,
    /// Whether collection waits for `rocprof-rs control`.
    pub dormant: bool,
    /// How much is kept, if not all.
    pub keep_last: Option<ring::Limits>,
    /// Which dispatches get counters or a thread trace.
    pub kernels: KernelFilter,
    /// Hardware counters.
    pub counters: Option<Counters>,
    /// A file of further counter definitions.
    pub definitions: Option<OsString>,
    /// PC sampling.
    pub sampling: Option<Sampling>,
    /// Thread trace.
    pub thread_trace: Option<ThreadTrace>,
}

impl Collection {
    /// What its traces take.
    pub fn domains(&self) -> rocprof_schema::Domains {
        let chosen =
            TRACES.iter().filter(|trace| self.traces.iter().any(|name| name == trace.name));
        chosen.map(|trace| trace.domains).collect()
    }

    /// Whether it puts packets around kernels.
    pub fn adds_packets(&self) -> bool {
        self.counters.is_some() || self.thread_trace.is_some()
    }

    /// Whether `process` is to be profiled. One that has no rank is.
    pub fn includes(&self, process: &Process) -> bool {
        let chosen = self.ranks.as_ref().zip(process.rank());
        chosen.is_none_or(|(ranks, (rank, _))| ranks.contains(rank.into()))
    }
}

/// Chooses dispatches by their kernel's name and by how often that kernel has run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KernelFilter {
    /// A regular expression that the name must contain.
    pub include: Option<String>,
    /// A regular expression that the name must not contain.
    pub exclude: Option<String>,
    /// Which launches of each kernel, counted from 1.
    pub iterations: Option<Numbers>,
    /// The form of the name that the expressions see.
    pub names: NameForm,
}

/// How a kernel's name is spelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NameForm {
    /// As in the source, with templates and parameters.
    #[default]
    Demangled,
    /// The function's name alone.
    Truncated,
    /// As in the code object.
    Mangled,
}

/// Counters to read around each dispatch.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Counters {
    /// Sets that each fit the hardware. If there are several, they are multiplexed.
    pub groups: Vec<Vec<Counter>>,
    /// After how many dispatches the next group is read.
    pub interval: u64,
}

/// A counter or metric.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counter {
    /// `NAME` or `NAME[n]`.
    pub name: String,
    /// The index of the only GPU to read it on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device: Option<u32>,
}

impl fmt::Display for Counter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)?;
        self.device.map_or(Ok(()), |device| write!(f, ":device={device}"))
    }
}

/// How to sample program counters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sampling {
    /// What takes the samples.
    pub method: Method,
    /// What `interval` counts.
    pub unit: Unit,
    /// The distance between samples.
    pub interval: u64,
    /// Indices of the GPUs to sample.
    pub gpus: Vec<u32>,
}

/// Thread-trace parameters. Those left out keep the library's defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ThreadTrace {
    /// The compute unit, or workgroup processor, whose instructions are traced.
    pub target_cu: Option<u32>,
    /// A mask of SIMDs on gfx9; one SIMD's number on later chips.
    pub simd_select: Option<u32>,
    /// Bytes of trace memory.
    pub buffer_size: Option<u64>,
    /// A mask of shader engines.
    pub shader_engine_mask: Option<u64>,
    /// Indices of the GPUs to trace.
    pub gpus: Vec<u32>,
    /// SQ counters to stream into the trace, each with its SIMD mask.
    pub counters: Vec<(String, u8)>,
    /// The period of those counters.
    pub counter_period: Option<u8>,
    /// Whether untraced kernels also run alone.
    pub serialize_all: bool,
    /// How many dispatches on its GPU are traced after each chosen one.
    pub following: u64,
}
