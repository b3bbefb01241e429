//! One recording: all that is known of it but its events, and a way to read those again.

mod sites;
mod survey;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, OnceLock};

use anyhow::{Context, Result, bail};
use foldhash::HashMap;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use rocprof_recording::{
    Agent, CodeObject, Counter, Dispatch, DispatchCounters, Ending, Field, GraphNode, Kernel,
    LabelTarget, MarkerKind, Meaning, Process, Record, Recordable, Retention, ThreadTrace,
    Unfinished,
};
use rocprof_schema::kind::Kind;
use rocprof_schema::kinds;
use rocprof_schema::role::KernelRole;
use rocprof_symbols::{demangle, truncate_name};
use serde_json::{Value, json};
use sites::Sites;
pub(crate) use sites::{Hits, Site};

use crate::category::Category;
use crate::options::{AgentIndex, Options};
use crate::ranks::Totals;
use crate::row::{CLOCK, Row};
use crate::statistics::Statistics;
use crate::window::Selection;

/// Smaller recordings are read too quickly for a progress bar to help.
const PROGRESS_BYTES: u64 = 8 << 20;

/// Every kernel, function and counter that an event names is here: one whose definition was cut
/// off has a stand-in.
#[derive(Default)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    options: Options,
    /// Later passes stop here, so they agree even if the process is still writing.
    length: u64,
    pub(crate) process: Process,
    /// How many ranks its job has, if that is known.
    pub(crate) ranks: Option<u32>,
    /// `None` if the process ended in good order.
    pub(crate) cut: Option<Ending>,
    /// What ended it, if all that it had written was recovered.
    pub(crate) recovered: Option<String>,
    /// Whether its process is still writing it.
    pub(crate) is_live: bool,
    pub(crate) retention: Option<Retention>,
    pub(crate) selection: Option<Selection>,
    pub(crate) unfinished: Vec<Unfinished>,
    /// What is added to its times to put them on the job's clock.
    pub(crate) shift: u64,
    first_time: u64,
    last_time: u64,

    pub(crate) agents: BTreeMap<u64, Agent>,
    agent_names: HashMap<u64, String>,
    pub(crate) code_objects: BTreeMap<u64, CodeObject>,
    pub(crate) kernels: HashMap<u64, NamedKernel>,
    /// By buffer kind and number.
    pub(crate) operations: HashMap<(u32, u16), String>,
    /// By agent and id.
    pub(crate) counters: BTreeMap<(u64, u64), Counter>,
    labels: HashMap<(LabelTarget, u64), String>,
    pub(crate) threads: BTreeSet<u32>,
    pub(crate) queues: BTreeSet<u64>,
    pub(crate) streams: BTreeSet<u64>,
    pub(crate) thread_traces: Vec<ThreadTrace>,
    /// Paths, by code object.
    pub(crate) code_files: BTreeMap<u64, String>,

    /// Counts, by what was lost and why.
    pub(crate) losses: BTreeMap<(String, String), u64>,
    pub(crate) notices: BTreeSet<String>,
    /// The buffer kinds of its events.
    pub(crate) kinds: BTreeSet<u32>,
    /// By category: a bit for the tag of each record that is needed for it.
    tags: HashMap<Category, u64>,
    pub(crate) has_graph_nodes: bool,
    pub(crate) event_bytes: u64,
    pub(crate) statistics: Statistics,
    /// If it is a rank.
    pub(crate) totals: Option<Totals>,
    /// Bytes, by the name of the direction.
    pub(crate) copied: BTreeMap<String, u128>,
    /// The sum of values and the number of dispatches, by kernel name and counter name.
    pub(crate) counter_totals: BTreeMap<[Arc<str>; 2], (f64, u64)>,
    pub(crate) sites: Sites,
}

/// A kernel, and its name in the chosen style. Few of a library's thousands are ever launched.
#[derive(Default)]
pub(crate) struct NamedKernel {
    pub(crate) symbol: Kernel,
    name: OnceLock<String>,
    role: OnceLock<KernelRole>,
}

