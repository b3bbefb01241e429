//! The events of one process, whichever kind of file they come from.

use std::cmp::{Ordering, Reverse};
use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use indexmap::{IndexMap, IndexSet};
use rocprof_formats::internal::{Launches, Sorter, fold};
use rocprof_schema::role::Role;
use rocprof_symbols::demangle;

use crate::chip::{Chip, Footprint};
use crate::names::cut;
use crate::rates;
use crate::tally::{NUMBER, Process, Tally};

/// Of one process. An event has 16 bits for its GPU.
const MOST_GPUS: usize = 1024;

/// Kinds of event, in the order in which those of one id or one time are taken.
pub(crate) mod kind {
    pub(crate) const RANGE: u8 = 0;
    pub(crate) const CALL: u8 = 1;
    pub(crate) const FAILURE: u8 = 2;
    pub(crate) const PAGEABLE: u8 = 3;
    pub(crate) const MEMORY: u8 = 4;
    /// A piece of work, at the time at which the host asked for it.
    pub(crate) const LAUNCH: u8 = 5;
    pub(crate) const WORK: u8 = 6;
    pub(crate) const COUNTER: u8 = 7;
}

/// What an event's flags may say.
pub(crate) mod flag {
    pub(crate) const KERNEL: u8 = 1;
    pub(crate) const COMMUNICATION: u8 = 2;
    pub(crate) const COPY: u8 = 4;
    /// A kernel that is known from its counters.
    pub(crate) const COUNTED: u8 = 8;
    pub(crate) const IN_GRAPH: u8 = 16;
    /// Work whose call was traced.
    pub(crate) const HAS_CALL: u8 = 32;
    pub(crate) const OPERATOR: u8 = 64;
    pub(crate) const MANAGED: u8 = 128;
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Event {
    /// What it is sorted by: an id, or a time.
    pub(crate) key: u64,
    pub(crate) start: u64,
    pub(crate) end: u64,
    /// Bytes, workgroups, a status, the number in a range's name, or the bits of a counter's value.
    pub(crate) amount: u64,
    /// An address, a counter's name, or the time of a launch.
    pub(crate) detail: u64,
    /// A name, or a kernel's [`Shape`].
    pub(crate) subject: u32,
    pub(crate) thread: u32,
    pub(crate) stack: u32,
    pub(crate) gpu: u16,
    pub(crate) kind: u8,
    pub(crate) flags: u8,
}

impl Event {
    pub(crate) fn duration(&self) -> u64 {
        self.end - self.start
    }

