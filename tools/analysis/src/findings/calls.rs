//! Problems in how the program calls the runtime.

use indicatif::HumanBytes;
use rocprof_schema::role::Role;

use super::*;

/// Less memory than this is not worth pinning, or worrying about.
const MUCH_MEMORY: u64 = 64 << 10;

fn role(it: &Evidence, site: Site) -> Role {
    Role::of(&it.tally.names[site.name])
}

pub(super) fn blocking_call(it: &Evidence) -> Outcome {
    need(it.tally.has.timeline, TIMELINE)?;
    need(it.tally.has.hip_calls, CALLS)?;
    // One wait in each step is usual; one after every few kernels is not.
    let is_costly = |(_, sum): &(Site, Sum)| {
        sum.rounds >= LOOP_ROUNDS
            && it.is_share(sum.time, if sum.amount <= 2 * sum.count { 2.0 } else { 15.0 })
    };
    let found = it.worst(it.tally.waits.iter().filter(is_costly)).map(|(place, sum)| {
        let evidence = format!(
            "{} of {} each waited for the GPU, after {:.1} kernels on average. It then stood idle for {} in all.",
            count(sum.count, "call"), place.subject, sum.amount as f64 / sum.count as f64, time(sum.time)
        );
        let remedy = "Wait once, after many launches. Copy with hipMemcpyAsync, and order streams with hipStreamWaitEvent.";
        finding("Waiting for the GPU drains its queue", sum.time, evidence, place, remedy)
    });
    Ok(found.collect())
}

pub(super) fn pageable_copy(it: &Evidence) -> Outcome {
    need(it.tally.has.facts, FACTS)?;
    let matters = |(site, sum): &(Site, Sum)| match role(it, *site) {
        Role::Copy => it.is_share(sum.time, if sum.count >= 3 { 0.1 } else { 5.0 }),
        _ => {
            sum.rounds >= LOOP_ROUNDS
                && sum.amount / sum.count >= MUCH_MEMORY
                && it.is_share(sum.time, 1.0)
        }
    };
    let found = it.worst(it.tally.pageable.iter().filter(matters)).map(|(place, sum)| {
        let evidence = format!(
            "{} of {} moved {} to or from pageable memory, and held the host for {}.",
            count(sum.count, "call"), place.subject, HumanBytes(sum.amount), time(sum.time)
        );
        let remedy = "Pin that memory: take it from hipHostMalloc, or register it once with hipHostRegister. In PyTorch, use pin_memory=True.";
        finding("Copies use pageable host memory", sum.time, evidence, place, remedy)
    });
    Ok(found.collect())
}

pub(super) fn allocation_in_loop(it: &Evidence) -> Outcome {
    need(it.tally.has.hip_calls, CALLS)?;
    need(!it.analysis.kernels.is_empty(), KERNELS)?;
    // A range that is not folded, or a loop that is unrolled, spreads a loop's calls over many sites.
    let of =
        |wanted| it.tally.allocations.iter().filter(move |(site, _)| role(it, *site) == wanted);
    let total = |wanted, part: fn(Sum) -> u64| total(of(wanted).map(|(_, sum)| part(sum)));
    let repeated = |wanted| total(wanted, |sum| sum.rounds.saturating_sub(1)) + 1 >= LOOP_ROUNDS;
    let spent = |sum: Sum| if sum.rounds > 1 { sum.time } else { 0 };
    let stake = total(Role::Allocate, spent).saturating_add(total(Role::Free, spent));
    let worst = it.worst(of(Role::Allocate).filter(|(_, sum)| sum.rounds > 1)).next();
    let found = worst.filter(|_| repeated(Role::Allocate) && repeated(Role::Free)).map(|(place, _)| {
        let [taken, freed] = [Role::Allocate, Role::Free].map(|role| total(role, |sum| if sum.rounds > 1 { sum.count } else { 0 }));
        let evidence = format!(
            "Between kernels, {} and {} took {}. Freeing also waits for the GPU.",
            count(taken, "allocation"), count(freed, "free"), time(stake)
        );
        let remedy = "Allocate once, before the loop, and reuse the memory; or use a pool, as hipMallocAsync does.";
        finding("Memory is allocated and freed in a loop", stake, evidence, place, remedy)
    });
    Ok(Vec::from_iter(found))
}

fn status_name(status: u64) -> String {
    let name = match status {
        1 => "InvalidValue",
        2 => "OutOfMemory",
        9 => "InvalidConfiguration",
        17 => "InvalidDevicePointer",
        21 => "InvalidMemcpyDirection",
        98 => "InvalidDeviceFunction",
        100 => "NoDevice",
        101 => "InvalidDevice",
        209 => "NoBinaryForGpu",
        400 => "InvalidHandle",
        700 => "IllegalAddress",
        701 => "LaunchOutOfResources",
        719 => "LaunchFailure",
        801 => "NotSupported",
        _ => return format!("error {status}"),
    };
    format!("hipError{name} ({status})")
}

pub(super) fn failed_call(it: &Evidence) -> Outcome {
    need(it.tally.has.results, FACTS)?;
    let found = it.worst(it.tally.failures.iter()).map(|(place, sum)| {
        let evidence = format!("{} of {} returned {}.", count(sum.count, "call"), place.subject, status_name(sum.amount));
        let remedy = "Check each result: the work of a call that fails is not done. --backtrace shows where it was made.";
        finding("A call failed", sum.time, evidence, place, remedy)
    });
    Ok(found.collect())
}

pub(super) fn memory_growth(it: &Evidence) -> Outcome {
    let Tally { has, ranges, growth, kept, .. } = it.tally;
    need(has.facts || has.allocations, "--hip-runtime-trace or --memory-allocation-trace")?;
    need(!it.analysis.kernels.is_empty(), KERNELS)?;
    let rising = ranges.values().filter(|range| {
        !range.is_operator
            && range.growth.count >= 4 * range.processes.max(1)
            && range.growth.count * 4 >= range.lengths.count * 3
    });
    // Layers are set up once, in ranges that are part of no step.
    let in_steps = rising
        .filter(|range| range.kernel_count > 0)
        .map(|range| range.growth.amount / range.processes.max(1))
        .max();
    let grown = in_steps.unwrap_or(0).max(*growth);
    let worst = it.worst(kept.iter().filter(|(_, sum)| sum.count >= 4)).next();
    let found = worst.filter(|_| grown >= MUCH_MEMORY).map(|(place, sum)| {
        let evidence = format!(
            "The memory in use kept rising, by {}. At the last kernel, {} from this place still held {}.",
            HumanBytes(grown), count(sum.count, "block"), HumanBytes(sum.amount)
        );
        finding("Memory in use grows", 0, evidence, place, "Free or reuse what each step allocates, or a long run will exhaust the GPU's memory.")
    });
    Ok(Vec::from_iter(found))
}
