//! The flags of a run. They are rocprofv3's, and an input file's keys are the same flags.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use rocprof_pcs::{Method, Unit};
use rocprof_request::Numbers;
use rocprof_request::ring::Limits;

use super::traces::Switches;
use super::values::{self, PeriodSpec};
use crate::switches::one_of;

#[derive(Args, Debug)]
#[command(args_override_self = true)]
pub(crate) struct Flags {
    /// Jobs to run: `pmc:` lines of text, or YAML or JSON with these flags as keys
    #[arg(short, long, value_name = "FILE")]
    pub(super) input: Option<PathBuf>,
    /// The folder for results; may hold %keys% [default: %cwd%]
    #[arg(short = 'd', long, value_name = "DIR", value_parser = values::pattern)]
    pub(super) output_directory: Option<String>,
    /// The start of each file's name; may hold %keys% [default: %hostname%/%pid%]
    #[arg(short = 'o', long, value_name = "PREFIX", value_parser = values::pattern)]
    pub(super) output_file: Option<String>,
    /// Also write what was collected to PREFIX_config.json
    #[arg(long)]
    pub(super) output_config: Option<bool>,
    #[command(flatten, next_help_heading = "Tracing")]
    pub(super) tracing: Tracing,
    #[command(flatten, next_help_heading = "Counters")]
    pub(super) counters: Counters,
    #[command(flatten, next_help_heading = "PC sampling")]
    pub(super) sampling: Sampling,
    #[command(flatten, next_help_heading = "Thread trace")]
    pub(super) att: ThreadTrace,
    #[command(flatten, next_help_heading = "Filters")]
    pub(super) filters: Filters,
    #[command(flatten, next_help_heading = "Running jobs")]
    pub(super) attach: Attach,
    #[command(flatten, next_help_heading = "Launching")]
    pub(super) launch: Launch,
    #[command(flatten)]
    pub(super) output: rocprof_formats::Options,
    #[command(flatten)]
    _ignored: Ignored,
    /// The program to profile, and its arguments
    #[arg(last = true, value_name = "PROGRAM", help_heading = "Arguments")]
    pub(super) program: Vec<OsString>,
}

#[derive(Args, Debug)]
pub(super) struct Tracing {
    /// Everything
    #[arg(short, long)]
    pub(super) sys_trace: Option<bool>,
    /// Calls of HIP's runtime and of ROCm's libraries, markers, kernels, graphs, copies and memory
    #[arg(short, long)]
    pub(super) runtime_trace: Option<bool>,
    /// Kokkos regions and kernels, as markers; implies --kernel-rename
    #[arg(long)]
    pub(super) kokkos_trace: Option<bool>,
    /// Also record the arguments and result of each traced call, which costs more
    #[arg(long)]
    pub(super) api_arguments: Option<bool>,
    /// Also record the host's stack at each launch, copy, wait and allocation, for `report`
    #[arg(long)]
    pub(super) backtrace: Option<bool>,
    /// All HIP calls, graphs and events (but no kernels or copies)
    #[arg(long)]
    pub(super) hip_trace: Option<bool>,
    /// All HSA calls (but no kernels or copies)
    #[arg(long)]
    pub(super) hsa_trace: Option<bool>,
    /// All events of the kernel driver
    #[arg(long)]
    pub(super) kfd_trace: Option<bool>,
    #[command(flatten)]
    pub(super) narrow: Switches,
}

