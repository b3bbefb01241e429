//! From what was tallied to the tables of an analysis.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::chip::Footprint;
use crate::rates;
use crate::results::*;
use crate::tally::{GpuTally, KernelTally, Site, Sites, Sum, Tally};
use crate::timing::grow;

const ORIGINS: usize = 3;
const TOP_KERNELS: usize = 3;

pub(crate) fn analysis(tally: &Tally) -> Analysis {
    let used = BTreeSet::from_iter(tally.gpus.iter().map(|gpu| gpu.chip));
    let mut kernels = Vec::from_iter(
        tally
            .kernels
            .iter()
            .filter(|it| it.1.durations.count > 0)
            .map(|(key, all)| kernel(tally, *key, all)),
    );
    kernels.sort_by(|a, b| (b.time.total_ns, &a.name).cmp(&(a.time.total_ns, &b.name)));
    let copy = |(name, (all, bytes)): (&u32, &(crate::timing::Durations, u64))| MemoryCopy {
        name: tally.names[*name].into(),
        time: all.timing(),
        bytes: *bytes,
    };
    let mut copies = Vec::from_iter(tally.copies.iter().map(copy));
    copies.sort_by_key(|it| Reverse(it.time.total_ns));
    let mut calls = Vec::from_iter(tally.calls.iter().map(|(name, (all, _))| Call {
        name: tally.names[*name].into(),
        time: all.timing(),
        called_from: origins(tally, &tally.callers, *name),
    }));
    calls.sort_by_key(|it| Reverse(it.time.total_ns));
    let has_counters = kernels.iter().any(|kernel| !kernel.metrics.rates.is_empty());
    Analysis {
        title: match &tally.processes[..] {
            [only] => only.title.clone(),
            many => format!("{} processes", many.len()),
        },
        is_virtual: used.iter().any(|chip| tally.chips[*chip].is_virtual()),
        gpus: tally.gpus.iter().map(|it| gpu(tally, it)).collect(),
        ranges: ranges(tally),
        kernels,
        copies,
        calls,
        rooflines: used
            .iter()
            .filter(|_| has_counters)
            .filter_map(|chip| tally.chips[*chip].roofline(tally.ceilings))
            .collect(),
        hotspots: [tally.samples.hotspots("samples"), tally.cycles.hotspots("cycles")]
            .into_iter()
            .flatten()
            .collect(),
        warnings: tally.warnings.clone(),
        ..Analysis::default()
    }
}

fn gpu(tally: &Tally, all: &GpuTally) -> Gpu {
    let ([computing, communicating, busy], process) = (all.unions, &tally.processes[all.process]);
    let gap = |it: &crate::tally::GapTally| Gap {
        start_ns: it.start,
        duration_ns: it.duration,
        cause: it.cause,
        call: it.call.map(|name| tally.names[name].into()),
        place: tally.place(it.site),
    };
    Gpu {
        name: tally.gpu_name(all),
        model: tally.chips[all.chip].model.clone(),
        process: process.title.clone(),
        member: Member {
            rank: process.rank.unwrap_or(0),
            host: process.host.clone(),
            gpu: Some(all.index),
        },
        collective_waits: all.collective_waits.clone(),
        total_ns: all.total,
        compute_ns: computing,
        communication_ns: communicating - computing,
        copy_ns: busy - communicating,
        idle_ns: all.total - busy,
        idle_by_cause_ns: all.idle.clone(),
        longest_gaps: all.gaps.iter().map(gap).collect(),
        timeline: all.timeline.clone(),
    }
}

/// That of the launches that took longest in all.
fn footprint(all: &KernelTally) -> Footprint {
    all.footprints.iter().max_by_key(|(_, time)| **time).map(|(it, _)| *it).unwrap_or_default()
}

pub(crate) fn kernel(tally: &Tally, (name, chip): (u32, usize), all: &KernelTally) -> Kernel {
    let (chip, footprint) = (&tally.chips[chip], footprint(all));
    let readings =
        all.counters.iter().map(|(name, readings)| (&tally.names[*name], *readings)).collect();
    Kernel {
        name: tally.names[name].into(),
        time: all.durations.timing(),
        gpus: all.gpus.iter().map(|gpu| tally.gpu_name(&tally.gpus[*gpu])).collect(),
        workgroups: (all.workgroups > 0)
            .then(|| all.workgroups as f64 / all.durations.count as f64),
        workgroup_size: footprint.workgroup_size,
        vgprs: footprint.vgprs.saturating_add(footprint.accum_vgprs),
        lds_bytes: footprint.lds_bytes,
        scratch_bytes: footprint.scratch_bytes,
        occupancy: chip.occupancy(&footprint),
        metrics: if all.counters.is_empty() {
            Metrics::default()
        } else {
            rates::count(chip, &readings)
        },
        launched_from: origins(tally, &tally.launches, name),
    }
}

fn origins(tally: &Tally, sites: &Sites, name: u32) -> Vec<CallSite> {
    let mut all = Vec::from_iter(sites.named(name).filter(|(site, _)| site.stack != 0));
    all.sort_by_key(|(_, sum)| Reverse(sum.time));
    let origin = |(site, sum): (Site, Sum)| CallSite {
        count: sum.count,
        total_ns: sum.time,
        place: tally.place(site),
    };
    all.into_iter().take(ORIGINS).map(origin).collect()
}

fn ranges(tally: &Tally) -> Vec<Range> {
    let mut kernels = HashMap::<u32, BTreeMap<u32, u64>>::new();
    for (site, sum) in tally.launches.iter() {
        site.range.inspect(|range| {
            grow(kernels.entry(*range).or_default().entry(site.name).or_default(), sum.time)
        });
    }
    // A range is made after its parent.
    let mut children = HashMap::<Option<u32>, Vec<Range>>::new();
    let in_order = |mut all: Vec<Range>| {
        all.sort_by(|a, b| {
            (b.host.total_ns.max(b.gpu_ns), &a.name).cmp(&(a.host.total_ns.max(a.gpu_ns), &b.name))
        });
        all
    };
    for (id, (&(parent, name), all)) in tally.ranges.iter().enumerate().rev() {
        let mut own = Vec::from_iter(kernels.remove(&(id as u32)).unwrap_or_default());
        own.sort_by_key(|(_, time)| Reverse(*time));
        let range = Range {
            name: tally.range_name(name, None),
            host: all.host.timing(),
            slowest: tally.range_name(name, Some(all.slowest_number)),
            gpu_ns: all.gpu_time,
            kernel_count: all.kernel_count,
            top_kernels: own
                .iter()
                .take(TOP_KERNELS)
                .map(|(name, _)| tally.names[*name].into())
                .collect(),
            children: in_order(children.remove(&Some(id as u32)).unwrap_or_default()),
        };
        children.entry(parent).or_default().push(range);
    }
    in_order(children.remove(&None).unwrap_or_default())
}