impl Source {
    /// Calls `visit` with each event.
    pub(crate) fn scan(
        &self,
        task: &'static str,
        visit: impl FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        self.scan_tags(task, u64::MAX, visit)
    }

    /// The same, but events that are of none of these categories may be passed over.
    pub(crate) fn scan_for(
        &self,
        task: &'static str,
        categories: &[Category],
        visit: impl FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        match categories.iter().filter_map(|it| self.tags.get(it)).fold(0, |all, tags| all | tags) {
            0 => Ok(()),
            tags => self.scan_tags(task, tags | 1 << GraphNode::TAG, visit),
        }
    }

    fn scan_tags(
        &self,
        task: &'static str,
        tags: u64,
        mut visit: impl FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        // Other threads' records may come between a kernel's node and the kernel.
        let (mut nodes, has_nodes) =
            (HashMap::default(), self.has_graph_nodes && tags >> Dispatch::TAG & 1 == 1);
        self.read(task, tags, |record| {
            if let (Record::GraphNode(it), true) = (record, has_nodes) {
                nodes.insert(it.dispatch, [it.graph, it.node]);
            }
            let Some(mut row) = Row::of(record, self.shift) else { return Ok(()) };
            if let (Record::Dispatch(dispatch), true) = (record, has_nodes) {
                row.graph = nodes.remove(&dispatch.id).unwrap_or_default();
            }
            if self.holds(&row) { visit(&row) } else { Ok(()) }
        })
    }

    #[inline]
    fn holds(&self, row: &Row) -> bool {
        self.selection.as_ref().is_none_or(|selection| selection.holds(row, self.shift))
    }

    /// The times between which it is written, on its own clock.
    fn window(&self) -> [u64; 2] {
        self.selection.as_ref().map_or([0, u64::MAX], |selection| selection.times)
    }

    /// How long a time it tells of.
    pub(crate) fn duration(&self) -> u64 {
        let forgotten =
            self.retention.as_ref().filter(|it| it.forgotten > 0).map_or(0, |it| it.until);
        let [from, to] = self.window();
        self.last_time
            .min(to)
            .saturating_sub(self.process.started.boottime.max(forgotten).max(from))
    }

    fn read(
        &self,
        task: &'static str,
        tags: u64,
        mut visit: impl FnMut(&Record) -> Result<()>,
    ) -> Result<()> {
        let reading = || format!("cannot read {}", self.path.display());
        let file = File::open(&self.path).with_context(reading)?;
        let mut reader = rocprof_recording::Reader::new(with_progress(file, self.length, task))?;
        loop {
            if tags != u64::MAX {
                reader.skip_to(tags).with_context(reading)?;
            }
            match &reader.next_encoded() {
                Ok(Some((record, _))) => visit(record)?,
                Ok(None) => return Ok(()),
                Err(error) => bail!("{}: {error}", reading()),
            }
        }
    }

    /// Drops what only the formats need, so that thousands of recordings can be summed up.
    pub(crate) fn shrink(&mut self) {
        let unfinished = BTreeSet::from_iter(self.unfinished.iter().map(|it| it.subject));
        self.kernels.retain(|id, _| self.event_bytes == 0 || unfinished.contains(id));
        let mut products = BTreeSet::new();
        self.agents.retain(|_, it| it.is_gpu && products.insert(it.product.clone()));
        for it in self.agents.values_mut() {
            (it.properties, it.memory_banks, it.caches, it.links) = Default::default();
        }
        (self.agent_names, self.code_objects, self.operations, self.counters) = Default::default();
        (self.labels, self.threads, self.queues, self.streams) = Default::default();
    }

    pub(crate) fn has(&self, category: Category) -> bool {
        self.tags.contains_key(&category)
    }

    pub(crate) fn start(&self) -> u64 {
        self.process.started.boottime.saturating_add(self.shift)
    }

