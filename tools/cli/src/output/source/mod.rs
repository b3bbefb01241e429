//! One recording: all that is known of it but its events, and a way to read those again.

mod survey;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rocprof_core::symbols::demangle;
use rocprof_recording::{
    Activity, Agent, ApiCall, ApiDomain, CodeObject, Counter, Dispatch, DispatchCounters, Ending,
    Kernel, LabelTarget, Process, Record, ThreadTrace,
};
use rocprof_request::truncate_name;
use serde_json::{Value, json};

use super::names::{self, Domain};
use super::options::{AgentIndex, Options};
use super::samples::Sites;
use super::statistics::Statistics;

/// Smaller recordings are read too quickly for a progress bar to help.
const PROGRESS_BYTES: u64 = 8 << 20;

/// Every kernel, function and counter that an event names is here: one whose definition was cut
/// off has a stand-in.
#[derive(Default)]
pub(super) struct Source {
    pub(super) path: PathBuf,
    options: Options,
    /// Later passes stop here, so they agree even if the process is still writing.
    length: u64,
    pub(super) process: Process,
    /// `None` if the process ended in good order.
    pub(super) cut: Option<Ending>,
    /// What is added to its times to put them on the job's clock.
    pub(super) shift: u64,
    last_time: u64,

    pub(super) agents: BTreeMap<u64, Agent>,
    agent_names: HashMap<u64, String>,
    pub(super) code_objects: BTreeMap<u64, CodeObject>,
    pub(super) kernels: BTreeMap<u64, NamedKernel>,
    pub(super) operations: BTreeMap<(ApiDomain, u16), String>,
    /// By agent and id.
    pub(super) counters: BTreeMap<(u64, u64), Counter>,
    labels: HashMap<(LabelTarget, u64), String>,
    pub(super) threads: BTreeSet<u32>,
    pub(super) queues: BTreeSet<u64>,
    pub(super) streams: BTreeSet<u64>,
    pub(super) thread_traces: Vec<ThreadTrace>,
    /// Paths, by code object.
    pub(super) code_files: BTreeMap<u64, String>,

    /// Counts, by what was lost and why.
    pub(super) losses: BTreeMap<(String, String), u64>,
    pub(super) notices: BTreeSet<String>,
    counts: [u64; Domain::COUNT],
    pub(super) event_bytes: u64,
    pub(super) statistics: Statistics,
    /// Bytes, by the name of the direction.
    pub(super) copied: BTreeMap<&'static str, u128>,
    /// The sum of values and the number of dispatches, by kernel name and counter name.
    pub(super) counter_totals: BTreeMap<[Arc<str>; 2], (f64, u64)>,
    pub(super) sites: Sites,
}

/// A kernel, and its name in the chosen style. Few of a library's thousands are ever launched.
#[derive(Default)]
pub(super) struct NamedKernel {
    pub(super) symbol: Kernel,
    name: OnceCell<String>,
}

impl Source {
    /// Calls `visit` with each record, its times on the job's clock.
    pub(super) fn scan(
        &self,
        task: &'static str,
        mut visit: impl FnMut(&Record) -> Result<()>,
    ) -> Result<()> {
        let reading = || format!("cannot read {}", self.path.display());
        let file = File::open(&self.path).with_context(reading)?;
        let mut reader = rocprof_recording::Reader::new(with_progress(file, self.length, task))?;
        while let Some(mut record) = reader.next_record().with_context(reading)? {
            if let Some((start, end)) = times(&mut record) {
                *start = start.saturating_add(self.shift);
                end.into_iter().for_each(|end| *end = end.saturating_add(self.shift));
            }
            visit(&record)?;
        }
        Ok(())
    }

    pub(super) fn count(&self, domain: Domain) -> u64 {
        self.counts[domain as usize]
    }

    pub(super) fn start(&self) -> u64 {
        self.process.started.boottime.saturating_add(self.shift)
    }

    /// When the process ended, or else its last event.
    pub(super) fn end(&self) -> u64 {
        self.last_time.saturating_add(self.shift)
    }

    /// What to add to a written time to get this host's `CLOCK_MONOTONIC` and `CLOCK_REALTIME`.
    pub(super) fn clock_offsets(&self) -> [i64; 2] {
        let started = self.process.started;
        [started.monotonic, started.realtime].map(|time| time.wrapping_sub(self.start()) as i64)
    }

    /// What rocprofv3's formats have no place for: the rank, the clock, and what is missing.
    pub(super) fn provenance(&self) -> Value {
        let [monotonic, realtime] = self.clock_offsets();
        let losses = self.losses.iter();
        json!({
            "rank": self.process.rank,
            "clock": names::CLOCK,
            "clock_shift": self.shift,
            "monotonic_offset": monotonic,
            "realtime_offset": realtime,
            "cut_short": self.cut.is_some(),
            "losses": Value::from_iter(losses.map(|((what, why), count)| {
                json!({"what": what, "count": count, "why": why})
            })),
            "notices": self.notices,
        })
    }

    /// Such as `train (rank 2, pid 4711 on node7)`.
    pub(super) fn title(&self) -> String {
        let Process { pid, rank, command, host, .. } = &self.process;
        let program = command.first().and_then(|path| path.rsplit('/').next()).unwrap_or("process");
        let rank = rank.map(|rank| format!("rank {rank}, ")).unwrap_or_default();
        format!("{program} ({rank}pid {pid} on {})", host.name)
    }

