//! Our own recordings.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;

use anyhow::Result;
use indicatif::HumanCount;
use rocprof_formats::internal::Launches;
use rocprof_recording::{
    Activity, AllocationOperation, ApiCall, ApiDomain, CopyDirection, Dispatch, Ending, MarkerKind,
    OtherEvent, Reader, Record,
};
use rocprof_schema::Domain;
use rocprof_schema::kind::Kind;
use rocprof_schema::role::Role;

use super::code::Code;
use super::{Input, Sink, title, workgroups};
use crate::chip::{Chip, Footprint};
use crate::tally::{Process, Tally};
use crate::trace::{Facts, Launch, Span, Trace};

/// What events refer to, which may come after them.
#[derive(Default)]
struct Definitions {
    /// Our ids, by buffer kind and operation.
    operations: HashMap<(u32, u16), u32>,
    counters: HashMap<(u64, u64), String>,
    stacks: HashMap<u64, u32>,
    has_collectives: bool,
}

fn is_collective(event: &OtherEvent) -> bool {
    Domain::Collective.buffer_kind() == u32::from(event.kind)
}

fn span(Activity { thread, correlation, start, end, .. }: Activity) -> Span {
    Span { thread, id: correlation, start, end }
}

fn launch(it: &Dispatch) -> Launch {
    let (workgroup_size, workgroups) =
        workgroups(it.grid.map(u64::from), it.workgroup.map(u64::from));
    let footprint = Footprint {
        workgroup_size,
        lds_bytes: it.lds_size,
        scratch_bytes: it.scratch_size,
        ..Footprint::default()
    };
    Launch { kernel: it.kernel, gpu: it.agent, footprint, workgroups }
}

impl Definitions {
    /// The first pass. Gives how many bytes it read, as the process may be writing on.
    fn read(&mut self, mut reader: Reader<File>, trace: &mut Trace) -> Result<u64> {
        let (began, mut lost) = (reader.process().started.realtime, BTreeMap::<String, u64>::new());
        while let Some(record) = reader.next_record()? {
            match record {
                Record::Agent(it) if it.is_gpu => {
                    let bank = it.memory_banks.first();
                    let properties = Chip::PROPERTIES.map(|name| match name {
                        "width" => bank.map(|bank| bank.width.into()),
                        "mem_clk_max" => bank.map(|bank| bank.max_clock.into()),
                        _ => it.property(name),
                    });
                    let properties = properties.map(Option::unwrap_or_default);
                    let chip = Chip::of_agent(&it.name, &it.product, properties);
                    trace.gpus.insert(it.id, (it.type_index, chip));
                }
                Record::Kernel(it) => {
                    let registers = Footprint {
                        vgprs: it.vgprs,
                        accum_vgprs: it.accum_vgprs,
                        sgprs: it.sgprs,
                        ..Footprint::default()
                    };
                    trace.kernels.insert(it.id, (it.name, registers));
                }
                Record::Operation(it) => {
                    _ = self
                        .operations
                        .insert((it.domain as u32, it.id), trace.tally.names.id(&it.name))
                }
                Record::Counter(it) => _ = self.counters.insert((it.agent, it.id), it.name),
                Record::Stack(it) => {
                    _ = self.stacks.insert(it.id, trace.tally.stacks.add(&it, began))
                }
                Record::CallFacts(_) => {
                    (trace.tally.has.facts, trace.tally.has.results) = (true, true)
                }
                Record::World(it) => trace.process.ranks = Some(it.size),
                Record::OtherEvent(it) => self.has_collectives |= is_collective(&it),
                Record::ThreadTrace(_) => trace.is_serialized = true,
                Record::Loss(it) => {
                    _ = lost
                        .entry(it.what)
                        .and_modify(|all| *all = all.saturating_add(it.count))
                        .or_insert(it.count)
                }
                _ => {}
            }
        }
        trace.process.is_cut_short = reader.ending() != Ending::Complete;
        let title = &trace.process.title;
        if trace.process.is_cut_short {
            trace.tally.warnings.push(format!(
                "The recording of {title} has no end: it is live, or was cut short."
            ));
        }
        let losses = lost.iter().filter(|it| *it.1 > 0);
        trace.tally.warnings.extend(losses.map(|(what, count)| {
            format!("The recording of {title} lacks {} {what}.", HumanCount(*count))
        }));
        Ok(reader.position())
    }

    fn operation(&mut self, tally: &mut Tally, kind: u32, operation: u16) -> u32 {
        *self.operations.entry((kind, operation)).or_insert_with(|| {
            let name =
                Kind::of_records(kind).and_then(|kind| kind.operation_name(operation.into()));
            tally.names.id(&name.unwrap_or(c"unknown").to_string_lossy())
        })
    }
}

