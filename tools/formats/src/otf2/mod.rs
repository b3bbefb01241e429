//! An OTF2 archive, for Vampir and the Score-P tools: a location for each thread, queue and copy engine.
//!
//! A location's events must be in order and nest, so they are sorted first, and what overlaps goes to
//! further locations of the same name.

mod chunks;
mod definitions;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Mutex;

use anyhow::Result;
use chunks::{Chunks, DEFINITION_CHUNK, EVENT_CHUNK, Fields};
use definitions::{CATEGORY, CORRELATION, Definitions, Style};
use foldhash::{HashMap, HashMapExt};
use rocprof_recording::{LabelTarget, MarkerKind};
use tempfile::TempPath;

use crate::category::Category;
use crate::files::FileSet;
use crate::interner::Interner;
use crate::parallel::{self, lock};
use crate::row::{Event, Row};
use crate::sort::Sorter;
use crate::source::Source;

const TIME: u8 = 5;
const ATTRIBUTES: u8 = 6;
const ENTER: u8 = 12;
const LEAVE: u8 = 13;

const CALL: Style = [1, 23];
const RANGE: Style = [1, 1];
const TRANSFER: Style = [30, 23];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Thread(u32),
    Queue { agent: u64, queue: u64 },
    Copies { agent: u64 },
    Other(Category),
}

/// In the order for sorting: outer ones come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Visit {
    place: u64,
    start: u64,
    inverted_end: u64,
    correlation: u64,
    region: u32,
    category: u32,
}

pub(crate) fn write(sources: &[Source], files: &mut FileSet) -> Result<()> {
    let mut hosts = HashMap::new();
    let first = sources.iter().min_by_key(|source| source.first_time()).unwrap_or(&sources[0]);
    let span = [
        first.first_time(),
        sources.iter().map(Source::end).max().unwrap_or(0).max(first.first_time()),
    ];
    let epoch = span[0].wrapping_add_signed(first.clock_offsets()[1]);
    let definitions = Mutex::new(Definitions::new(files, span, epoch)?);
    let written = parallel::map(sources, |source| write_events(source, &definitions, files))?;
    let mut definitions = definitions.into_inner().unwrap_or_else(|it| it.into_inner());
    let machine = definitions.node("machine", "machine", None)?;
    for (source, places) in sources.iter().zip(written) {
        let host = &source.process.host.name;
        if !hosts.contains_key(host) {
            hosts.insert(host, definitions.node(host, "node", Some(machine))?);
        }
        define_locations(source, places, hosts[host], &mut definitions, files)?;
    }
    definitions.finish(files)
}

/// For each location of a place: its file, and how many events that holds.
type Written = (Place, Vec<(TempPath, u64)>);

fn write_events(
    source: &Source,
    definitions: &Mutex<Definitions>,
    files: &FileSet,
) -> Result<Vec<Written>> {
    let (mut places, mut numbers) = (Vec::new(), HashMap::new());
    let (mut regions, mut categories) = (Interner::default(), Interner::default());
    let mut visits = Sorter::new(files.directory().into());
    source.scan("writing otf2", |row| {
        let Some((place, name, style)) = describe(source, row) else { return Ok(()) };
        let category =
            if row.dispatch().is_some() { Category::KERNELS } else { row.category }.lower_case();
        let visit = Visit {
            place: *numbers.entry(place).or_insert_with(|| {
                places.push(place);
                places.len() as u64 - 1
            }),
            start: row.activity.start,
            inverted_end: !row.activity.end.max(row.activity.start),
            correlation: row.activity.correlation,
            region: regions.id(&name, || lock(definitions).region(&name, style))?.try_into()?,
            category: categories.id(category, || lock(definitions).string(category))?.try_into()?,
        };
        Ok(visits.push(visit)?)
    })?;

    let (mut visits, mut written) = (visits.sorted()?, Vec::new());
    for (number, place) in (0..).zip(places) {
        let mut lanes = Lanes::default();
        while let Some(visit) = visits.next_if(|it| it.place == number)? {
            lanes.choose(&visit, matches!(place, Place::Thread(_)), files)?.enter(&visit)?;
        }
        written.push((place, lanes.all.into_iter().map(Lane::finish).collect::<Result<_>>()?));
    }
    Ok(written)
}

fn define_locations(
    source: &Source,
    places: Vec<Written>,
    node: u64,
    definitions: &mut Definitions,
    files: &mut FileSet,
) -> Result<()> {
    let (process, mut gpus) = (definitions.group(&source.title(), node, None)?, HashMap::new());
    for (place, lanes) in places {
        let (name, agent) = match place {
            Place::Thread(thread) => (source.name_of(LabelTarget::Thread, thread.into()), None),
            Place::Queue { agent, queue } => (format!("Queue {queue}"), Some(agent)),
            Place::Copies { agent } => {
                (format!("Copies to {}", source.agent_name(agent)), Some(agent))
            }
            Place::Other(category) => (category.title().into(), None),
        };
        if let Some(agent) = agent.filter(|agent| !gpus.contains_key(agent)) {
            let name = format!("{} of {}", source.agent_name(agent), source.title());
            gpus.insert(agent, definitions.group(&name, node, Some(process))?);
        }
        for (number, (file, events)) in (1..).zip(lanes) {
            let name = if number == 1 { name.clone() } else { format!("{name} ({number})") };
            let group = agent.map_or(process, |it| gpus[&it]);
            let id = definitions.location(&name, group, agent.is_some(), events)?;
            Chunks::new(files.reserve(&format!("results/{id}.def"))?, DEFINITION_CHUNK).finish()?;
            files.keep(file, &format!("results/{id}.evt"));
        }
    }
    Ok(())
}

