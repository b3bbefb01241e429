//! From a job's flags to what the injected library is asked to collect, counters aside.

use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use rocprof_pcs::{Method, Unit};
use rocprof_request::ring::Limits;
use rocprof_request::{
    Collection, KernelFilter, Level, NameForm, Numbers, Period, Sampling, TRACES, ThreadTrace,
};

use super::flags::{self, Flags, TimeUnit};

/// What `--att-activity` streams.
const ACTIVITY_COUNTERS: [&str; 8] = [
    "SQ_BUSY_CU_CYCLES",
    "SQ_VALU_MFMA_BUSY_CYCLES",
    "SQ_ACTIVE_INST_VALU",
    "SQ_ACTIVE_INST_LDS",
    "SQ_ACTIVE_INST_VMEM",
    "SQ_ACTIVE_INST_FLAT",
    "SQ_ACTIVE_INST_SCA",
    "SQ_ACTIVE_INST_MISC",
];

/// A shorter cycle of collection periods would do nothing but switch.
const SHORTEST_CYCLE: Duration = Duration::from_micros(100);

/// Settles `flags`, filling in what one flag implies for another, and says what they ask for.
pub(super) fn settle(flags: &mut Flags, warnings: &mut Vec<String>) -> anyhow::Result<Collection> {
    if flags.tracing.kokkos_trace == Some(true) {
        flags.tracing.narrow.given.entry("marker").or_insert(true);
        flags.output.kernel_rename.get_or_insert(true);
    }
    let flags::Counters { pmc, pmc_groups, preset, .. } = &flags.counters;
    let counts = !pmc.is_empty() || !pmc_groups.is_empty() || !preset.is_empty();
    let sampling = sampling(&flags.sampling);
    let thread_trace = thread_trace(&flags.att, warnings)?;
    ensure!(
        flags.counters.pmc.is_empty() || flags.counters.pmc_groups.is_empty(),
        "--pmc and --pmc-groups cannot be combined; put the counters of --pmc in each group"
    );
    ensure!(
        !counts || sampling.is_none(),
        "a GPU cannot collect counters and PC samples at once; make them two runs, or two jobs"
    );
    ensure!(
        !counts || thread_trace.as_ref().is_none_or(|trace| trace.counters.is_empty()),
        "counters cannot be both collected and streamed into a thread trace; make them two runs"
    );
    if flags.counters.pmc_group_interval.is_some() && flags.counters.pmc_groups.is_empty() {
        warnings.push("--pmc-group-interval has no effect without --pmc-groups".into());
    }

    if flags.counters.extra_counters.is_some() && !counts && thread_trace.is_none() {
        warnings
            .push("--extra-counters only defines counters; name those to read with --pmc".into());
    }

    let kernels = kernel_filter(flags)?;
    let filters =
        kernels.include.is_some() || kernels.exclude.is_some() || kernels.iterations.is_some();
    if filters && !counts && thread_trace.is_none() {
        warnings.push(
            "kernel filters apply to counters and thread traces only, so here they have no effect"
                .into(),
        );
    }

    let chose =
        counts || sampling.is_some() || thread_trace.is_some() || chooses_traces(&flags.tracing);
    let keep_last = flags.attach.keep_last.iter().copied().reduce(|earlier, later| Limits {
        bytes: later.bytes.or(earlier.bytes),
        time: later.time.or(earlier.time),
    });
    ensure!(
        keep_last.is_none() || thread_trace.is_none(),
        "--keep-last cannot bound thread traces, which are files of their own; narrow them with the kernel filters"
    );
    let mut traces = traces(&flags.tracing, !chose);
    let backtrace = flags.tracing.backtrace == Some(true);
    if backtrace && !traces.iter().any(|name| name == "hip_runtime") {
        traces.insert(0, "hip_runtime".into());
    }
    // Its runtime takes a tool only as it starts.
    traces.retain(|name| name != "ompt" || flags.attach.pid.is_none());
    Ok(Collection {
        traces,
        backtrace,
        dormant: flags.attach.dormant == Some(true),
        keep_last,
        openmp_groups: match &flags.tracing.narrow.openmp_groups[..] {
            [] => vec![rocprof_request::OpenMpGroup::All],
            groups => groups.into(),
        },
        api_arguments: flags.tracing.api_arguments == Some(true),
        kernel_rename: flags.output.kernel_rename == Some(true),
        selected_regions: flags.filters.selected_regions == Some(true),
        nested_regions: flags.filters.selected_regions_ref_count == Some(true),
        ranks: flags.filters.profile_mpi_ranks.clone(),
        periods: periods(&flags.filters)?,
        kernels,
        counters: counts.then(Default::default),
        definitions: flags
            .counters
            .extra_counters
            .as_deref()
            .map(std::path::absolute)
            .transpose()?
            .map(Into::into),
        sampling,
        thread_trace,
    })
}

fn chooses_traces(tracing: &flags::Tracing) -> bool {
    [tracing.sys_trace, tracing.runtime_trace].contains(&Some(true))
        || tracing.families().iter().any(|(_, switch)| *switch == Some(true))
        || !traces(tracing, false).is_empty()
}