    pub(super) fn label(&self, target: LabelTarget, id: u64) -> Option<&str> {
        self.labels.get(&(target, id)).map(String::as_str)
    }

    /// The name of a thread or stream: the program's own, or else its number.
    pub(super) fn name_of(&self, target: LabelTarget, id: u64) -> String {
        self.label(target, id).map_or_else(|| format!("{target:?} {id}"), str::to_owned)
    }

    /// Such as `Agent 2` or `GPU 0`; empty for no agent.
    pub(super) fn agent_name(&self, id: u64) -> &str {
        self.agent_names.get(&id).map_or("", String::as_str)
    }

    pub(super) fn function_name(&self, call: &ApiCall) -> &str {
        self.operations.get(&(call.domain, call.operation)).map_or("", String::as_str)
    }

    pub(super) fn kernel(&self, id: u64) -> Result<&Kernel> {
        let kernel = self.kernels.get(&id).context("the recording changed while it was read")?;
        Ok(&kernel.symbol)
    }

    /// `symbol` as `-M` and `-T` would have it.
    pub(super) fn style(&self, symbol: &str) -> String {
        if self.options.mangled_kernels == Some(true) {
            symbol.strip_suffix(".kd").unwrap_or(symbol).to_owned()
        } else if self.options.truncate_kernels == Some(true) {
            truncate_name(&demangle(symbol)).to_owned()
        } else {
            demangle(symbol).into_owned()
        }
    }

    fn kernel_name(&self, id: u64) -> &str {
        let Some(kernel) = self.kernels.get(&id) else { return "" };
        kernel.name.get_or_init(|| self.style(&kernel.symbol.name))
    }

    /// The name that `--kernel-rename` gives to this dispatch, if any.
    pub(super) fn renamed<'a>(&self, dispatch: &Dispatch<'a>) -> Option<Cow<'a, str>> {
        (self.options.kernel_rename == Some(true) && !dispatch.region.is_empty())
            .then(|| String::from_utf8_lossy(dispatch.region))
    }

    pub(super) fn dispatch_name<'a>(&'a self, dispatch: &Dispatch<'a>) -> Cow<'a, str> {
        self.renamed(dispatch).unwrap_or_else(|| self.kernel_name(dispatch.kernel).into())
    }

    pub(super) fn counter_name(&self, agent: u64, id: u64) -> &str {
        self.counters.get(&(agent, id)).map_or("", |counter| &counter.name)
    }
}

/// Each counter of a dispatch, summed over its instances, in order of id.
pub(super) fn counter_sums(counters: &DispatchCounters) -> BTreeMap<u64, f64> {
    let mut sums = BTreeMap::new();
    for run in counters.values.chunk_by(|a, b| a.counter == b.counter) {
        let sum = sums.entry(run[0].counter).or_default();
        run.iter().for_each(|instance| *sum += instance.value);
    }
    sums
}

/// The domain of an event; `None` for any other record.
pub(super) fn domain_of(record: &Record) -> Option<Domain> {
    Some(match record {
        Record::ApiCall(call) => Domain::of_api(call.domain),
        Record::Marker(_) => Domain::Marker,
        Record::Dispatch(_) => Domain::Kernel,
        Record::MemoryCopy(_) => Domain::Copy,
        Record::Allocation(_) => Domain::Allocation,
        Record::Scratch(_) => Domain::Scratch,
        Record::DispatchCounters(_) => Domain::Counters,
        Record::PcSample(sample) if sample.stochastic.is_some() => Domain::Stochastic,
        Record::PcSample(_) => Domain::HostTrap,
        _ => return None,
    })
}

/// An event's start, and its end if it has one.
fn times<'a>(record: &'a mut Record) -> Option<(&'a mut u64, Option<&'a mut u64>)> {
    let Activity { start, end, .. } = match record {
        Record::ApiCall(call) => return Some((&mut call.start, Some(&mut call.end))),
        Record::Marker(marker) => return Some((&mut marker.start, Some(&mut marker.end))),
        Record::PcSample(sample) => return Some((&mut sample.time, None)),
        Record::Dispatch(dispatch) => &mut dispatch.activity,
        Record::MemoryCopy(copy) => &mut copy.activity,
        Record::Allocation(allocation) => &mut allocation.activity,
        Record::Scratch(scratch) => &mut scratch.activity,
        Record::DispatchCounters(counters) => &mut counters.dispatch.activity,
        _ => return None,
    };
    Some((start, Some(end)))
}

fn agent_name(agent: &Agent, index: AgentIndex) -> String {
    match index {
        AgentIndex::Absolute => format!("Agent {}", agent.node),
        AgentIndex::Relative => format!("Agent {}", agent.logical_node),
        AgentIndex::TypeRelative => format!("{} {}", agent_type(agent), agent.type_index),
    }
}

pub(super) fn agent_type(agent: &Agent) -> &'static str {
    if agent.is_gpu { "GPU" } else { "CPU" }
}

/// The first `length` bytes of `file`. The bar draws only on a terminal.
fn with_progress(file: File, length: u64, task: &'static str) -> impl Read {
    let style = ProgressStyle::with_template("{msg:>16} {wide_bar} {percent:>3}% {eta:>4}");
    let bar = match style {
        Ok(style) if length >= PROGRESS_BYTES => ProgressBar::new(length).with_style(style),
        _ => ProgressBar::hidden(),
    };
    bar.with_message(task).with_finish(ProgressFinish::AndClear).wrap_read(file.take(length))
}
