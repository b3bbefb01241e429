//! A Perfetto trace: rows for threads, queues and streams, arrows from each launch to its work,
//! and counter tracks.

macro_rules! key {
    ($name:literal) => {
        const { Key::of($name) }
    };
}

mod layout;
mod packets;
mod proto;
mod ranges;
mod tracks;
mod wire;

use anyhow::Result;
use foldhash::{HashMap, HashMapExt};
use packets::{Detail, Key, Packets, Slice};
use rocprof_recording::{
    Allocation, AllocationOperation, CallDetails, Dispatch, DispatchCounters, Field, Marker,
    MarkerKind, MemoryCopy, Scratch, ScratchOperation,
};
use tracks::{Gauge, Place, SystemIds, Tracks};

use crate::category::Category;
use crate::files::FileSet;
use crate::options::Options;
use crate::parallel::Shard;
use crate::row::{CLOCK, Event, Row, gpu_of};
use crate::sort::Sorter;
use crate::source::{Source, agent_type, counter_sums, number_of};

pub(crate) fn write(sources: &[Source], options: &Options, files: &mut FileSet) -> Result<()> {
    let reference = sources.iter().min_by_key(|source| source.shift);
    let now = reference.map(|source| source.process.started).unwrap_or_default();
    let clocks = [
        (proto::BOOTTIME, now.boottime),
        (proto::MONOTONIC, now.monotonic),
        (proto::REALTIME, now.realtime),
    ];
    files.concatenate(
        sources,
        |shard, files| write_shard(shard, clocks, options, files),
        |_| Ok(()),
    )
}

fn write_shard(
    shard: Shard,
    clocks: [(u32, u64); 3],
    options: &Options,
    files: &mut FileSet,
) -> Result<()> {
    let sequence = shard.earlier.len().try_into()?;
    let mut packets = Packets::new(files.create("results.pftrace")?, sequence, clocks)?;
    let mut ids = SystemIds::default();
    shard.earlier.iter().for_each(|source| _ = ids.of(source));
    for (index, source) in shard.sources() {
        let agents = source
            .agents
            .keys()
            .map(|id| (*id, source.agent_name(*id).replace(' ', "-")))
            .collect();
        let mut timeline = Timeline {
            agents: &agents,
            source,
            tracks: Tracks::new(&mut packets, source, &mut ids)?,
            by_queue: options.group_by_queue == Some(true),
            first_flow: (index as u64) << 48,
            launches: Launches::find(source)?,
            held: HashMap::new(),
            totals: HashMap::new(),
            copy_edges: Sorter::new(files.directory().into()),
        };
        timeline.draw_notes()?;
        source.scan("writing pftrace", |row| timeline.draw(row))?;
        ranges::on_gpus(source, files.directory(), |agent, name, [start, end]| {
            let slice = Slice {
                category: "gpu_range",
                name,
                start,
                end: Some(end),
                flow: None,
                common: None,
                details: &[],
            };
            timeline.tracks.draw(Place::GpuRanges { agent }, &slice)
        })?;
        timeline.plot_copies()?;
    }
    packets.flush()
}

/// Which calls launched GPU work: a bit for each correlation id, wrapping around. A false yes
/// only begins an arrow that leads nowhere, which is not drawn.
struct Launches(Vec<u64>);

impl Launches {
    const WORDS: u64 = 1 << 18;

    fn find(source: &Source) -> Result<Self> {
        let mut words = vec![0; Self::WORDS as usize];
        source.scan_for(
            "finding launches",
            &[Category::KERNELS, Category::COUNTERS, Category::COPIES],
            |row| {
                if row.dispatch().is_some() || row.category == Category::COPIES {
                    let (word, bit) = Self::place(row.activity.correlation);
                    words[word] |= bit;
                }
                Ok(())
            },
        )?;
        Ok(Self(words))
    }