impl Tracing {
    /// The switches that contain others, each after the first word of their names.
    pub(super) fn families(&self) -> [(&'static str, Option<bool>); 3] {
        [("hip", self.hip_trace), ("hsa", self.hsa_trace), ("kfd", self.kfd_trace)]
    }
}

#[derive(Args, Debug)]
pub(super) struct Counters {
    /// Counters to read for each kernel: `NAME`, `NAME[n]` or `NAME:device=N`. Each --pmc is a run of
    /// the program, or several if its counters do not fit the hardware at once
    #[arg(long, num_args = 1.., value_name = "COUNTER", value_parser = values::counters)]
    pub(super) pmc: Vec<values::CounterList>,
    /// Choose the counters for a question, and answer it
    #[arg(long, value_name = "PRESET", value_delimiter = ',', ignore_case = true)]
    pub(super) preset: Vec<rocprof_analysis::Preset>,
    /// Sets of counters that take turns within one run, such as "A,B" "C"
    #[arg(long, num_args = 1.., value_name = "GROUP", value_parser = values::counters)]
    pub(super) pmc_groups: Vec<values::CounterList>,
    /// How many dispatches each group's turn lasts [default: 1]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    pub(super) pmc_group_interval: Option<u64>,
    /// A YAML file of your own counter definitions
    #[arg(short = 'E', long, value_name = "FILE")]
    pub(super) extra_counters: Option<PathBuf>,
    /// List the counters and PC-sampling methods of this machine's GPUs
    #[arg(short = 'L', long)]
    pub(super) list_avail: Option<bool>,
}

#[derive(Args, Debug)]
pub(super) struct Sampling {
    /// What takes the samples [default: host_trap, or stochastic if the unit needs it]
    #[arg(long, value_name = "METHOD", ignore_case = true, value_parser = one_of(METHODS))]
    pub(super) pc_sampling_method: Option<Method>,
    /// What the interval counts; time is in microseconds [default: time; cycles if stochastic]
    #[arg(long, value_name = "UNIT", ignore_case = true, value_parser = one_of(UNITS))]
    pub(super) pc_sampling_unit: Option<Unit>,
    /// The distance between samples [default: 1000 microseconds, or 1048576 of the others]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    pub(super) pc_sampling_interval: Option<u64>,
}

const METHODS: &[Method] = &[Method::HostTrap, Method::Stochastic];
const UNITS: &[Unit] = &[Unit::Instructions, Unit::Cycles, Unit::Time];

#[derive(Args, Debug)]
pub(super) struct ThreadTrace {
    /// Trace the instructions of each chosen kernel (by default, its first launch)
    #[arg(long, visible_alias = "att")]
    pub(super) advanced_thread_trace: Option<bool>,
    /// The compute unit, or workgroup processor, to trace [default: 1]
    #[arg(long, value_name = "N", value_parser = values::small)]
    pub(super) att_target_cu: Option<u32>,
    /// A mask of SIMDs on gfx9; one SIMD's number on later chips
    #[arg(long, value_name = "N", value_parser = values::small)]
    pub(super) att_simd_select: Option<u32>,
    /// Bytes of trace memory, such as 0x6000000 or 96MB
    #[arg(long, value_name = "BYTES", value_parser = values::bytes)]
    pub(super) att_buffer_size: Option<u64>,
    /// A mask of shader engines [default: 0x1]
    #[arg(long, value_name = "MASK", value_parser = values::positive)]
    pub(super) att_shader_engine_mask: Option<u64>,
    /// The GPUs to trace [default: all]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = values::index)]
    pub(super) att_gpu_index: Vec<u32>,
    /// SQ counters to stream into the trace on gfx9, as NAME or NAME:SIMD_MASK
    #[arg(long, value_name = "COUNTERS", value_parser = values::streamed_counters)]
    pub(super) att_perfcounters: Vec<values::StreamedCounters>,
    /// The period of those counters, from 1 to 32; 0 turns them off
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=32))]
    pub(super) att_perfcounter_ctrl: Option<u8>,
    /// Stream the activity counters on gfx9 with this period, from 1 to 16
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=16))]
    pub(super) att_activity: Option<u8>,
    /// Trace this many dispatches, of any kernel, from each chosen launch on [default: 1]
    #[arg(long, value_name = "N", value_parser = values::integer)]
    pub(super) att_consecutive_kernels: Option<u64>,
    /// Run every kernel alone, not only the traced ones
    #[arg(long)]
    pub(super) att_serialize_all: Option<bool>,
}

