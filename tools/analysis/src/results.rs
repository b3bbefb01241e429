//! What an analysis finds. `--json` prints it as it is here.
#![allow(missing_docs, reason = "most names say it all")]

use std::collections::BTreeMap;

#[doc(inline)]
pub use rocprof_formats::internal::Clock;
use serde::Serialize;

use crate::timing::Timing;

macro_rules! results {
    ($($(#[$about:meta])* pub struct $name:ident $body:tt)*) => {$(
        $(#[$about])*
        #[derive(Clone, Debug, Default, Serialize)]
        #[non_exhaustive]
        pub struct $name $body
    )*};
}

results! {
    /// Everything about one job. Lists begin with what took longest.
    pub struct Analysis {
        pub title: String,
        /// Whether a GPU was virtual, so that its times and counts are made up.
        pub is_virtual: bool,
        pub findings: Vec<Finding>,
        /// The findings that could not be looked for.
        pub unchecked: Vec<Unchecked>,
        /// Each GPU that a process used, in order.
        pub gpus: Vec<Gpu>,
        /// If there are several ranks.
        pub job: Option<Job>,
        pub collectives: Vec<Collective>,
        /// If there are several hosts.
        pub clocks: Vec<Clock>,
        pub ranges: Vec<Range>,
        pub kernels: Vec<Kernel>,
        pub copies: Vec<MemoryCopy>,
        pub calls: Vec<Call>,
        pub rooflines: Vec<Roofline>,
        /// From PC samples, and from thread traces.
        pub hotspots: Vec<Hotspots>,
        pub warnings: Vec<String>,
    }

    /// A problem.
    pub struct Finding {
        /// Such as `gpu-idle`. It stays the same from release to release.
        pub id: &'static str,
        pub title: String,
        /// An estimate of the time that mending it could save.
        pub stake_ns: u64,
        pub evidence: String,
        pub place: Place,
        pub remedy: String,
    }

    pub struct Unchecked {
        pub id: &'static str,
        /// What would give its data.
        pub needs: String,
    }

    /// Where in the program something happened, as far as that is known.
    pub struct Place {
        /// A kernel, a call or a GPU.
        pub subject: String,
        /// The ranges around it, as in `step N > forward`.
        pub range: Option<String>,
        /// The innermost `file:line` of `stack` that is the program's own.
        pub source: Option<String>,
        /// The host's stack, innermost first.
        pub stack: Vec<Frame>,
    }

    pub struct Frame {
        pub function: String,
        /// The source file or, without a line, the library.
        pub file: String,
        pub line: Option<u32>,
    }

    /// One process's use of one GPU, from its first work to its last. The four times sum to `total_ns`.
    pub struct Gpu {
        /// Such as `GPU 0`, or `GPU 0 of rank 3`.
        pub name: String,
        pub model: String,
        pub process: String,
        #[serde(flatten)]
        pub member: Member,
        pub total_ns: u64,
        pub compute_ns: u64,
        /// Of collectives, while nothing was computed.
        pub communication_ns: u64,
        /// Of copies, while there was neither of those.
        pub copy_ns: u64,
        pub idle_ns: u64,
        pub idle_by_cause_ns: BTreeMap<Cause, u64>,
        pub longest_gaps: Vec<Gap>,
        #[serde(flatten)]
        pub collective_waits: CollectiveWaits,
        #[serde(skip)]
        #[cfg_attr(not(feature = "html"), allow(dead_code))]
        pub(crate) timeline: Timeline,
    }

    /// A rank, with its host and GPU. A process that is no rank counts as rank 0.
    pub struct Member {
        pub rank: u32,
        pub host: String,
        /// Its number on that host, unless there are several.
        pub gpu: Option<u32>,
    }

    /// How long a GPU waited, and kept others waiting, in its collectives.
    /// Each communicator's first is left out, as ranks start apart.
    pub struct CollectiveWaits {
        pub collectives: u64,
        /// How often it was the last to come.
        pub last_count: u64,
        /// For how long the median of the others waited for it then.
        pub late_ns: u64,
        /// For how long it waited for the last.
        pub wait_ns: u64,
    }

    /// How the ranks differ.
    pub struct Job {
        /// How many have been read.
        pub ranks: u32,
        pub hosts: u32,
        /// The first and the last of each run of them.
        pub missing_ranks: Vec<[u32; 2]>,
        pub cut_short_ranks: Vec<u32>,
        /// `compute`, `communication`, `copy` and `idle`, across GPUs.
        pub time: Vec<AcrossRanks>,
        pub kernels: Vec<AcrossRanks>,
        /// On the host, by name wherever they lie in the tree.
        pub ranges: Vec<AcrossRanks>,
    }

    /// A total time, across the ranks that have it.
    pub struct AcrossRanks {
        pub name: String,
        pub ranks: u32,
        pub min_ns: u64,
        pub median_ns: u64,
        pub max_ns: u64,
        /// The one that is furthest from the median.
        pub outlier: Member,
    }

    /// All collectives of one kind and size, each matched across its ranks.
    pub struct Collective {
        /// Such as `AllReduce`.
        pub name: String,
        pub ranks: u32,
        pub bytes: u64,
        pub count: u64,
        /// The sum of their times on the rank where each was shortest.
        pub latency_ns: u64,
        /// The sum of every rank's waits for the last.
        pub wait_ns: u64,
        /// As rccl-tests work it out.
        pub bus_gb_per_s: f64,
    }

    /// A time in which a GPU had nothing to do.
    pub struct Gap {
        /// Since its process began.
        pub start_ns: u64,
        pub duration_ns: u64,
        pub cause: Cause,
        /// The call in which the host spent most of it, if any.
        pub call: Option<String>,
        /// The host's range and stack. Its subject is the work that came next.
        pub place: Place,
    }

    /// All ranges of one path. Numbers in their names are folded into `N`.
    pub struct Range {
        pub name: String,
        /// On the host.
        #[serde(flatten)]
        pub host: Timing,
        /// The name of the longest.
        pub slowest: String,
        /// Of all the work that was launched inside them.
        pub gpu_ns: u64,
        pub kernel_count: u64,
        /// The kernels that took longest, of those launched in no inner range.
        pub top_kernels: Vec<String>,
        pub children: Vec<Range>,
    }

    /// All launches of one kernel on one kind of GPU. Its sizes are those of the launches that took longest in all.
    pub struct Kernel {
        pub name: String,
        #[serde(flatten)]
        pub time: Timing,
        pub gpus: Vec<String>,
        /// The mean of a launch.
        pub workgroups: Option<f64>,
        pub workgroup_size: u32,
        pub vgprs: u32,
        pub lds_bytes: u32,
        pub scratch_bytes: u32,
        pub occupancy: Option<Occupancy>,
        #[serde(flatten)]
        pub metrics: Metrics,
        pub launched_from: Vec<CallSite>,
    }

    /// How many waves a kernel's registers, LDS and workgroups leave room for.
    pub struct Occupancy {
        pub percent: f64,
        pub waves_per_simd: f64,
        /// `VGPRs`, `SGPRs`, `LDS` or `workgroup size`; `None` at full occupancy.
        pub limit: Option<&'static str>,
    }

    /// What a kernel's counters say: means of its launches, or `None` if a counter is missing.
    pub struct Metrics {
        pub flops: Option<f64>,
        pub hbm_bytes: Option<f64>,
        pub l2_bytes: Option<f64>,
        pub l1_bytes: Option<f64>,
        /// FLOPs for each byte of HBM.
        pub intensity: Option<f64>,
        pub gflops: Option<f64>,
        pub rates: Vec<Rate>,
        /// The greatest share of any peak of its kind.
        pub compute_percent: Option<f64>,
        pub memory_percent: Option<f64>,
        pub verdict: Option<Verdict>,
        /// The mean share of a wave's lanes that vector instructions used.
        pub active_lanes_percent: Option<f64>,
        /// Cycles of conflict for each useful one.
        pub lds_conflicts: Option<f64>,
    }

    /// One resource's use, against its nominal peak.
    pub struct Rate {
        pub name: &'static str,
        /// Billions of operations or bytes a second; for a unit that is busy, a percentage.
        pub value: f64,
        pub percent_of_peak: Option<f64>,
    }

    /// The launches or calls that came from one stack.
    pub struct CallSite {
        pub count: u64,
        pub total_ns: u64,
        #[serde(flatten)]
        pub place: Place,
    }

    /// All copies in one direction.
    pub struct MemoryCopy {
        pub name: String,
        #[serde(flatten)]
        pub time: Timing,
        pub bytes: u64,
    }

    pub struct Call {
        pub name: String,
        #[serde(flatten)]
        pub time: Timing,
        pub called_from: Vec<CallSite>,
    }

    /// The limits of one kind of GPU.
    pub struct Roofline {
        pub model: String,
        /// Whether a benchmark gave them. If not, they are nominal.
        pub is_measured: bool,
        pub hbm_gb_per_s: f64,
        pub vector_gflops: f64,
        /// With 16-bit numbers.
        pub matrix_gflops: Option<f64>,
    }

    /// Where waves spent their time.
    pub struct Hotspots {
        /// `samples` or `cycles`.
        pub unit: &'static str,
        pub total: u64,
        /// By kind of instruction.
        pub kinds: Vec<Hotspot>,
        /// By the line of the kernel's own file, with the instructions of each.
        pub lines: Vec<Hotspot>,
        /// By the line of the innermost inlined function.
        pub inlined_lines: Vec<Hotspot>,
        pub instructions: Vec<Hotspot>,
    }

    pub struct Hotspot {
        pub name: String,
        pub weight: u64,
        /// The part in which the wave did not issue. Host-trap samples do not tell.
        pub stalled: Option<u64>,
        /// A line's text, if its file is on this machine.
        pub text: Option<String>,
        pub instructions: Vec<Hotspot>,
    }
}

/// Why a GPU was idle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// The next work had not been launched yet.
    HostWait,
    /// It had, and came within 30 µs.
    KernelWait,
    /// It had, but waited for another stream or GPU.
    Dependency,
    /// No kernel had run yet, or the runtime was loading code or making streams.
    StartUp,
    /// Calls were not traced.
    #[default]
    Unknown,
}

/// What limits a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    MemoryBound,
    ComputeBound,
    /// Neither is near its peak.
    LatencyBound,
    Balanced,
}