    fn place(correlation: u64) -> (usize, u64) {
        ((correlation / 64 % Self::WORDS) as usize, 1 << (correlation % 64))
    }

    fn contains(&self, correlation: u64) -> bool {
        let (word, bit) = Self::place(correlation);
        correlation != 0 && self.0[word] & bit != 0
    }
}

struct Timeline<'a> {
    source: &'a Source,
    tracks: Tracks<'a>,
    /// Such as `Agent-2`.
    agents: &'a HashMap<u64, String>,
    by_queue: bool,
    /// Keeps the arrows of different processes apart.
    first_flow: u64,
    launches: Launches,
    /// The agent and size of live memory, by address, or by queue for scratch.
    held: HashMap<(Gauge, u64), (u64, u64)>,
    /// Live bytes, by agent.
    totals: HashMap<(Gauge, u64), f64>,
    /// The time, 0 for an end or 1 for a start, the destination and the bytes.
    copy_edges: Sorter<[u64; 4]>,
}

impl<'a> Timeline<'a> {
    fn draw_notes(&mut self) -> Result<()> {
        let source = self.source;
        let mut note = |name: &str, start, details: &[(Key, Detail)]| {
            self.tracks.note(&Slice {
                category: "rocprof-rs",
                name,
                start,
                end: None,
                flow: None,
                common: None,
                details,
            })
        };
        let [monotonic, realtime] = source.clock_offsets().map(Detail::Number);
        let details = [
            (key!("command"), Detail::Text(source.process.command.join(" ").into())),
            (key!("clock"), CLOCK.into()),
            (key!("clock_shift"), source.shift.into()),
            (key!("monotonic_offset"), monotonic),
            (key!("realtime_offset"), realtime),
        ];
        note("Recording began", source.start(), &details)?;
        for ((what, why), &count) in &source.losses {
            let details = [(key!("count"), count.into()), (key!("why"), why.as_str().into())];
            note(&format!("Lost {what}"), source.end(), &details)?;
        }
        let name = if source.is_live { "Recording goes on" } else { "Recording cut short" };
        source.cut.map_or(Ok(()), |_| note(name, source.end(), &[]))
    }

    fn draw(&mut self, row: &Row) -> Result<()> {
        match row.event {
            Event::Call(details) => self.call(row, details),
            Event::Marker(marker) => self.marker(row, marker),
            Event::Dispatch(dispatch) => self.dispatch(row, dispatch),
            Event::Copy(copy) => self.copy(row, copy),
            Event::Allocation(allocation) => self.allocation(row, allocation),
            Event::Scratch(scratch) => self.scratch(row, scratch),
            Event::Counters(counters) => self.counters(row, counters),
            Event::Sample(_) => Ok(()),
            Event::Other(fields) => self.other(row, fields),
        }
    }

    /// Draws a row. An arrow joins a call or a range to the GPU work that it launched.
    fn slice(
        &mut self,
        place: Place,
        row: &Row,
        name: &str,
        details: &[(Key, Detail)],
    ) -> Result<()> {
        let run = row.activity;
        let (length, kind) =
            (run.end.saturating_sub(run.start), row.filed_kind().buffer.unwrap_or(0));
        let common = Some([
            run.start,
            run.end,
            length,
            run.thread.into(),
            kind.into(),
            row.operation.into(),
            run.correlation,
        ]);
        let has_arrow = !matches!(place, Place::Memory | Place::Other(_))
            && self.launches.contains(run.correlation);
        let flow = has_arrow.then(|| self.first_flow.wrapping_add(run.correlation));
        let is_mark = matches!(row.event, Event::Marker(Marker { kind: MarkerKind::Mark, .. }));
        let (category, start, end) =
            (row.category.lower_case(), run.start, (!is_mark).then_some(run.end));
        self.tracks.draw(place, &Slice { category, name, start, end, flow, common, details })
    }