    pub(crate) fn is(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

/// Of two that begin together, the outer comes first.
impl Ord for Event {
    fn cmp(&self, other: &Self) -> Ordering {
        let order = |it: &Self| (it.key, it.kind, Reverse(it.end));
        order(self).cmp(&order(other))
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Who did something, under which correlation id or 0, and when.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    pub(crate) thread: u32,
    pub(crate) id: u64,
    pub(crate) start: u64,
    pub(crate) end: u64,
}

/// What else is known of a call.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    pub(crate) status: u32,
    pub(crate) address: u64,
    pub(crate) bytes: u64,
    pub(crate) is_pageable: bool,
    pub(crate) stack: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    /// The input's id for the kernel, as it may be named after its launches.
    pub(crate) kernel: u64,
    pub(crate) footprint: Footprint,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Launch {
    pub(crate) kernel: u64,
    /// The input's id for it.
    pub(crate) gpu: u64,
    pub(crate) footprint: Footprint,
    pub(crate) workgroups: u64,
}

pub(crate) struct Trace<'a> {
    pub(crate) tally: &'a mut Tally,
    pub(crate) process: Process,
    /// When it began, and when its last event ended.
    pub(crate) times: [u64; 2],
    /// Whether it is a further run of a program, for more counters.
    pub(crate) is_repeat: bool,
    pub(crate) has_plain_kernels: bool,
    pub(crate) is_serialized: bool,
    /// By the input's ids: their numbers and chips.
    pub(crate) gpus: IndexMap<u64, (u32, Chip)>,
    /// By the input's ids: their names, and registers that their launches do not tell.
    pub(crate) kernels: HashMap<u64, (String, Footprint)>,
    pub(crate) shapes: IndexSet<Shape>,
    pub(crate) threads_with_ranges: HashSet<u32>,
    /// The times of the ranges that `--after` and `--range` name.
    pub(crate) named_ranges: [Vec<[u64; 2]>; 2],
    pub(crate) by_id: Sorter<Event>,
    pub(crate) by_time: Sorter<Event>,
    /// Its collectives, if it has records of them, and the number of its host.
    pub(crate) collectives: Option<(Launches, usize)>,
    roles: HashMap<u32, Role>,
    folded: String,
}

/// Profilers mark a kernel's descriptor in several ways.
pub(crate) fn kernel_name(symbol: &str) -> String {
    let bare = [" [clone .kd]", " (.kd)", ".kd"]
        .iter()
        .fold(symbol.trim(), |name, end| name.strip_suffix(end).unwrap_or(name));
    demangle(bare).into()
}

impl<'a> Trace<'a> {
    pub(crate) fn new(tally: &'a mut Tally, process: Process, is_repeat: bool) -> Self {
        Self {
            tally,
            process,
            times: [u64::MAX, 0],
            is_repeat,
            has_plain_kernels: false,
            is_serialized: false,
            gpus: IndexMap::new(),
            kernels: HashMap::new(),
            shapes: IndexSet::new(),
            threads_with_ranges: HashSet::new(),
            named_ranges: Default::default(),
            by_id: Sorter::new(std::env::temp_dir()),
            by_time: Sorter::new(std::env::temp_dir()),
            collectives: None,
            roles: HashMap::new(),
            folded: String::new(),
        }
    }

    fn event(&mut self, kind: u8, Span { thread, id, start, end }: Span, subject: u32) -> Event {
        let end = end.max(start);
        self.times = [self.times[0].min(start), self.times[1].max(end)];
        Event { key: id, start, end, subject, thread, kind, ..Event::default() }
    }

    fn gpu(&mut self, id: u64) -> Result<u16> {
        let (number, entry) = (self.gpus.len() as u32, self.gpus.entry(id));
        let index = entry.index();
        ensure!(index < MOST_GPUS, "a process is over the limit of {MOST_GPUS} GPUs");
        entry.or_insert_with(|| (number, Chip::default()));
        Ok(index as u16)
    }

    /// For inputs that name a kernel in each launch.
    pub(crate) fn kernel_called(&mut self, name: &str) -> u64 {
        let id = self.tally.names.id(name).into();
        self.kernels.entry(id).or_insert_with(|| (cut(name).into(), Footprint::default()));
        id
    }

    fn host(&mut self, event: Event, may_launch: bool) -> Result<()> {
        if may_launch && event.key != 0 {
            self.by_id.push(event)?;
        }
        Ok(self.by_time.push(Event { key: event.start, ..event })?)
    }

    pub(crate) fn range(&mut self, span: Span, name: &str) -> Result<()> {
        let name = cut(name);
        let amount = fold(name, NUMBER, &mut self.folded);
        let subject = self.tally.names.id(&self.folded);
        let only = self.tally.only_names.entry(subject).or_insert_with(|| Some(name.into()));
        only.take_if(|only| **only != *name);
        self.threads_with_ranges.insert(span.thread);
        for (wanted, found) in self.tally.wanted_ranges.iter().zip(&mut self.named_ranges) {
            let is_named =
                |wanted: &String| wanted == name || *wanted == self.folded.replace(NUMBER, "N");
            found.extend(wanted.as_ref().is_some_and(is_named).then_some([span.start, span.end]));
        }
        let event = self.event(kind::RANGE, span, subject);
        self.host(Event { amount, ..event }, true)
    }

    /// A range that a framework has put around one of its operators.
    pub(crate) fn operator(&mut self, span: Span, name: &str) -> Result<()> {
        let subject = self.tally.names.id(name);
        let event = self.event(kind::RANGE, span, subject);
        self.host(Event { flags: flag::OPERATOR, ..event }, false)
    }

    /// `name` is one of the tally's.
    pub(crate) fn call(&mut self, span: Span, name: u32, facts: Facts) -> Result<()> {
        let role = *self.roles.entry(name).or_insert_with(|| Role::of(&self.tally.names[name]));
        self.tally.has.hip_calls |= role != Role::Foreign;
        let flags = if role == Role::Graph { flag::IN_GRAPH } else { 0 };
        let event = Event { stack: facts.stack, flags, ..self.event(kind::CALL, span, name) };
        self.host(event, !matches!(role, Role::Wait | Role::Allocate | Role::Free | Role::Query))?;
        let mut note = |kind, amount, flags| {
            self.host(Event { kind, amount, detail: facts.address, flags, ..event }, false)
        };
        if facts.status != 0 {
            note(kind::FAILURE, facts.status.into(), 0)
        } else if facts.is_pageable {
            note(kind::PAGEABLE, facts.bytes, 0)
        } else if facts.address != 0 {
            let is_managed = self.tally.names[name].contains("Managed");
            let flags = if is_managed { flag::MANAGED } else { 0 };
            self.host(
                Event {
                    kind: kind::MEMORY,
                    amount: facts.bytes,
                    detail: facts.address,
                    flags,
                    ..event
                },
                false,
            )
        } else {
            Ok(())
        }
    }

    /// Memory that the runtime has taken or, with no bytes, given back.
    pub(crate) fn memory(&mut self, span: Span, address: u64, bytes: u64) -> Result<()> {
        self.tally.has.allocations = true;
        let name = self.tally.names.id("an allocation");
        let event = self.event(kind::MEMORY, span, name);
        self.host(Event { amount: bytes, detail: address, ..event }, false)
    }

    fn launch(&mut self, kind: u8, span: Span, launch: &Launch) -> Result<Event> {
        let shape =
            self.shapes.insert_full(Shape { kernel: launch.kernel, footprint: launch.footprint }).0;
        Ok(Event {
            amount: launch.workgroups,
            gpu: self.gpu(launch.gpu)?,
            flags: flag::KERNEL,
            ..self.event(kind, span, shape as u32)
        })
    }

    pub(crate) fn kernel(&mut self, span: Span, launch: &Launch) -> Result<()> {
        self.has_plain_kernels = true;
        let event = self.launch(kind::WORK, span, launch)?;
        Ok(self.by_id.push(event)?)
    }

    /// A kernel, with the sum of each counter's instances.
    pub(crate) fn counted<'n>(
        &mut self,
        span: Span,
        launch: &Launch,
        values: impl IntoIterator<Item = (&'n str, f64)>,
    ) -> Result<()> {
        self.is_serialized = true;
        let event = self.launch(kind::WORK, span, launch)?;
        self.by_id.push(Event { flags: flag::KERNEL | flag::COUNTED, ..event })?;
        self.counters(span, launch, values)
    }

    /// More counters of such a kernel.
    pub(crate) fn counters<'n>(
        &mut self,
        span: Span,
        launch: &Launch,
        values: impl IntoIterator<Item = (&'n str, f64)>,
    ) -> Result<()> {
        let event = self.launch(kind::COUNTER, span, launch)?;
        for (name, value) in
            values.into_iter().filter(|(name, value)| rates::is_read(name) && value.is_finite())
        {
            let detail = self.tally.names.id(name.trim_end_matches("_sum")).into();
            self.by_id.push(Event { amount: value.to_bits(), detail, ..event })?;
        }
        Ok(())
    }

    pub(crate) fn copy(&mut self, span: Span, gpu: u64, name: &str, bytes: u64) -> Result<()> {
        let name = self.tally.names.id(name);
        let event = Event {
            amount: bytes,
            gpu: self.gpu(gpu)?,
            flags: flag::COPY,
            ..self.event(kind::WORK, span, name)
        };
        Ok(self.by_id.push(event)?)
    }
}