impl std::fmt::Display for Cause {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(match self {
            Self::HostWait => "waiting for the host",
            Self::KernelWait => "between queued kernels",
            Self::Dependency => "waiting for other work",
            Self::StartUp => "start-up",
            Self::Unknown => "cause not traced",
        })
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(match self {
            Self::MemoryBound => "memory-bound",
            Self::ComputeBound => "compute-bound",
            Self::LatencyBound => "latency-bound",
            Self::Balanced => "balanced",
        })
    }
}

/// As in `rank 5, GPU 1 on node2`.
impl std::fmt::Display for Member {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let place = rocprof_formats::internal::place_of(&self.host, self.gpu);
        f.pad(format!("rank {}, {place}", self.rank).trim_end_matches([',', ' ']))
    }
}

impl AcrossRanks {
    pub(crate) fn by_rank(&self) -> rocprof_formats::internal::Across<u32> {
        rocprof_formats::internal::Across {
            times: [self.min_ns, self.median_ns, self.max_ns],
            outlier: self.outlier.rank,
        }
    }
}

/// As in `hipMemcpy in step N > load at train.py:12`.
impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let range = self.range.as_ref().map(|range| format!("in {range}"));
        let source = self.source.as_ref().map(|source| format!("at {source}"));
        let subject = Some(rocprof_formats::internal::shorten_function(&self.subject))
            .filter(|it| !it.is_empty());
        f.pad(&Vec::from_iter([subject, range, source].into_iter().flatten()).join(" "))
    }
}