    /// That, or its first event if that is earlier: a call may begin before the recording does.
    pub(crate) fn first_time(&self) -> u64 {
        self.first_time.saturating_add(self.shift)
    }

    /// When the process ended, or else its last event.
    pub(crate) fn end(&self) -> u64 {
        self.last_time.saturating_add(self.shift)
    }

    /// What to add to a written time to get this host's `CLOCK_MONOTONIC` and `CLOCK_REALTIME`.
    pub(crate) fn clock_offsets(&self) -> [i64; 2] {
        let started = self.process.started;
        [started.monotonic, started.realtime].map(|time| time.wrapping_sub(self.start()) as i64)
    }

    /// What rocprofv3's formats have no place for: the rank, the clock, and what is missing.
    pub(crate) fn provenance(&self) -> Value {
        let [monotonic, realtime] = self.clock_offsets();
        let losses = self.losses.iter();
        json!({
            "rank": self.process.rank,
            "clock": CLOCK,
            "clock_shift": self.shift,
            "monotonic_offset": monotonic,
            "realtime_offset": realtime,
            "cut_short": self.cut.is_some(),
            "forgotten_events": self.retention.as_ref().map_or(0, |it| it.forgotten),
            "losses": Value::from_iter(losses.map(|((what, why), count)| {
                json!({"what": what, "count": count, "why": why})
            })),
            "notices": self.notices,
            "unfinished": Value::from_iter(self.unfinished().map(|(kind, name, it)| {
                let start = it.start.saturating_add(self.shift);
                json!({"kind": kind, "name": name, "thread_id": it.thread, "correlation_id": it.correlation, "start_timestamp": start})
            })),
        })
    }

    /// Such as `train (rank 2, pid 4711 on node7)`.
    pub(crate) fn title(&self) -> String {
        let Process { pid, rank, command, host, .. } = &self.process;
        let program = command.first().and_then(|path| path.rsplit('/').next()).unwrap_or("process");
        let rank = rank.map(|rank| format!("rank {rank}, ")).unwrap_or_default();
        format!("{program} ({rank}pid {pid} on {})", host.name)
    }

    pub(crate) fn label(&self, target: LabelTarget, id: u64) -> Option<&str> {
        self.labels.get(&(target, id)).map(String::as_str)
    }

    /// The name of a thread or stream: the program's own, or else its number.
    pub(crate) fn name_of(&self, target: LabelTarget, id: u64) -> String {
        self.label(target, id).map_or_else(|| format!("{target:?} {id}"), str::to_owned)
    }

    /// Such as `Agent 2` or `GPU 0`; empty for no agent.
    pub(crate) fn agent_name(&self, id: u64) -> &str {
        self.agent_names.get(&id).map_or("", String::as_str)
    }

    pub(crate) fn operation_name(&self, row: &Row) -> &str {
        let key = (row.kind.buffer.unwrap_or(0), row.operation);
        self.operations.get(&key).map_or("", String::as_str)
    }

