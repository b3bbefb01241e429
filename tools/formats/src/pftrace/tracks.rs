//! The tracks of one process, each declared when it is first needed.

use anyhow::Result;
use foldhash::{HashMap, HashMapExt, HashSet};
use rocprof_recording::LabelTarget;

use super::layout::{Lanes, Nest};
use super::packets::{Packets, Slice};
use super::proto::{CounterDescriptor, ProcessDescriptor, ThreadDescriptor, TrackDescriptor};
use crate::category::Category;
use crate::source::{Source, agent_type};

/// Linux gives no process or thread an id this high.
const FIRST_SPARE_ID: u32 = 1 << 22;

/// Perfetto knows processes and threads by id alone, and on two hosts those may be equal.
#[derive(Default)]
pub(super) struct SystemIds(HashSet<u32>);

impl SystemIds {
    /// Those of the process and of each of its threads.
    pub(super) fn of(&mut self, source: &Source) -> (u32, Vec<u32>) {
        let pid = self.claim(source.process.pid);
        let threads = source.threads.iter();
        (
            pid,
            threads
                .map(|&id| if id == source.process.pid { pid } else { self.claim(id) })
                .collect(),
        )
    }

    fn claim(&mut self, wanted: u32) -> u32 {
        let free = (1..FIRST_SPARE_ID).contains(&wanted) && !self.0.contains(&wanted);
        let id = if free { wanted } else { FIRST_SPARE_ID + self.0.len() as u32 };
        self.0.insert(id);
        id
    }
}

/// A row of slices. Threads and agents are given by id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Calls { thread: u32 },
    Markers { thread: u32 },
    ProcessRanges,
    Stream { agent: u64, stream: u64 },
    Queue { agent: u64, queue: u64 },
    Copies { agent: u64 },
    GpuRanges { agent: u64 },
    Memory,
    Other(Category),
}

/// A row that shows a quantity on one agent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Gauge {
    Counter(u64),
    Allocated,
    Copied,
    Scratch,
}

#[derive(Default)]
struct Layout {
    /// A thread's rows have a track on which slices nest.
    nested: Option<(u64, Nest)>,
    lanes: Lanes,
}

pub(super) struct Tracks<'a> {
    packets: &'a mut Packets,
    source: &'a Source,
    process: u64,
    threads: HashMap<u32, u64>,
    rows: HashMap<Place, Layout>,
    gauges: HashMap<(u64, Gauge), u64>,
}

impl<'a> Tracks<'a> {
    pub(super) fn new(
        packets: &'a mut Packets,
        source: &'a Source,
        ids: &mut SystemIds,
    ) -> Result<Self> {
        let (pid, tids) = ids.of(source);
        let process = Some(ProcessDescriptor { pid, process_name: source.title() });
        let process = packets.track(TrackDescriptor { process, ..TrackDescriptor::default() })?;
        let mut threads = HashMap::new();
        for (&id, tid) in source.threads.iter().zip(tids) {
            let thread_name = source.name_of(LabelTarget::Thread, id.into());
            let thread = Some(ThreadDescriptor { pid, tid, thread_name });
            threads.insert(id, packets.track(TrackDescriptor { thread, ..Default::default() })?);
        }
        Ok(Self { packets, source, process, threads, rows: HashMap::new(), gauges: HashMap::new() })
    }

    /// Draws an instant that concerns the whole process.
    pub(super) fn note(&mut self, slice: &Slice) -> Result<()> {
        self.packets.slice(self.process, slice)
    }

    pub(super) fn draw(&mut self, row: Place, slice: &Slice) -> Result<()> {
        let (start, end) = (slice.start, slice.end.unwrap_or(0).max(slice.start));
        let thread = match row {
            Place::Calls { thread } | Place::Markers { thread } => {
                self.threads.get(&thread).copied()
            }
            _ => None,
        };
        let child = |packets: &mut Packets| {
            let (parent_uuid, name) = (thread.unwrap_or(self.process), row_name(self.source, row));
            packets.track(TrackDescriptor { parent_uuid, name, ..TrackDescriptor::default() })
        };
        let layout = self.rows.entry(row).or_default();
        if let Some(thread) = thread
            && layout.nested.is_none()
        {
            let track =
                if matches!(row, Place::Calls { .. }) { thread } else { child(self.packets)? };
            layout.nested = Some((track, Nest::default()));
        }
        if let Some((track, nest)) = &mut layout.nested
            && (slice.end.is_none() || nest.admit(start, end))
        {
            return self.packets.slice(*track, slice);
        }
        // Perfetto shows tracks of one name and parent as one row.
        let track = layout.lanes.take(start).map_or_else(|| child(self.packets), Ok)?;
        layout.lanes.give_back(track, end);
        self.packets.slice(track, slice)
    }

    pub(super) fn plot(&mut self, agent: u64, gauge: Gauge, time: u64, value: f64) -> Result<()> {
        let track = match self.gauges.get(&(agent, gauge)) {
            Some(&track) => track,
            None => {
                let track = self.packets.track(TrackDescriptor {
                    parent_uuid: self.process,
                    name: gauge_name(self.source, agent, gauge),
                    counter: Some(CounterDescriptor {}),
                    ..TrackDescriptor::default()
                })?;
                *self.gauges.entry((agent, gauge)).or_insert(track)
            }
        };
        self.packets.counter(track, time, value)
    }
}

fn row_name(source: &Source, row: Place) -> String {
    match row {
        Place::Calls { .. } => "Calls".into(),
        Place::Markers { .. } => "Markers".into(),
        Place::ProcessRanges => "Process ranges".into(),
        Place::Stream { agent, stream } => {
            on_agent(source, agent, &source.name_of(LabelTarget::Stream, stream))
        }
        Place::Queue { agent, queue } => on_agent(source, agent, &format!("Queue {queue}")),
        Place::Copies { agent } => on_agent(source, agent, "Copies"),
        Place::GpuRanges { agent } => on_agent(source, agent, "Ranges"),
        Place::Memory => "Memory operations".into(),
        Place::Other(category) => category.title().into(),
    }
}

/// Queries written for rocprofv3 tell these tracks apart by how their names begin.
fn gauge_name(source: &Source, agent: u64, gauge: Gauge) -> String {
    let (label, index) = source.agent_name(agent).split_once(' ').unwrap_or(("Agent", "?"));
    let kind = source.agents.get(&agent).map_or("?", agent_type);
    match gauge {
        Gauge::Counter(id) => format!("{label} [{index}] PMC {}", source.counter_name(agent, id)),
        Gauge::Allocated => format!("ALLOCATE BYTES on {label} [{index}] ({kind})"),
        Gauge::Copied => format!("COPY BYTES to {label} [{index}] ({kind})"),
        Gauge::Scratch => format!("SCRATCH MEMORY on {label} [{index}] ({kind})"),
    }
}

fn on_agent(source: &Source, agent: u64, what: &str) -> String {
    match source.agent_name(agent) {
        "" => what.to_owned(),
        agent => format!("{agent}: {what}"),
    }
}