    fn agent(&self, id: u64) -> Detail<'a> {
        self.agents.get(&id).map_or("", String::as_str).into()
    }

    fn call(&mut self, row: &Row, call: Option<&CallDetails>) -> Result<()> {
        let (place, name) =
            (Place::Calls { thread: row.activity.thread }, self.source.operation_name(row));
        let ancestor = (key!("ancestor_id"), row.ancestor.into());
        let Some(call) = call else { return self.slice(place, row, name, &[ancestor]) };
        let text = String::from_utf8_lossy;
        let arguments =
            Vec::from_iter(call.arguments.iter().map(|given| (text(given.name), given.value)));
        let mut details = vec![ancestor];
        details.extend(call.stream.map(|id| (key!("stream_ID"), id.into())));
        details.extend(
            arguments.iter().map(|(name, value)| (Key::Given(name), Detail::Text(text(value)))),
        );
        details.push((key!("return"), call.result.into()));
        self.slice(place, row, name, &details)
    }

    fn marker(&mut self, row: &Row, marker: &Marker) -> Result<()> {
        let place = match marker.kind {
            MarkerKind::ProcessRange => Place::ProcessRanges,
            MarkerKind::Mark | MarkerKind::ThreadRange => Place::Markers { thread: marker.thread },
        };
        let name = String::from_utf8_lossy(marker.message);
        self.slice(place, row, &name, &[(key!("ancestor_id"), row.ancestor.into())])
    }

    fn other(&mut self, row: &Row, fields: &[Field]) -> Result<()> {
        let source = self.source;
        let names = Vec::from_iter(fields.iter().map(|field| String::from_utf8_lossy(field.name)));
        let number =
            |it: &Field| i64::try_from(number_of(it)).map_or(it.value.into(), Detail::Number);
        let values =
            fields.iter().map(|it| source.text_of(it).map_or_else(|| number(it), Detail::Text));
        let details = Vec::from_iter(names.iter().map(|name| Key::Given(name)).zip(values));
        self.slice(Place::Other(row.category), row, source.operation_name(row), &details)
    }

    fn dispatch(&mut self, row: &Row, dispatch: &Dispatch) -> Result<()> {
        let (source, run) = (self.source, row.activity);
        let Dispatch { agent, queue, .. } = *dispatch;
        let place = match run.stream {
            stream @ 1.. if !self.by_queue => Place::Stream { agent, stream },
            _ => Place::Queue { agent, queue },
        };
        let size = |sides: [u32; 3]| sides.map(u64::from).into_iter().fold(1, u64::saturating_mul);
        let kernel = source.kernel(dispatch.kernel)?;
        let details = [
            (key!("agent"), self.agent(agent)),
            (key!("agent_type"), source.agents.get(&agent).map_or("", agent_type).into()),
            (key!("dispatch_id"), dispatch.id.into()),
            (key!("kernel_id"), dispatch.kernel.into()),
            (key!("queue"), queue.into()),
            (key!("stream_ID"), run.stream.into()),
            (key!("grid_size"), size(dispatch.grid).into()),
            (key!("grid"), Detail::Shape(dispatch.grid)),
            (key!("workgroup_size"), size(dispatch.workgroup).into()),
            (key!("workgroup"), Detail::Shape(dispatch.workgroup)),
            (key!("LDS_Block_Size"), dispatch.lds_size.into()),
            (key!("Scratch_Size"), dispatch.scratch_size.into()),
            (key!("VGPR_Count"), kernel.vgprs.into()),
            (key!("Accum_VGPR_Count"), kernel.accum_vgprs.into()),
            (key!("SGPR_Count"), kernel.sgprs.into()),
        ];
        let node = [
            (key!("graph_exec_id"), row.graph[0].into()),
            (key!("graph_node_id"), row.graph[1].into()),
        ];
        let with_node = (row.graph[0] != 0).then(|| [&details[..], &node].concat());
        self.slice(
            place,
            row,
            &source.dispatch_name(dispatch),
            with_node.as_deref().unwrap_or(&details),
        )
    }

    fn counters(&mut self, row: &Row, counters: &DispatchCounters) -> Result<()> {
        let (agent, activity) = (counters.dispatch.agent, row.activity);
        if !self.source.has(Category::KERNELS) {
            self.dispatch(&Row { category: Category::KERNELS, ..*row }, &counters.dispatch)?;
        }
        for (counter, sum) in counter_sums(counters) {
            self.tracks.plot(agent, Gauge::Counter(counter), activity.start, sum)?;
            self.tracks.plot(agent, Gauge::Counter(counter), activity.end, 0.0)?;
        }
        Ok(())
    }

    fn copy(&mut self, row: &Row, copy: &MemoryCopy) -> Result<()> {
        let (source, run) = (self.source, row.activity);
        let agent = gpu_of(copy);
        let place = match run.stream {
            stream @ 1.. if !self.by_queue => Place::Stream { agent, stream },
            _ => Place::Copies { agent },
        };
        let details = [
            (key!("copy_bytes"), copy.bytes.into()),
            (key!("src_agent"), self.agent(copy.source_agent)),
            (key!("dst_agent"), self.agent(copy.destination_agent)),
            (key!("stream_ID"), run.stream.into()),
        ];
        self.slice(place, row, source.operation_name(row), &details)?;
        for (time, is_start) in [(run.start, 1), (run.end.max(run.start.saturating_add(1)), 0)] {
            self.copy_edges.push([time, is_start, copy.destination_agent, copy.bytes])?;
        }
        Ok(())
    }

    /// The bytes on their way to each agent. Copies overlap, and come in any order.
    fn plot_copies(self) -> Result<()> {
        let (Self { mut tracks, copy_edges, .. }, mut totals) = (self, HashMap::<_, i128>::new());
        copy_edges.finish(|[time, is_start, agent, bytes]| {
            let total = totals.entry(agent).or_default();
            *total += if is_start == 1 { bytes.into() } else { -i128::from(bytes) };
            tracks.plot(agent, Gauge::Copied, time, *total as f64)
        })
    }

    fn allocation(&mut self, row: &Row, memory: &Allocation) -> Result<()> {
        use AllocationOperation::{Allocate, VirtualAllocate};
        let (run, address) = (row.activity, format!("{:#x}", memory.address));
        let details =
            [(key!("bytes"), memory.bytes.into()), (key!("address"), address.as_str().into())];
        self.slice(Place::Memory, row, self.source.operation_name(row), &details)?;
        let taken = matches!(memory.operation, Allocate | VirtualAllocate);
        let now = taken.then_some((memory.agent, memory.bytes));
        self.account(Gauge::Allocated, memory.address, now, run.end)
    }

    fn scratch(&mut self, row: &Row, scratch: &Scratch) -> Result<()> {
        let details =
            [(key!("bytes"), scratch.bytes.into()), (key!("queue"), scratch.queue.into())];
        self.slice(Place::Memory, row, self.source.operation_name(row), &details)?;
        let taken = scratch.operation == ScratchOperation::Allocate;
        let now = taken.then_some((scratch.agent, scratch.bytes));
        self.account(Gauge::Scratch, scratch.queue, now, row.activity.end)
    }

    /// Notes the agent and size of what `key` now holds. A release may not tell its own size.
    fn account(
        &mut self,
        gauge: Gauge,
        key: u64,
        now: Option<(u64, u64)>,
        time: u64,
    ) -> Result<()> {
        let before = match now {
            Some(now) => self.held.insert((gauge, key), now),
            None => self.held.remove(&(gauge, key)),
        };
        for (sign, change) in [(-1.0, before), (1.0, now)] {
            let Some((agent, bytes)) = change else { continue };
            let total = self.totals.entry((gauge, agent)).or_default();
            *total += sign * bytes as f64;
            self.tracks.plot(agent, gauge, time, *total)?;
        }
        Ok(())
    }
}