pub(super) fn read(input: &Input, tally: &mut Tally, sink: Sink) -> Result<()> {
    let reader = Reader::new(File::open(&input.path)?)?;
    let rocprof_recording::Process { pid, rank, command, host, started, .. } =
        reader.process().clone();
    let title = title(command.first().map_or("process", String::as_str), rank, pid);
    let clock = tally.matcher.host_of(reader.process());
    let process =
        Process { title, pid, rank, host: host.name, boot: host.boot_id, ..Process::default() };
    let mut trace = Trace::new(tally, process, input.is_repeat);
    trace.times[0] = started.boottime;
    let (mut known, mut code, mut pending) =
        (Definitions::default(), Code::default(), HashMap::<u64, Facts>::new());
    let length = known.read(reader, &mut trace)?;
    let mut launches = known.has_collectives.then(|| Launches::new(std::env::temp_dir()));

    let mut reader = Reader::new(std::io::Read::take(File::open(&input.path)?, length))?;
    while let Some(record) = reader.next_record()? {
        match (&record, &mut launches) {
            (Record::Dispatch(it), Some(all)) => all.kernel(it)?,
            (Record::DispatchCounters(it), Some(all)) => all.kernel(&it.dispatch)?,
            (Record::OtherEvent(it), Some(all)) if is_collective(it) => {
                all.collective(it.operation, it.activity, &it.fields)?
            }
            _ => {}
        }
        match record {
            Record::CallFacts(it) => {
                let facts = pending.entry(it.correlation).or_default();
                (facts.status, facts.is_pageable) =
                    (facts.status | it.status, facts.is_pageable | it.is_pageable);
                (facts.address, facts.bytes) = (facts.address | it.address, facts.bytes | it.bytes);
                facts.stack |= known.stacks.get(&it.stack).unwrap_or(&0);
            }
            Record::ApiCall(ApiCall {
                domain: ApiDomain::MarkerControl | ApiDomain::MarkerName,
                ..
            }) => {}
            Record::ApiCall(ApiCall {
                domain,
                operation,
                thread,
                correlation,
                start,
                end,
                details,
                ..
            }) => {
                let name = known.operation(trace.tally, domain as u32, operation);
                let mut facts = if pending.is_empty() {
                    Facts::default()
                } else {
                    pending.remove(&correlation).unwrap_or_default()
                };
                if let Some(details) = details.filter(|_| domain == ApiDomain::HipRuntime) {
                    trace.tally.has.results = true;
                    facts.status =
                        Role::failure(&trace.tally.names[name], details.result).unwrap_or(0);
                }
                trace.call(Span { thread, id: correlation, start, end }, name, facts)?;
            }
            Record::OtherEvent(it)
                if Kind::of_records(it.kind.into()).is_some_and(|kind| kind.api().is_some()) =>
            {
                let name = known.operation(trace.tally, it.kind.into(), it.operation);
                trace.call(span(it.activity), name, Facts::default())?;
            }
            Record::Marker(it) if it.kind != MarkerKind::Mark => {
                let span =
                    Span { thread: it.thread, id: it.correlation, start: it.start, end: it.end };
                trace.range(span, &String::from_utf8_lossy(it.message))?;
            }
            Record::Dispatch(it) => trace.kernel(span(it.activity), &launch(&it))?,
            Record::DispatchCounters(it) => {
                let mut sums = BTreeMap::<u64, f64>::new();
                it.values
                    .iter()
                    .for_each(|value| *sums.entry(value.counter).or_default() += value.value);
                let named = sums.iter().filter_map(|(id, sum)| {
                    Some((&**known.counters.get(&(it.dispatch.agent, *id))?, *sum))
                });
                trace.counted(span(it.dispatch.activity), &launch(&it.dispatch), named)?;
            }
            Record::MemoryCopy(it) => {
                let (gpu, name) = match it.direction {
                    CopyDirection::HostToHost => continue,
                    CopyDirection::HostToDevice => (it.destination_agent, "host to device"),
                    CopyDirection::DeviceToHost => (it.source_agent, "device to host"),
                    CopyDirection::DeviceToDevice => (it.destination_agent, "device to device"),
                    CopyDirection::Unknown => (it.destination_agent, "copy"),
                };
                trace.copy(span(it.activity), gpu, name, it.bytes)?;
            }
            // HIP's own calls tell more, and leave out what it takes for itself.
            Record::Allocation(it) if !trace.tally.has.facts => {
                let is_taken = matches!(
                    it.operation,
                    AllocationOperation::Allocate | AllocationOperation::VirtualAllocate
                );
                trace.memory(span(it.activity), it.address, if is_taken { it.bytes } else { 0 })?;
            }
            other => code.note(other),
        }
    }
    trace.collectives = launches.map(|all| (all, clock));
    code.weigh(&input.path, trace.tally);
    sink(trace)
}
