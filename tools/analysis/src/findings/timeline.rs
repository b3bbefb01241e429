//! Problems that show in when things happen.

use std::collections::BTreeMap;

use super::*;
use crate::results::Cause;
use crate::tally::GpuTally;
use crate::timing::median;

const MILLISECOND: u64 = 1_000_000;

pub(super) fn gpu_idle(it: &Evidence) -> Outcome {
    need(it.tally.has.timeline, TIMELINE)?;
    let cause = |gpu: &GpuTally, cause| gpu.idle.get(&cause).copied().unwrap_or(0);
    let waiting = |gpu: &GpuTally| cause(gpu, Cause::HostWait) + cause(gpu, Cause::Unknown);
    let is_idle = |gpu: &&GpuTally| {
        waiting(gpu) >= MILLISECOND
            && percent(waiting(gpu), gpu.total - cause(gpu, Cause::StartUp)) >= 20.0
    };
    let idle = Vec::from_iter(it.tally.gpus.iter().filter(is_idle));
    let worst =
        idle.iter().max_by_key(|gpu| waiting(gpu)).zip(it.worst(it.tally.host_waits.iter()).next());
    let found = worst.map(|(gpu, (mut place, sum))| {
        let doing = match sum.amount {
            _ if !it.tally.has.hip_calls => "--hip-runtime-trace would show what the host did meanwhile".into(),
            0 => format!("For {} of that, the host ran its own code at this place", time(sum.time)),
            _ => format!("For {} of that, the host was in {}", time(sum.time), place.subject),
        };
        if sum.amount == 0 {
            place.subject = format!("before {}", rocprof_formats::internal::shorten_function(&place.subject));
        }
        let others = if idle.len() > 1 { format!(", as did {} more", idle.len() - 1) } else { String::new() };
        let evidence = format!(
            "{} waited for work for {}, {:.0}% of its time{others}. {doing}.",
            it.tally.gpu_name(gpu), time(waiting(gpu)), percent(waiting(gpu), gpu.total)
        );
        let remedy = "Keep its queue full: prepare the next batch while this one runs, on another thread if need be, and launch ahead of waiting.";
        finding("The GPU waits for the host", waiting(gpu), evidence, place, remedy)
    });
    Ok(Vec::from_iter(found))
}

pub(super) fn tiny_kernels(it: &Evidence) -> Outcome {
    need(it.tally.has.timeline, TIMELINE)?;
    let tiny = it.tally.tiny_kernels.iter().map(|(_, sum)| [sum.count, sum.time, sum.amount]);
    let [number, stake, running] =
        tiny.fold([0; 3], |all, one| [0, 1, 2].map(|at| one[at].saturating_add(all[at])));
    let all = number
        .max(total(it.analysis.kernels.iter().map(|kernel| kernel.time.count)) / it.processes);
    let are_many =
        number >= 40 && it.is_share(stake, if percent(number, all) >= 50.0 { 0.2 } else { 2.0 });
    let worst = it.tally.tiny_kernels.iter().max_by_key(|(_, sum)| sum.time).filter(|_| are_many);
    let place = worst.and_then(|(site, _)| it.worst(it.tally.launches.named(site.name)).next());
    let found = place.map(|(place, _)| {
        let evidence = format!(
            "{} of {} ran for under 10 us, {} on average. With the gaps before them, they took {}.",
            HumanCount(number),
            count(all, "kernel"),
            time(running / number),
            time(stake)
        );
        finding(
            "Many kernels are too short to pay for their launch",
            stake,
            evidence,
            place,
            "Fuse them, or capture them in a HIP graph. In PyTorch, try torch.compile.",
        )
    });
    Ok(Vec::from_iter(found))
}

pub(super) fn slow_step(it: &Evidence) -> Outcome {
    let tally = it.tally;
    let is_step = |range: u32| {
        Some(&tally.ranges[range as usize]).is_some_and(|it| it.repeats() >= 4 && !it.is_operator)
    };
    let is_outermost = |range: &u32| {
        is_step(*range) && !tally.ancestry(Some(*range)).skip(1).any(|(outer, _)| is_step(outer))
    };
    let steps = Vec::from_iter((0..tally.ranges.len() as u32).filter(is_outermost));
    need(!steps.is_empty(), "a ROCTx range around each of five or more steps, and --marker-trace")?;
    let found = steps.into_iter().filter_map(|range| {
        let ((parent, name), all) = tally.ranges.get_index(range as usize)?;
        let (usual, &(longest, number)) = (all.lengths.timing(), all.worst.first()?);
        let [low, high] = usual.quartiles_ns;
        let limit = usual.median_ns.saturating_mul(2).max(high.saturating_add((high - low).saturating_mul(3)));
        let slow = Vec::from_iter(all.worst.iter().filter(|it| it.0 > limit).map(|it| it.0 - usual.median_ns));
        let (stake, subject) = (total(slow.iter().copied()), tally.range_name(*name, Some(number)));
        let evidence = format!(
            "The slowest took {}, where the median is {}. {} of {} took over twice as long; the first is not counted.",
            time(longest), time(usual.median_ns), slow.len(), all.repeats()
        );
        let remedy = "See what that one does that the others do not, such as saving, logging or compiling: give its name to --range.";
        let matters = longest.saturating_sub(usual.median_ns) >= 5 * MILLISECOND && percent(stake, (usual.total_ns / all.processes.max(1)).max(it.span)) >= 5.0;
        matters.then(|| finding("Some steps are far slower than the rest", stake, evidence, Place { subject, range: tally.path(*parent), ..Place::default() }, remedy))
    });
    Ok(found.collect())
}