#[derive(Args, Debug)]
pub(super) struct Filters {
    /// Count or thread-trace only kernels whose names match
    #[arg(long, value_name = "REGEX", value_parser = values::regex)]
    pub(super) kernel_include_regex: Option<String>,
    /// Do not count or thread-trace kernels whose names match
    #[arg(long, value_name = "REGEX", value_parser = values::regex)]
    pub(super) kernel_exclude_regex: Option<String>,
    /// Count or thread-trace only these launches of each kernel, from 1, such as "[1, 3, [8-12]]"
    #[arg(long, num_args = 1.., value_name = "RANGE")]
    pub(super) kernel_iteration_range: Vec<String>,
    /// Collect only in these periods; a REPEAT of 0 is for ever
    #[arg(short = 'P', long, num_args = 1.., value_name = "DELAY:DURATION:REPEAT")]
    pub(super) collection_period: Vec<PeriodSpec>,
    /// The unit of those periods [default: sec]
    #[arg(long, value_name = "UNIT", ignore_case = true)]
    pub(super) collection_period_unit: Option<TimeUnit>,
    /// Collect only between roctxProfilerResume(0) and roctxProfilerPause(0)
    #[arg(long)]
    pub(super) selected_regions: Option<bool>,
    /// Let those calls nest, so that only the outermost pair has an effect
    #[arg(long)]
    pub(super) selected_regions_ref_count: Option<bool>,
    /// Profile only these ranks, such as 0-3,8
    #[arg(long, value_name = "RANKS")]
    pub(super) profile_mpi_ranks: Option<Numbers>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(super) enum TimeUnit {
    Hour,
    Min,
    Sec,
    Msec,
    Usec,
    Nsec,
}

#[derive(Args, Debug)]
pub(super) struct Attach {
    /// Profile a process that is running, until Enter or Ctrl-C
    #[arg(short, long, visible_alias = "attach", value_name = "PID")]
    pub(super) pid: Option<u32>,
    /// Detach after so many milliseconds instead
    #[arg(long, value_name = "N", value_parser = values::positive)]
    pub(super) attach_duration_msec: Option<u64>,
    /// Also attach to those of its descendants that use a GPU [default: true]
    #[arg(long)]
    pub(super) attach_children: Option<bool>,
    /// Prints a line on standard output once attached.
    #[arg(long, hide = true)]
    pub(super) attach_announce: Option<bool>,
    /// Collect nothing until `rocprof-rs control PID start`
    #[arg(long)]
    pub(super) dormant: Option<bool>,
    /// Keep only the newest events: a time such as 30s, a size such as 200MB, or both
    #[arg(long, value_name = "LIMIT", value_delimiter = ',', value_parser = values::limit)]
    pub(super) keep_last: Vec<Limits>,
}

#[derive(Args, Debug)]
pub(super) struct Launch {
    #[command(flatten)]
    pub(super) target: crate::target::Target,
    /// Libraries to put first in LD_PRELOAD, such as a sanitizer's
    #[arg(long, num_args = 0.., value_name = "LIBRARY")]
    pub(super) preload: Vec<OsString>,
    /// The environment variable that holds the rank [default: that of any known launcher]
    #[arg(long, value_name = "NAME")]
    pub(super) mpi_world_rank_variable: Option<String>,
    /// The same for the number of ranks
    #[arg(long, value_name = "NAME")]
    pub(super) mpi_world_size_variable: Option<String>,
    /// Check everything and print the command, but do not run it
    #[arg(long)]
    pub(super) echo: Option<bool>,
    /// info, trace, env and config print each pass's settings; error and fatal hide warnings
    #[arg(long, value_name = "LEVEL", ignore_case = true, hide_possible_values = true)]
    pub(super) log_level: Option<LogLevel>,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, ValueEnum)]
pub(super) enum LogLevel {
    Fatal,
    Error,
    Warning,
    Info,
    Trace,
    Env,
    Config,
}

/// Flags that ask for what is always so here, or tune what does not exist.
#[derive(Args, Debug)]
struct Ignored {
    #[arg(long, hide = true)]
    pc_sampling_beta_enabled: Option<bool>,
    #[arg(long, hide = true)]
    disable_signal_handlers: Option<bool>,
    #[arg(long, hide = true)]
    attach_sync_output: Option<bool>,
    #[arg(long, hide = true)]
    process_sync: Option<bool>,
    #[arg(long, hide = true, num_args = 1..)]
    att_library_path: Vec<PathBuf>,
    #[arg(long, hide = true, value_parser = values::integer)]
    perfetto_buffer_size: Option<u64>,
    #[arg(long, hide = true, value_parser = values::integer)]
    perfetto_shmem_size_hint: Option<u64>,
    #[arg(long, hide = true, ignore_case = true, value_parser = ["discard", "ring_buffer"])]
    perfetto_buffer_fill_policy: Option<String>,
    #[arg(long, hide = true, ignore_case = true, value_parser = ["inprocess"])]
    perfetto_backend: Option<String>,
    #[arg(long, hide = true, ignore_case = true, value_parser = ["default", "hsa", "code-object"])]
    att_resource_mode: Option<String>,
    #[arg(long, hide = true, ignore_case = true, value_parser = ["application"])]
    replay_mode: Option<String>,
}