    /// A field's value as text, unless it is a number.
    pub(crate) fn text_of(&self, field: &Field) -> Option<Cow<'_, str>> {
        match field.meaning {
            Meaning::Unsigned | Meaning::Signed => None,
            Meaning::Address => Some(format!("{:#018x}", field.value).into()),
            Meaning::Agent => Some(self.agent_name(field.value).into()),
        }
    }

    pub(crate) fn kernel(&self, id: u64) -> Result<&Kernel> {
        let kernel = self.kernels.get(&id).context("the recording changed while it was read")?;
        Ok(&kernel.symbol)
    }

    /// `symbol` as `-M` and `-T` would have it.
    pub(crate) fn style(&self, symbol: &str) -> String {
        if self.options.mangled_kernels == Some(true) {
            symbol.to_owned()
        } else if self.options.truncate_kernels == Some(true) {
            truncate_name(&demangle(symbol)).to_owned()
        } else {
            demangle(symbol).into_owned()
        }
    }

    /// What had not ended, oldest first, each after its kind and its name.
    pub(crate) fn unfinished(&self) -> impl Iterator<Item = (&'static str, String, &Unfinished)> {
        self.unfinished.iter().map(|it| {
            let kind = Kind::of_records(it.kind.into()).unwrap_or(&kinds::NONE);
            let operation =
                kind.operation_name(it.operation.into()).unwrap_or(c"unknown").to_string_lossy();
            match Category::of(kind) {
                Category::KERNELS => ("kernel", self.kernel_name(it.subject).into(), it),
                Category::COPIES => ("copy", format!("{operation}, {} bytes", it.subject), it),
                Category::MARKERS
                    if !it.text.is_empty() && it.operation != MarkerKind::Mark as u16 =>
                {
                    ("range", it.text.clone(), it)
                }
                _ => ("call", operation.into(), it),
            }
        })
    }

    fn kernel_name(&self, id: u64) -> &str {
        let Some(kernel) = self.kernels.get(&id) else { return "" };
        kernel.name.get_or_init(|| self.style(&kernel.symbol.name))
    }

    pub(crate) fn role(&self, kernel: u64) -> KernelRole {
        let Some(kernel) = self.kernels.get(&kernel) else { return KernelRole::Compute };
        *kernel.role.get_or_init(|| KernelRole::of(&kernel.symbol.name))
    }

    /// The number of a GPU among its host's. `None` for a CPU.
    pub(crate) fn gpu(&self, agent: u64) -> Option<u32> {
        self.agents.get(&agent).filter(|it| it.is_gpu).map(|it| it.type_index)
    }

    /// The name that `--kernel-rename` gives to this dispatch, if any.
    pub(crate) fn renamed<'a>(&self, dispatch: &Dispatch<'a>) -> Option<Cow<'a, str>> {
        (self.options.kernel_rename == Some(true) && !dispatch.region.is_empty())
            .then(|| String::from_utf8_lossy(dispatch.region))
    }

    pub(crate) fn dispatch_name<'a>(&'a self, dispatch: &Dispatch<'a>) -> Cow<'a, str> {
        self.renamed(dispatch).unwrap_or_else(|| self.kernel_name(dispatch.kernel).into())
    }

    pub(crate) fn counter_name(&self, agent: u64, id: u64) -> &str {
        self.counters.get(&(agent, id)).map_or("", |counter| &counter.name)
    }
}

/// Each counter of a dispatch, summed over its instances, in order of id.
pub(crate) fn counter_sums(counters: &DispatchCounters) -> BTreeMap<u64, f64> {
    let mut sums = BTreeMap::new();
    for run in counters.values.chunk_by(|a, b| a.counter == b.counter) {
        let sum = sums.entry(run[0].counter).or_default();
        run.iter().for_each(|instance| *sum += instance.value);
    }
    sums
}

pub(crate) fn number_of(field: &Field) -> i128 {
    if field.meaning == Meaning::Signed { (field.value as i64).into() } else { field.value.into() }
}

fn agent_name(agent: &Agent, index: AgentIndex) -> String {
    match index {
        AgentIndex::Absolute => format!("Agent {}", agent.node),
        AgentIndex::Relative => format!("Agent {}", agent.logical_node),
        AgentIndex::TypeRelative => format!("{} {}", agent_type(agent), agent.type_index),
    }
}

pub(crate) fn agent_type(agent: &Agent) -> &'static str {
    if agent.is_gpu { "GPU" } else { "CPU" }
}

/// The first `length` bytes of `file`. The bar draws only on a terminal.
fn with_progress(file: File, length: u64, task: &'static str) -> impl Read {
    static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
    let style = ProgressStyle::with_template("{msg:>16} {wide_bar} {percent:>3}% {eta:>4}");
    let bar = match style {
        Ok(style) if length >= PROGRESS_BYTES => {
            BARS.add(ProgressBar::new(length).with_style(style))
        }
        _ => ProgressBar::hidden(),
    };
    bar.with_message(task).with_finish(ProgressFinish::AndClear).wrap_read(file.take(length))
}
