//! Problems within one kernel.

use rocprof_schema::role::KernelRole;

use super::*;
use crate::results::{Kernel, Verdict};
use crate::summarize;
use crate::tally::KernelTally;

/// Those of AMD's libraries are tuned as they are, and cannot be changed.
fn is_given(name: &str) -> bool {
    ["__amd_rocclr_", "Cijk_"].iter().any(|start| name.starts_with(start))
        || KernelRole::of(name) == KernelRole::Communication
}

/// Shows `rule` each kernel that takes a hundredth of all kernels' time, with its GPU's compute units.
/// It gives a share of the kernel's time, and the evidence.
fn each(
    it: &Evidence,
    [title, remedy]: [&str; 2],
    rule: impl Fn(&Kernel, &KernelTally, u32) -> Option<(f64, String)>,
) -> Outcome {
    let (tally, whole) = (it.tally, it.analysis.kernel_time());
    let large = tally.kernels.iter().filter(|((name, _), all)| {
        percent(all.durations.total, whole) >= 1.0 && !is_given(&tally.names[*name])
    });
    let found = large.filter_map(|(&(name, chip), all)| {
        let (share, evidence) = rule(
            &summarize::kernel(tally, (name, chip), all),
            all,
            tally.chips[chip].compute_units,
        )?;
        let (place, _) = it.worst(tally.launches.named(name)).next()?;
        let evidence = format!(
            "{evidence} It took {} in {}.",
            time(all.durations.total),
            count(all.durations.count, "run")
        );
        Some(finding(
            title,
            (share.clamp(0.0, 1.0) * all.durations.total as f64) as u64 / it.processes,
            evidence,
            place,
            remedy,
        ))
    });
    Ok(found.collect())
}

/// Shorter ones cost their launch, whatever they do.
fn is_long(kernel: &Kernel) -> bool {
    kernel.time.mean_ns >= 10_000.0
}

fn is_at_a_limit(kernel: &Kernel) -> bool {
    kernel.metrics.verdict.is_some_and(|verdict| verdict != Verdict::LatencyBound)
}

pub(super) fn small_grid(it: &Evidence) -> Outcome {
    need(
        it.analysis.kernels.iter().any(|kernel| kernel.workgroups.is_some()),
        "--kernel-trace, in a recording of rocprof-rs or rocprofv3",
    )?;
    let words = [
        "A grid is too small for the GPU",
        "Give it more workgroups: make each smaller, batch the launches, or run them on several streams.",
    ];
    each(it, words, |kernel, all, units| {
        let share = all.narrow.time as f64 / all.durations.total as f64;
        let groups = count(all.narrow.amount / all.narrow.count.max(1), "workgroup");
        (is_long(kernel) && share >= 0.4)
            .then(|| (share, format!("It has {groups} for {units} compute units.")))
    })
}

const REGISTERS: &str =
    "--kernel-trace, in a recording of rocprof-rs or rocprofv3 that names its GPU";

pub(super) fn low_occupancy(it: &Evidence) -> Outcome {
    need(it.analysis.kernels.iter().any(|kernel| kernel.occupancy.is_some()), REGISTERS)?;
    let words = [
        "Few waves fit on a compute unit",
        "Use less of that resource, so that more waves hide the memory's latency: try __launch_bounds__, smaller tiles or another workgroup size.",
    ];
    each(it, words, |kernel, _, units| {
        let occupancy = kernel
            .occupancy
            .as_ref()
            .filter(|it| it.percent <= 25.0 && is_long(kernel) && !is_at_a_limit(kernel))?;
        let used = match occupancy.limit? {
            "LDS" => format!(
                "{} bytes of LDS for {} work-items",
                kernel.lds_bytes, kernel.workgroup_size
            ),
            "VGPRs" => format!("{} VGPRs", kernel.vgprs),
            other => other.into(),
        };
        // With no more workgroups than compute units, nothing more would run anyway.
        kernel.workgroups.is_none_or(|groups| groups > f64::from(units)).then(|| {
            (
                1.0 - occupancy.percent / 50.0,
                format!("Its {used} limit occupancy to {:.0}%.", occupancy.percent),
            )
        })
    })
}

pub(super) fn register_spill(it: &Evidence) -> Outcome {
    need(
        it.analysis.kernels.iter().any(|kernel| kernel.vgprs > 0 || kernel.scratch_bytes > 0),
        REGISTERS,
    )?;
    let words = [
        "A kernel spills to scratch memory",
        "Keep its variables in registers: index local arrays by constants, hold fewer values at once, or allow more registers with __launch_bounds__.",
    ];
    each(it, words, |kernel, _, _| {
        (kernel.scratch_bytes > 0).then(|| {
            (
                0.5,
                format!(
                    "Each work-item has {} bytes of scratch, for spills or a stack.",
                    kernel.scratch_bytes
                ),
            )
        })
    })
}

fn need_counters(
    it: &Evidence,
    has: fn(&Kernel) -> bool,
    preset: &'static str,
) -> Result<(), &'static str> {
    need(it.analysis.kernels.iter().any(has), preset)?;
    need(!it.analysis.is_virtual, "a physical GPU, as a virtual one's counts mean nothing")
}

pub(super) fn lds_conflicts(it: &Evidence) -> Outcome {
    need_counters(it, |kernel| kernel.metrics.lds_conflicts.is_some(), "--preset lds")?;
    let words = [
        "Accesses to the LDS conflict",
        "Have neighbouring lanes use different banks: pad each row of a tile by one element, or swizzle its columns.",
    ];
    each(it, words, |kernel, _, _| {
        let conflicts = kernel.metrics.lds_conflicts.filter(|it| *it >= 0.5)?;
        Some((
            0.5 * conflicts / (1.0 + conflicts),
            format!("Bank conflicts cost {conflicts:.1} cycles for each useful one."),
        ))
    })
}

pub(super) fn divergence(it: &Evidence) -> Outcome {
    need_counters(
        it,
        |kernel| kernel.metrics.active_lanes_percent.is_some(),
        "--preset divergence",
    )?;
    let words = [
        "Lanes of a wave diverge",
        "Have the 64 lanes of a wave take the same branches, and make the workgroup's size a multiple of 64.",
    ];
    each(it, words, |kernel, _, _| {
        let active = kernel.metrics.active_lanes_percent.filter(|it| *it <= 60.0)?;
        let busy = kernel
            .metrics
            .rates
            .iter()
            .find(|rate| rate.name == "vector busy")
            .map_or(50.0, |rate| rate.value.min(100.0));
        Some((
            (1.0 - active / 100.0) * busy / 100.0,
            format!("Vector instructions used {active:.0}% of their lanes."),
        ))
    })
}