/// The peer whose measure is furthest above the others' median, with that excess.
fn outlier(measures: &[u64]) -> Option<(usize, u64)> {
    let (worst, most) = measures.iter().copied().enumerate().max_by_key(|(_, measure)| *measure)?;
    Some((
        worst,
        most - median(measures.iter().enumerate().filter(|it| it.0 != worst).map(|it| *it.1)),
    ))
}

/// For each peer, for how long the others waited for it in collectives.
fn lateness(it: &Evidence, peers: &[&GpuTally]) -> Vec<u64> {
    if peers.iter().any(|gpu| gpu.collective_waits.collectives > 0) {
        return peers.iter().map(|gpu| gpu.collective_waits.late_ns).collect();
    }
    // With no records of collectives, kernels are matched by their order.
    let boot = |gpu: &GpuTally| &it.tally.processes[gpu.process].boot;
    let has_one_clock = peers.iter().all(|gpu| {
        gpu.process == peers[0].process || !boot(gpu).is_empty() && boot(gpu) == boot(peers[0])
    });
    let mut late = vec![0; peers.len()];
    // The first one also waits for ranks to start.
    for number in 1..peers.iter().map(|gpu| gpu.collectives.len()).min().unwrap_or(0) {
        let times = Vec::from_iter(peers.iter().map(|gpu| gpu.collectives[number]));
        // All end together, so the last to come has the shortest.
        let longest = times.iter().map(|[start, end]| end - start).max().unwrap_or(0);
        let by_length =
            outlier(&Vec::from_iter(times.iter().map(|[start, end]| longest - (end - start))));
        let is_in_step = peers.iter().map(|gpu| gpu.collectives[number - 1][0]).max()
            < times.iter().map(|it| it[0]).min();
        let by_start = (has_one_clock && is_in_step)
            .then(|| outlier(&Vec::from_iter(times.iter().map(|it| it[0]))))
            .flatten();
        if let Some((peer, time)) =
            [by_length, by_start].into_iter().flatten().max_by_key(|it| it.1)
        {
            grow(&mut late[peer], time);
        }
    }
    late
}

/// A folder may also hold one run after another.
fn are_of_one_job(it: &Evidence, peers: &[&GpuTally]) -> bool {
    let is_ranked = peers.iter().all(|gpu| it.tally.processes[gpu.process].rank.is_some());
    let ends = |end: usize| peers.iter().map(move |gpu| gpu.times[end]);
    is_ranked
        || peers.iter().all(|gpu| gpu.process == peers[0].process)
        || ends(0).max() < ends(1).min()
}

pub(super) fn straggler(it: &Evidence) -> Outcome {
    need(it.tally.has.timeline, TIMELINE)?;
    // Peers run the same kernels, but for those of the runtime.
    let mut groups = BTreeMap::<_, Vec<&GpuTally>>::new();
    let is_own = |name: &&u32| {
        it.tally.launches.named(**name).next().is_some()
            && !it.tally.names[**name].starts_with("__amd_rocclr_")
    };
    for gpu in &it.tally.gpus {
        let mut names = Vec::from_iter(
            gpu.kernel_names.iter().filter(is_own).copied().filter(|_| gpu.collectives.is_empty()),
        );
        names.sort_unstable();
        groups.entry(names).or_default().push(gpu);
    }
    groups.retain(|_, peers| peers.len() > 1 && are_of_one_job(it, peers));
    need(!groups.is_empty(), "several GPUs or ranks that run the same kernels")?;
    let found = groups.values().filter_map(|peers| {
        let measure = |of: fn(&GpuTally) -> u64| Vec::from_iter(peers.iter().map(|gpu| of(gpu)));
        let (computing, lasting) = (measure(|gpu| gpu.unions[0]), measure(|gpu| gpu.total - gpu.idle.get(&Cause::StartUp).unwrap_or(&0)));
        let signs = [
            (outlier(&lateness(it, peers)), 0, "came late to collectives, which kept the others waiting for"),
            (outlier(&computing), median(computing.clone()) / 4, "computed longer than the median of the others, by"),
            (outlier(&lasting), median(lasting.clone()) / 2, "took longer than the median of the others, by"),
        ];
        let is_clear = |excess, least| excess >= MILLISECOND.max(least) && it.is_share(excess, 10.0);
        let (peer, excess, what) = signs.into_iter().find_map(|(found, least, what)| found.filter(|it| is_clear(it.1, least)).map(|it| (it.0, it.1, what)))?;
        let (mut subject, process) = (it.tally.gpu_name(peers[peer]), &it.tally.processes[peers[peer].process]);
        if process.rank.is_some() && !process.host.is_empty() {
            subject += &format!(" on {}", process.host);
        }
        let evidence = format!("Of {} that do the same work, {subject} {what} {}.", count(peers.len() as u64, "GPU"), time(excess));
        let remedy = "Even out the work, or see what slows that one: compare its recording with another's by `rocprof-rs diff`.";
        Some(finding("One GPU holds up the others", excess, evidence, Place { subject, ..Place::default() }, remedy))
    });
    Ok(found.collect())
}
