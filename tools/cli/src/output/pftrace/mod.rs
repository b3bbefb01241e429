//! A Perfetto trace: rows for threads, queues and streams, arrows from each launch to its work,
//! and counter tracks.

mod layout;
mod packets;
mod proto;
mod tracks;

use std::collections::HashMap;

use anyhow::Result;
use rocprof_recording::{
    Activity, Allocation, AllocationOperation, ApiCall, CopyDirection, Dispatch, DispatchCounters,
    Marker, MarkerKind, MemoryCopy, Record, Scratch, ScratchOperation,
};

use super::files::FileSet;
use super::names::{self, Domain};
use super::options::Options;
use super::source::{Source, counter_sums};
use packets::{Detail, Packets, Slice};
use tracks::{Gauge, Row, SystemIds, Tracks};

pub(super) fn write(sources: &[Source], options: &Options, files: &mut FileSet) -> Result<()> {
    let reference = sources.iter().min_by_key(|source| source.shift);
    let now = reference.map(|source| source.process.started).unwrap_or_default();
    let clocks = [
        (proto::BOOTTIME, now.boottime),
        (proto::MONOTONIC, now.monotonic),
        (proto::REALTIME, now.realtime),
    ];
    let mut packets = Packets::new(files.create("results.pftrace")?, clocks)?;
    let mut ids = SystemIds::default();
    for (index, source) in sources.iter().enumerate() {
        let mut timeline = Timeline {
            source,
            tracks: Tracks::new(&mut packets, source, &mut ids)?,
            by_queue: options.group_by_queue == Some(true),
            first_flow: (index as u64) << 48,
            launches: Launches::find(source)?,
            held: HashMap::new(),
            totals: HashMap::new(),
        };
        timeline.draw_notes()?;
        source.scan("writing pftrace", |record| timeline.draw(record))?;
    }
    packets.finish()
}

/// Which calls launched GPU work: a bit for each correlation id, wrapping around. A false yes
/// only begins an arrow that leads nowhere, which is not drawn.
struct Launches(Vec<u64>);

impl Launches {
    const WORDS: u64 = 1 << 18;

    fn find(source: &Source) -> Result<Self> {
        let mut words = vec![0; Self::WORDS as usize];
        source.scan("finding launches", |record| {
            let activity = match record {
                Record::Dispatch(dispatch) => dispatch.activity,
                Record::DispatchCounters(counters) => counters.dispatch.activity,
                Record::MemoryCopy(copy) => copy.activity,
                _ => return Ok(()),
            };
            let (word, bit) = Self::place(activity.correlation);
            words[word] |= bit;
            Ok(())
        })?;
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
    by_queue: bool,
    /// Keeps the arrows of different processes apart.
    first_flow: u64,
    launches: Launches,
    /// The agent and size of live memory, by address, or by queue for scratch.
    held: HashMap<(Gauge, u64), (u64, u64)>,
    /// Live bytes, by agent.
    totals: HashMap<(Gauge, u64), f64>,
}

impl Timeline<'_> {
    fn draw_notes(&mut self) -> Result<()> {
        let source = self.source;
        let mut note = |name: &str, start, details: &[(&str, Detail)]| {
            let category = "rocprof-rs";
            self.tracks.note(&Slice { category, name, start, end: None, flow: None, details })
        };
        let [monotonic, realtime] = source.clock_offsets().map(Detail::Number);
        let details = [
            ("command", Detail::Text(source.process.command.join(" ").into())),
            ("clock", names::CLOCK.into()),
            ("clock_shift", source.shift.into()),
            ("monotonic_offset", monotonic),
            ("realtime_offset", realtime),
        ];
        note("Recording began", source.start(), &details)?;
        for ((what, why), &count) in &source.losses {
            let details = [("count", count.into()), ("why", why.as_str().into())];
            note(&format!("Lost {what}"), source.end(), &details)?;
        }
        source.cut.map_or(Ok(()), |_| note("Recording cut short", source.end(), &[]))
    }

    fn draw(&mut self, record: &Record) -> Result<()> {
        match record {
            Record::ApiCall(call) => self.call(call),
            Record::Marker(marker) => self.marker(marker),
            Record::Dispatch(dispatch) => self.dispatch(dispatch),
            Record::DispatchCounters(counters) => self.counters(counters),
            Record::MemoryCopy(copy) => self.copy(copy),
            Record::Allocation(allocation) => self.allocation(allocation),
            Record::Scratch(scratch) => self.scratch(scratch),
            _ => Ok(()),
        }
    }

    fn flow(&self, correlation: u64) -> Option<u64> {
        self.launches.contains(correlation).then(|| self.first_flow.wrapping_add(correlation))
    }

    fn call(&mut self, call: &ApiCall) -> Result<()> {
        let arguments = call.details.iter().flat_map(|details| &details.arguments);
        let text = String::from_utf8_lossy;
        let arguments = Vec::from_iter(arguments.map(|given| (text(given.name), given.value)));
        let mut details = vec![("corr_id", call.correlation.into())];
        details.extend(arguments.iter().map(|(name, value)| (&**name, Detail::Text(text(value)))));
        details.extend(call.details.as_ref().map(|details| ("return", details.result.into())));
        let slice = Slice {
            category: Domain::of_api(call.domain).name(),
            name: self.source.function_name(call),
            start: call.start,
            end: Some(call.end),
            flow: self.flow(call.correlation),
            details: &details,
        };
        self.tracks.draw(Row::Calls { thread: call.thread }, &slice)
    }