/// `None` for what is no region: marks, which rocprofv3 leaves out too, and samples.
fn describe<'a>(
    source: &'a Source,
    row: &Row<'a>,
) -> Option<(Place, std::borrow::Cow<'a, str>, Style)> {
    let (thread, operation) =
        (Place::Thread(row.activity.thread), source.operation_name(row).into());
    Some(match row.event {
        Event::Call(_) => (thread, operation, CALL),
        Event::Marker(marker) => match marker.kind {
            MarkerKind::Mark => return None,
            MarkerKind::ThreadRange => (thread, String::from_utf8_lossy(marker.message), RANGE),
            MarkerKind::ProcessRange => {
                (Place::Other(row.category), String::from_utf8_lossy(marker.message), RANGE)
            }
        },
        Event::Counters(_) if source.has(Category::KERNELS) => return None,
        Event::Dispatch(_) | Event::Counters(_) => {
            let kernel = row.dispatch()?;
            (
                Place::Queue { agent: kernel.agent, queue: kernel.queue },
                source.dispatch_name(kernel),
                CALL,
            )
        }
        Event::Copy(copy) => (Place::Copies { agent: copy.destination_agent }, operation, TRANSFER),
        Event::Allocation(_) | Event::Scratch(_) | Event::Other(_) => {
            (Place::Other(row.category), operation, CALL)
        }
        Event::Sample(_) => return None,
    })
}

/// The locations of one place.
#[derive(Default)]
struct Lanes {
    all: Vec<Lane>,
    /// When each but the first falls free.
    free_at: BinaryHeap<Reverse<(u64, usize)>>,
}

impl Lanes {
    fn choose(&mut self, visit: &Visit, nests: bool, files: &FileSet) -> Result<&mut Lane> {
        if let Some(first) = self.all.first_mut() {
            first.leave_until(visit.start)?;
            if first.open.last().is_none_or(|(end, _)| nests && *end >= !visit.inverted_end) {
                return Ok(&mut self.all[0]);
            }
        }
        let is_free = self.free_at.peek().is_some_and(|Reverse((end, _))| *end <= visit.start);
        let free = is_free.then(|| self.free_at.pop()).flatten();
        let position = free.map_or(self.all.len(), |Reverse((_, position))| position);
        if free.is_none() {
            let path = files.temporary()?;
            let file = Chunks::new(path.to_path_buf(), EVENT_CHUNK);
            self.all.push(Lane { path, file, open: Vec::new(), record: Fields::default() });
        }
        self.free_at.extend((position > 0).then_some(Reverse((!visit.inverted_end, position))));
        Ok(&mut self.all[position])
    }
}

struct Lane {
    path: TempPath,
    file: Chunks,
    /// The end and the id of each region that has been entered, innermost last.
    open: Vec<(u64, u32)>,
    /// For its memory.
    record: Fields,
}

impl Lane {
    fn event(&mut self, time: u64, fill: impl FnOnce(Fields) -> Fields) -> Result<()> {
        self.record.0.clear();
        self.record =
            fill(std::mem::take(&mut self.record).bytes(&[TIME]).bytes(&time.to_le_bytes()));
        Ok(self.file.push(&self.record, true)?)
    }

    fn enter(&mut self, visit: &Visit) -> Result<()> {
        self.leave_until(visit.start)?;
        self.open.push((!visit.inverted_end, visit.region));
        let mut list = Fields(Vec::with_capacity(32)).numbers(&[2]);
        for ((id, kind), value) in
            [(CATEGORY, visit.category.into()), (CORRELATION, visit.correlation)]
        {
            list = list.numbers(&[id]).bytes(&[kind]).numbers(&[value]);
        }
        self.event(visit.start, |it| {
            it.record(ATTRIBUTES, list).bytes(&[ENTER]).numbers(&[visit.region.into()])
        })
    }

    fn leave_until(&mut self, time: u64) -> Result<()> {
        while let Some((end, region)) = self.open.pop_if(|(end, _)| *end <= time) {
            self.event(end, |it| it.bytes(&[LEAVE]).numbers(&[region.into()]))?;
        }
        Ok(())
    }

    /// Returns its file and the number of its events.
    fn finish(mut self) -> Result<(TempPath, u64)> {
        self.leave_until(u64::MAX)?;
        let events = self.file.events;
        self.file.finish()?;
        Ok((self.path, events))
    }
}