/// A narrow switch overrides the wide one that contains it.
fn traces(tracing: &flags::Tracing, by_default: bool) -> Vec<String> {
    let wide = [(tracing.sys_trace, Level::System), (tracing.runtime_trace, Level::Runtime)];
    let level = wide.into_iter().find(|(switch, _)| *switch == Some(true)).map(|(_, level)| level);
    let level = level.or(by_default.then_some(Level::Usual));
    let chosen = TRACES.iter().filter(|trace| {
        let family = tracing.families().into_iter().find(|(word, _)| trace.is_in(word));
        let switch =
            tracing.narrow.given.get(trace.name).copied().or(family.and_then(|(_, on)| on));
        switch.unwrap_or(Some(trace.level) <= level)
    });
    chosen.map(|trace| trace.name.into()).collect()
}

fn kernel_filter(flags: &Flags) -> anyhow::Result<KernelFilter> {
    let ranges = &flags.filters.kernel_iteration_range;
    let iterations =
        (!ranges.is_empty()).then(|| Numbers::of_launches(&ranges.join(","))).transpose();
    let unless_empty = |regex: &Option<String>| regex.clone().filter(|regex| !regex.is_empty());
    Ok(KernelFilter {
        include: unless_empty(&flags.filters.kernel_include_regex),
        exclude: unless_empty(&flags.filters.kernel_exclude_regex),
        iterations: iterations.map_err(|cause| anyhow!("--kernel-iteration-range: {cause}"))?,
        names: match (flags.output.truncate_kernels, flags.output.mangled_kernels) {
            (_, Some(true)) => NameForm::Mangled,
            (Some(true), _) => NameForm::Truncated,
            _ => NameForm::Demangled,
        },
    })
}

fn periods(filters: &flags::Filters) -> anyhow::Result<Vec<Period>> {
    let seconds = match filters.collection_period_unit.unwrap_or(TimeUnit::Sec) {
        TimeUnit::Hour => 3600.0,
        TimeUnit::Min => 60.0,
        TimeUnit::Sec => 1.0,
        TimeUnit::Msec => 1e-3,
        TimeUnit::Usec => 1e-6,
        TimeUnit::Nsec => 1e-9,
    };
    let time = |count: f64| {
        Duration::try_from_secs_f64(count * seconds).context("--collection-period is too long")
    };
    let mut periods = Vec::<Period>::new();
    for spec in &filters.collection_period {
        if periods.last().is_some_and(|period| period.repeat == 0) {
            bail!("--collection-period: only the last period can repeat for ever");
        }
        let period = Period {
            delay: time(spec.delay)?,
            duration: time(spec.duration)?,
            repeat: spec.repeat,
        };
        ensure!(
            period.repeat == 1 || period.delay.saturating_add(period.duration) >= SHORTEST_CYCLE,
            "--collection-period: a period that repeats must last at least {SHORTEST_CYCLE:?}"
        );
        periods.push(period);
    }
    Ok(periods)
}

fn sampling(flags: &flags::Sampling) -> Option<Sampling> {
    let &flags::Sampling {
        pc_sampling_method: method,
        pc_sampling_unit: unit,
        pc_sampling_interval: interval,
    } = flags;
    if (method, unit, interval) == (None, None, None) {
        return None;
    }
    let unit =
        unit.unwrap_or(if method == Some(Method::Stochastic) { Unit::Cycles } else { Unit::Time });
    let by_time = unit == Unit::Time;
    let method = method.unwrap_or(if by_time { Method::HostTrap } else { Method::Stochastic });
    Some(Sampling {
        method,
        unit,
        interval: interval.unwrap_or(if by_time { 1000 } else { 1 << 20 }),
        gpus: Vec::new(),
    })
}

fn thread_trace(
    flags: &flags::ThreadTrace,
    warnings: &mut Vec<String>,
) -> anyhow::Result<Option<ThreadTrace>> {
    let mut trace = ThreadTrace {
        target_cu: flags.att_target_cu,
        simd_select: flags.att_simd_select,
        buffer_size: flags.att_buffer_size,
        shader_engine_mask: flags.att_shader_engine_mask,
        gpus: flags.att_gpu_index.clone(),
        counters: flags.att_perfcounters.iter().flat_map(|list| list.0.clone()).collect(),
        counter_period: flags.att_perfcounter_ctrl.filter(|&period| period > 0),
        serialize_all: flags.att_serialize_all == Some(true),
        following: flags.att_consecutive_kernels.unwrap_or(1).saturating_sub(1),
    };
    if let Some(period @ 1..) = flags.att_activity {
        ensure!(
            trace.counters.is_empty() && trace.counter_period.is_none(),
            "--att-activity sets the counters and their period; drop --att-perfcounters and --att-perfcounter-ctrl"
        );
        trace.counters = ACTIVITY_COUNTERS.map(|name| (name.to_owned(), 0xf)).into();
        trace.counter_period = Some(period);
    }
    if flags.advanced_thread_trace != Some(true) {
        if trace != ThreadTrace::default() {
            warnings.push("the --att-* settings have no effect without --att".into());
        }
        return Ok(None);
    }
    if trace.counters.is_empty() != trace.counter_period.is_none() {
        warnings.push("no counters are streamed: that takes both --att-perfcounters and --att-perfcounter-ctrl".into());
        (trace.counters, trace.counter_period) = (Vec::new(), None);
    }
    Ok(Some(trace))
}