    fn marker(&mut self, marker: &Marker) -> Result<()> {
        let row = match marker.kind {
            MarkerKind::ProcessRange => Row::ProcessRanges,
            _ => Row::Markers { thread: marker.thread },
        };
        let slice = Slice {
            category: Domain::Marker.name(),
            name: &String::from_utf8_lossy(marker.message),
            start: marker.start,
            end: (marker.kind != MarkerKind::Mark).then_some(marker.end),
            flow: self.flow(marker.correlation),
            details: &[("corr_id", marker.correlation.into())],
        };
        self.tracks.draw(row, &slice)
    }

    /// Draws GPU work, at the end of an arrow, or a memory operation.
    fn work(
        &mut self,
        row: Row,
        (domain, name): (Domain, &str),
        run: Activity,
        details: &[(&str, Detail)],
    ) -> Result<()> {
        let flow = self.flow(run.correlation).filter(|_| row != Row::Memory);
        let (category, start, end) = (domain.name(), run.start, Some(run.end));
        self.tracks.draw(row, &Slice { category, name, start, end, flow, details })
    }

    fn dispatch(&mut self, dispatch: &Dispatch) -> Result<()> {
        let (source, run) = (self.source, dispatch.activity);
        let Dispatch { agent, queue, .. } = *dispatch;
        let row = match run.stream {
            stream @ 1.. if !self.by_queue => Row::Stream { agent, stream },
            _ => Row::Queue { agent, queue },
        };
        let size = |[x, y, z]: [u32; 3]| Detail::Text(format!("{x}x{y}x{z}").into());
        let details = [
            ("corr_id", run.correlation.into()),
            ("dispatch_id", dispatch.id.into()),
            ("kernel_id", dispatch.kernel.into()),
            ("tid", run.thread.into()),
            ("queue", queue.into()),
            ("stream", run.stream.into()),
            ("grid_size", size(dispatch.grid)),
            ("workgroup_size", size(dispatch.workgroup)),
            ("lds_size", dispatch.lds_size.into()),
            ("scratch_size", dispatch.scratch_size.into()),
        ];
        self.work(row, (Domain::Kernel, &source.dispatch_name(dispatch)), run, &details)
    }

    fn counters(&mut self, counters: &DispatchCounters) -> Result<()> {
        let Dispatch { agent, activity, .. } = counters.dispatch;
        if self.source.count(Domain::Kernel) == 0 {
            self.dispatch(&counters.dispatch)?;
        }
        for (counter, sum) in counter_sums(counters) {
            self.tracks.plot(agent, Gauge::Counter(counter), activity.start, sum)?;
            self.tracks.plot(agent, Gauge::Counter(counter), activity.end, 0.0)?;
        }
        Ok(())
    }

    fn copy(&mut self, copy: &MemoryCopy) -> Result<()> {
        let (source, run) = (self.source, copy.activity);
        let agent = match copy.direction {
            CopyDirection::DeviceToHost => copy.source_agent,
            _ => copy.destination_agent,
        };
        let row = match run.stream {
            stream @ 1.. if !self.by_queue => Row::Stream { agent, stream },
            _ => Row::Copies { agent },
        };
        let details = [
            ("corr_id", run.correlation.into()),
            ("bytes", copy.bytes.into()),
            ("src_agent", source.agent_name(copy.source_agent).into()),
            ("dst_agent", source.agent_name(copy.destination_agent).into()),
            ("tid", run.thread.into()),
            ("stream", run.stream.into()),
        ];
        self.work(row, (Domain::Copy, names::copy_direction(copy.direction)), run, &details)
    }

    fn allocation(&mut self, memory: &Allocation) -> Result<()> {
        use AllocationOperation::{Allocate, VirtualAllocate};
        let (run, address) = (memory.activity, format!("{:#x}", memory.address));
        let name = names::ALLOCATION_OPERATIONS[memory.operation as usize];
        let details = [("bytes", memory.bytes.into()), ("address", address.as_str().into())];
        self.work(Row::Memory, (Domain::Allocation, name), run, &details)?;
        let taken = matches!(memory.operation, Allocate | VirtualAllocate);
        let now = taken.then_some((memory.agent, memory.bytes));
        self.account(Gauge::Allocated, memory.address, now, run.end)
    }

    fn scratch(&mut self, scratch: &Scratch) -> Result<()> {
        let name = names::SCRATCH_OPERATIONS[scratch.operation as usize];
        let details = [("bytes", scratch.bytes.into()), ("queue", scratch.queue.into())];
        self.work(Row::Memory, (Domain::Scratch, name), scratch.activity, &details)?;
        let taken = scratch.operation == ScratchOperation::Allocate;
        let now = taken.then_some((scratch.agent, scratch.bytes));
        self.account(Gauge::Scratch, scratch.queue, now, scratch.activity.end)
    }

    /// Notes the agent and size of what `key` now holds. A release does not tell its own size.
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