/// A GPU's use over time, for the page.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Timeline {
    pub(crate) start_ns: u64,
    pub(crate) step_ns: u64,
    /// Percentages of compute, communication and copies in each step.
    pub(crate) use_percent: [Vec<u8>; 3],
    /// The first of its process's outermost ranges: start, duration and name.
    pub(crate) ranges: Vec<(u64, u64, String)>,
}

impl Analysis {
    /// Every range, each before its children, with its depth.
    pub(crate) fn all_ranges(&self) -> Vec<(usize, &Range)> {
        let (mut all, mut next) =
            (Vec::new(), Vec::from_iter(self.ranges.iter().rev().map(|it| (0, it))));
        while let Some((depth, range)) = next.pop() {
            all.push((depth, range));
            next.extend(range.children.iter().rev().map(|child| (depth + 1, child)));
        }
        all
    }

    /// The longest gaps of all GPUs, longest first.
    pub(crate) fn longest_gaps(&self, count: usize) -> Vec<(&Gpu, &Gap)> {
        let mut gaps = Vec::from_iter(
            self.gpus.iter().flat_map(|gpu| gpu.longest_gaps.iter().map(move |gap| (gpu, gap))),
        );
        gaps.sort_by_key(|(_, gap)| std::cmp::Reverse(gap.duration_ns));
        gaps.truncate(count);
        gaps
    }

    /// The longest time for which any GPU was in use.
    pub(crate) fn span(&self) -> u64 {
        let start_up = |gpu: &Gpu| gpu.idle_by_cause_ns.get(&Cause::StartUp).copied().unwrap_or(0);
        self.gpus.iter().map(|gpu| gpu.total_ns - start_up(gpu)).max().unwrap_or(0)
    }

    pub(crate) fn kernel_time(&self) -> u64 {
        crate::timing::total(self.kernels.iter().map(|kernel| kernel.time.total_ns))
    }
}
