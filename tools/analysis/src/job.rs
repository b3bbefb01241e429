//! The ranks of a job, side by side. `sql/job.sql` has the same definitions.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rocprof_formats::internal::{self, Arrival, describe_missing, missing_ranks};
use rocprof_schema::CollectiveOperation;

use crate::results::{AcrossRanks, Analysis, Clock, Collective, Gpu, Job, Member};
use crate::tally::{RankTotals, Tally};
use crate::timing::{grow, total};

/// After so many kinds of collective, sizes are rounded up to a power of two.
const MOST_SIZES: usize = 10_000;

/// Tallies how each GPU came to its collectives, and gives those with the hosts' clocks.
pub(crate) fn match_collectives(tally: &mut Tally) -> Result<(Vec<Collective>, Vec<Clock>)> {
    let mut kinds = BTreeMap::<_, Collective>::new();
    let mut clocks = std::mem::take(&mut tally.matcher).finish()?.each(|parts| {
        let place = |it: &Arrival| {
            let gpu = &tally.gpus[it.member as usize];
            (tally.processes[gpu.process].rank, gpu.index)
        };
        parts.sort_unstable_by_key(|it| (Reverse(it.start), place(it)));
        let (last, wait) = (parts[0], |it: &Arrival| parts[0].start.abs_diff(it.start));
        for (position, part) in parts.iter().enumerate().filter(|_| last.sequence > 0) {
            let gpu = &mut tally.gpus[part.member as usize].collective_waits;
            gpu.collectives += 1;
            grow(&mut gpu.wait_ns, wait(part));
            if position == 0 {
                gpu.last_count += 1;
                grow(&mut gpu.late_ns, wait(&parts[parts.len() / 2]));
            }
        }
        let Some(operation) = last.operation() else { return };
        let mut key =
            (operation as u32, last.ranks, parts.iter().map(|it| it.bytes).max().unwrap_or(0));
        if kinds.len() >= MOST_SIZES && !kinds.contains_key(&key) {
            key.2 = key.2.checked_next_power_of_two().unwrap_or(u64::MAX);
        }
        let (_, ranks, bytes) = key;
        let kind = kinds.entry(key).or_insert_with(|| Collective {
            name: format!("{operation:?}"),
            ranks,
            bytes,
            ..Collective::default()
        });
        kind.count += 1;
        grow(&mut kind.latency_ns, parts.iter().map(|it| it.duration).min().unwrap_or(0));
        grow(&mut kind.wait_ns, total(parts.iter().map(wait)));
        kind.bus_gb_per_s =
            bus_share(operation, ranks.max(1).into()) * bytes as f64 * kind.count as f64
                / kind.latency_ns.max(1) as f64;
    })?;
    let mut collectives = Vec::from_iter(kinds.into_values());
    collectives.sort_by_key(|it| Reverse(it.latency_ns));
    if clocks.len() < 2 {
        clocks.clear();
    }
    Ok((collectives, clocks))
}

/// How often each byte crosses the busiest link.
fn bus_share(operation: CollectiveOperation, ranks: f64) -> f64 {
    match operation {
        CollectiveOperation::AllReduce => 2.0 * (ranks - 1.0) / ranks,
        CollectiveOperation::Broadcast | CollectiveOperation::Reduce => 1.0,
        _ => (ranks - 1.0) / ranks,
    }
}

fn across<K: Ord + Copy>(
    name: String,
    times: Vec<(u64, K)>,
    member: impl Fn(K) -> Member,
) -> Option<AcrossRanks> {
    let ranks = times.len() as u32;
    let internal::Across { times: [min_ns, median_ns, max_ns], outlier } =
        internal::Across::of(times)?;
    Some(AcrossRanks { name, ranks, min_ns, median_ns, max_ns, outlier: member(outlier) })
}

fn across_ranks(
    totals: &RankTotals,
    name: impl Fn(u32) -> String,
    members: &BTreeMap<u32, Member>,
) -> Vec<AcrossRanks> {
    let mut rows = Vec::from_iter(totals.by_name.iter().filter_map(|(id, times)| {
        let mut by_rank = BTreeMap::new();
        times.iter().for_each(|(rank, time)| grow(by_rank.entry(*rank).or_default(), *time));
        let times = by_rank.into_iter().map(|(rank, time)| (time, rank)).collect();
        across(name(*id), times, |rank| members.get(&rank).cloned().unwrap_or_default())
    }));
    rows.sort_by(|a, b| (b.max_ns, &a.name).cmp(&(a.max_ns, &b.name)));
    rows
}

/// Says which ranks are missing and, if there are several, how they differ.
pub(crate) fn compare_ranks(analysis: &mut Analysis, tally: &Tally) {
    let present = BTreeSet::from_iter(tally.processes.iter().filter_map(|it| it.rank));
    let missing = missing_ranks(&present, tally.processes.iter().filter_map(|it| it.ranks).max());
    analysis.warnings.splice(..0, describe_missing(&missing));
    if present.len() < 2 {
        return;
    }
    analysis.gpus.sort_by_key(|it| it.member.rank);
    let (mut members, mut gpus) = (BTreeMap::new(), BTreeMap::<u32, BTreeSet<_>>::new());
    analysis
        .gpus
        .iter()
        .for_each(|it| gpus.entry(it.member.rank).or_default().extend(it.member.gpu));
    for process in &tally.processes {
        let rank = process.rank.unwrap_or(0);
        let gpu = gpus.get(&rank).filter(|all| all.len() == 1).and_then(|all| all.first().copied());
        members.entry(rank).or_insert_with(|| Member { rank, host: process.host.clone(), gpu });
    }
    let time = ["compute", "communication", "copy", "idle"].into_iter().enumerate().filter_map(
        |(part, name)| {
            let entry = |(position, it): (usize, &Gpu)| {
                (
                    [it.compute_ns, it.communication_ns, it.copy_ns, it.idle_ns][part],
                    (it.member.rank, position),
                )
            };
            let times = analysis.gpus.iter().enumerate().map(entry).collect();
            across(name.into(), times, |(_, position)| analysis.gpus[position].member.clone())
        },
    );
    let cut_short = tally.processes.iter().filter(|it| it.is_cut_short).filter_map(|it| it.rank);
    let job = Job {
        ranks: present.len() as u32,
        hosts: BTreeSet::from_iter(tally.processes.iter().map(|it| &it.host)).len() as u32,
        missing_ranks: missing.into_iter().map(|run| run.into_inner().into()).collect(),
        cut_short_ranks: Vec::from_iter(BTreeSet::from_iter(cut_short)),
        time: time.collect(),
        kernels: across_ranks(&tally.kernel_totals, |name| tally.names[name].into(), &members),
        ranges: across_ranks(&tally.range_totals, |name| tally.range_name(name, None), &members),
    };
    analysis.title = format!("{} ranks on {}", job.ranks, internal::hosts(job.hosts as usize));
    analysis.job = Some(job);
}
