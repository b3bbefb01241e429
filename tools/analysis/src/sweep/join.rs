//! Gives each piece of work the time, thread and stack of its launch, and leaves out what is not wanted.

use std::collections::HashMap;

use anyhow::Result;
use rocprof_formats::internal::{Sorter, merge_intervals};
use rocprof_schema::role::KernelRole;

use crate::chip::Footprint;
use crate::options::Options;
use crate::tally::{GpuTally, Tally};
use crate::trace::{Event, Shape, Trace, flag, kernel_name, kind};

/// The parts of a process's time that count: in order, and apart from each other.
pub(super) struct Parts(Vec<[u64; 2]>);

impl Parts {
    pub(super) fn part(&self, time: u64) -> Option<usize> {
        let last = self.0.partition_point(|[start, _]| *start <= time).checked_sub(1)?;
        (time <= self.0[last][1]).then_some(last)
    }

    fn new(trace: &mut Trace, options: &Options) -> Self {
        let [mut from, to] = options.window.times(trace.times);
        let [after, within] = std::mem::take(&mut trace.named_ranges);
        for (name, found) in [(&options.after, &after), (&options.window.range, &within)] {
            trace.tally.found_ranges.extend(name.clone().filter(|_| !found.is_empty()));
        }
        from = after.iter().map(|[_, end]| *end).fold(from, u64::max);
        let mut parts = if options.window.range.is_some() { within } else { vec![[0, u64::MAX]] };
        merge_intervals(&mut parts);
        parts.iter_mut().for_each(|[start, end]| (*start, *end) = (from.max(*start), to.min(*end)));
        parts.retain(|[start, end]| start <= end);
        Self(parts)
    }
}

/// For each shape of a trace: the kernel's name, its footprint and its flags.
pub(super) struct Kernels(Vec<(u32, Footprint, u8)>);

impl Kernels {
    fn new(trace: &mut Trace) -> Self {
        // A kernel may have many shapes, and a name that is slow to demangle.
        let mut known = HashMap::new();
        let describe = |shape: &Shape| {
            let symbol = trace.kernels.get(&shape.kernel);
            let (name, flags) = *known.entry(shape.kernel).or_insert_with(|| {
                let name = match symbol {
                    Some((symbol, _)) => kernel_name(symbol),
                    None => format!("unknown_kernel_{}", shape.kernel),
                };
                let flags = match KernelRole::of(&name) {
                    KernelRole::Compute => 0,
                    KernelRole::Communication => flag::COMMUNICATION,
                    KernelRole::Copy => flag::COPY,
                };
                (trace.tally.names.id(&name), flags)
            });
            let mut footprint = shape.footprint;
            if let Some((_, registers)) = symbol.filter(|it| it.1 != Footprint::default()) {
                (footprint.vgprs, footprint.accum_vgprs, footprint.sgprs) =
                    (registers.vgprs, registers.accum_vgprs, registers.sgprs);
            }
            (name, footprint, flags)
        };
        Self(trace.shapes.iter().map(describe).collect())
    }

    /// `None` for a copy that is no kernel.
    pub(super) fn of(&self, work: &Event) -> Option<(u32, Footprint)> {
        work.is(flag::KERNEL)
            .then(|| self.0[work.subject as usize])
            .map(|(name, footprint, _)| (name, footprint))
    }

    pub(super) fn name(&self, work: &Event) -> u32 {
        self.of(work).map_or(work.subject, |(name, _)| name)
    }
}

pub(super) struct Joined<'a> {
    pub(super) tally: &'a mut Tally,
    pub(super) events: Sorter<Event>,
    pub(super) window: Parts,
    pub(super) kernels: Kernels,
    /// For each GPU that was used: its position in the tally, and its first and last times.
    pub(super) gpus: Vec<Option<(usize, [u64; 2])>>,
    /// How many kernels there are.
    pub(super) launches: u64,
    /// The one thread that has ranges. The others' work counts as part of them.
    pub(super) leader: Option<u32>,
    pub(super) origin: u64,
}

pub(super) fn join<'a>(mut trace: Trace<'a>, options: &Options) -> Result<Joined<'a>> {
    let (window, kernels) = (Parts::new(&mut trace, options), Kernels::new(&mut trace));
    let Trace { tally, by_id, by_time, is_repeat, has_plain_kernels, .. } = trace;
    let mut events = if is_repeat { Sorter::new(std::env::temp_dir()) } else { by_time };
    let chips = Vec::from_iter(
        trace.gpus.values().map(|(_, chip)| tally.chips.insert_full(chip.clone()).0),
    );
    let (mut caller, mut times, mut launches) =
        (Event::default(), vec![None::<[u64; 2]>; chips.len()], 0);
    by_id.finish(|mut event| {
        if event.kind <= kind::CALL {
            caller = event;
            return Ok(());
        }
        let mut launched = event.start;
        if event.key == caller.key && event.key != 0 {
            (launched, event.thread, event.stack) =
                (caller.start.min(event.start), caller.thread, caller.stack);
            event.flags |=
                caller.flags | if caller.kind == kind::CALL { flag::HAS_CALL } else { 0 };
        }
        let gpu = usize::from(event.gpu);
        if window.part(launched).is_none() {
            return Ok(());
        } else if event.kind == kind::COUNTER {
            let kernel = tally.kernels.entry((kernels.name(&event), chips[gpu])).or_default();
            kernel
                .counters
                .entry(event.detail as u32)
                .or_default()
                .add(f64::from_bits(event.amount), event.duration());
        } else if !(is_repeat || event.is(flag::COUNTED) && has_plain_kernels) {
            event.flags |=
                if event.is(flag::KERNEL) { kernels.0[event.subject as usize].2 } else { 0 };
            launches += u64::from(event.is(flag::KERNEL) && !event.is(flag::COPY));
            let [first, last] = times[gpu].get_or_insert([event.start, event.end]);
            (*first, *last) = (event.start.min(*first), event.end.max(*last));
            events.push(Event { key: launched, kind: kind::LAUNCH, ..event })?;
            events.push(Event { key: event.start, detail: launched, ..event })?;
        }
        Ok(())
    })?;

    let process = tally.processes.len();
    tally.processes.extend((!is_repeat || process == 0).then_some(trace.process));
    tally.has.timeline |= !trace.is_serialized && !is_repeat && times.iter().any(Option::is_some);
    let mut used = Vec::from_iter(
        trace
            .gpus
            .values()
            .enumerate()
            .filter(|(gpu, _)| times[*gpu].is_some())
            .map(|(gpu, it)| (it.0, gpu)),
    );
    used.sort_unstable();
    let mut gpus = vec![None; chips.len()];
    for (index, gpu) in used {
        gpus[gpu] = times[gpu].map(|times| (tally.gpus.len(), times));
        let times = times[gpu].unwrap_or_default();
        tally.gpus.push(GpuTally {
            process,
            index,
            times,
            chip: chips[gpu],
            ..GpuTally::default()
        });
    }
    if let Some((collectives, host)) = trace.collectives {
        collectives.finish(|it| {
            let gpu = trace.gpus.get_index_of(&it.agent).and_then(|gpu| gpus[gpu]);
            let counted = gpu.filter(|_| window.part(it.times[0]).is_some());
            counted.map_or(Ok(()), |(position, _)| tally.matcher.add(host, position, it))
        })?;
    }
    let threads = trace.threads_with_ranges;
    let leader = threads.iter().next().copied().filter(|_| threads.len() == 1);
    Ok(Joined { tally, events, window, kernels, gpus, launches, leader, origin: trace.times[0] })
}
