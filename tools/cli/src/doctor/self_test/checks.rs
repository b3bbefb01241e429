//! What each check does in its own process, and how it judges what it got.

use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rocprof_att::collect::{self, Settings, TraceThreads};
use rocprof_att::{CodeObject, CodeObjects, Totals};
use rocprof_core::{Agent, Buffer, CopyDirection, DispatchRecord, Domains, Profiler, Record};
use rocprof_counters::{Catalogue, Count, CounterSet, Gpu, Sample as _, Value};
use rocprof_os::lock;
use rocprof_pcs::{Method, Sample, SamplePcs, Sampling, Unit};

use super::program::{COPY_BYTES, Program};
use super::{Verdict, kernel};

pub(super) struct Check {
    pub(super) name: &'static str,
    /// The value of `ROCPROFILER_QUEUE_INTERPOSITION`.
    pub(super) in_place: bool,
    pub(super) run: fn(&'static Agent) -> Result<Verdict>,
}

/// The first uses no profiler, so the others mean nothing if it fails.
pub(super) const CHECKS: [Check; 12] = [
    Check { name: "runtime alone", in_place: true, run: alone },
    Check { name: "calls", in_place: true, run: calls },
    Check { name: "kernels in place", in_place: true, run: kernels },
    Check { name: "kernels by proxy", in_place: false, run: kernels },
    Check { name: "kernel times", in_place: true, run: times },
    Check { name: "copies", in_place: true, run: copies },
    Check { name: "SQ_WAVES", in_place: false, run: dispatch_counters },
    Check { name: "device counters", in_place: false, run: device_counters },
    Check { name: "host-trap samples", in_place: true, run: |gpu| samples(gpu, Method::HostTrap) },
    Check {
        name: "stochastic samples",
        in_place: true,
        run: |gpu| samples(gpu, Method::Stochastic),
    },
    Check { name: "thread trace", in_place: false, run: thread_trace },
    Check { name: "command line", in_place: true, run: command_line },
];

const KERNELS: u64 = 200;
/// How far the runtime's conversions of one reading of the GPU's clock may differ, in nanoseconds.
const CLOCK_TOLERANCE: u64 = 100_000;

type Log<T> = Arc<Mutex<Vec<T>>>;

fn log<T>() -> (Log<T>, Log<T>) {
    let log = Log::default();
    (log.clone(), log)
}

/// Enough waves that a sample, or the one traced compute unit, meets some.
fn filling(gpu: &Agent) -> u32 {
    gpu.cu_count() * gpu.max_waves_per_cu()
}

/// Traces `work`, and gives what `pick` takes of the records.
fn traced<T: Send + 'static>(
    gpu: &Agent,
    domains: Domains,
    pick: fn(Record<'_>) -> Option<T>,
    work: impl FnOnce(&Program) -> Result<()>,
) -> Result<Vec<T>> {
    let (log, writer) = log();
    let context = (Profiler::attach()?.context())
        .buffer(Buffer::lossless(1 << 20), move |records| {
            lock(&writer).extend(records.into_iter().filter_map(pick))
        })
        .trace(domains)
        .build()?;
    // The start comes after the queue, which is the harder order.
    let program = Program::start(gpu)?;
    let running = context.start()?;
    work(&program)?;
    running.stop()?;
    ensure!(context.dropped() == 0, "{} records were dropped", context.dropped());
    Ok(std::mem::take(&mut lock(&log)))
}

fn dispatch(record: Record<'_>) -> Option<DispatchRecord> {
    if let Record::Dispatch(dispatch) = record { Some(*dispatch) } else { None }
}

fn alone(gpu: &'static Agent) -> Result<Verdict> {
    let program = Program::start(gpu)?;
    program.run(KERNELS, 4).and_then(|()| program.copy_both_ways())?;
    Ok(Verdict::Passed("kernels and copies run with no profiler".into()))
}

fn calls(gpu: &'static Agent) -> Result<Verdict> {
    const CALLS: usize = 1000;
    let name = |record: Record<'_>| match record {
        Record::Call(call) => Some(call.operation().name()),
        _ => None,
    };
    let ask = |program: &Program| (0..CALLS).try_for_each(|_| program.ticks_per_second().map(drop));
    let names = traced(gpu, Domains::HSA_CORE, name, ask)?;
    let seen = names.iter().filter(|name| **name == "hsa_system_get_info").count();
    ensure!(seen == CALLS, "{seen} records of {CALLS} calls");
    Ok(Verdict::Passed(format!("{CALLS} of {CALLS}")))
}

fn kernels(gpu: &'static Agent) -> Result<Verdict> {
    let launch = |program: &Program| (0..2).try_for_each(|_| program.run(KERNELS / 2, 4));
    let mut records = traced(gpu, Domains::DISPATCH, dispatch, launch)?;
    ensure!(records.len() as u64 == KERNELS, "{} records of {KERNELS} kernels", records.len());
    ensure!(records.iter().all(|it| it.kernel().name() == "spin"), "a kernel has the wrong name");
    records.sort_by_key(|record| record.info().dispatch_id());
    let is_ordered = |[first, next]: &[DispatchRecord; 2]| {
        first.start() < first.end() && first.end() <= next.start() + CLOCK_TOLERANCE
    };
    ensure!(records.array_windows().all(is_ordered), "their times are out of order");
    Ok(Verdict::Passed(format!("{KERNELS} of {KERNELS}, in order")))
}

fn times(gpu: &'static Agent) -> Result<Verdict> {
    let mut own = Vec::new();
    let records = traced(gpu, Domains::DISPATCH, dispatch, |program| {
        (0..20).try_for_each(|_| {
            let before = rocprof_core::timestamp();
            own.push((before, program.run_timed(4)?, rocprof_core::timestamp()));
            Ok(())
        })
    })?;
    ensure!(records.len() == own.len(), "{} records of {} kernels", records.len(), own.len());
    let (mut apart, mut outside) = (0, 0);
    for (ours, (before, own, after)) in records.iter().zip(own) {
        apart = apart.max(ours.start().abs_diff(own.start)).max(ours.end().abs_diff(own.end));
        outside =
            outside.max(before.saturating_sub(ours.start())).max(ours.end().saturating_sub(after));
    }
    ensure!(apart <= CLOCK_TOLERANCE, "they are {apart} ns from those that the program gets");
    ensure!(outside <= CLOCK_TOLERANCE, "they lie {outside} ns outside the program's wait");
    Ok(Verdict::Passed(format!("{apart} ns from the program's own, {outside} ns outside its wait")))
}

fn copies(gpu: &'static Agent) -> Result<Verdict> {
    let copy = |record: Record<'_>| match record {
        Record::MemoryCopy(copy) => {
            Some((copy.direction(), copy.bytes(), copy.start() < copy.end()))
        }
        _ => None,
    };
    let seen = traced(gpu, Domains::MEMORY_COPY, copy, Program::copy_both_ways)?;
    let expected = [CopyDirection::HostToDevice, CopyDirection::DeviceToHost];
    ensure!(
        seen == expected.map(|direction| (direction, COPY_BYTES as u64, true)),
        "their directions, bytes and whether they have times are {seen:?}"
    );
    Ok(Verdict::Passed("1 MiB each way".into()))
}

/// `None` if the chip has no counters that we know.
fn wave_counter(gpu: &'static Agent) -> Result<Option<CounterSet>> {
    let counters = Catalogue::builtin().counters(&Gpu::of(gpu));
    Ok(counters
        .get("SQ_WAVES")
        .map(|_| CounterSet::new(gpu, &counters, ["SQ_WAVES"]))
        .transpose()?)
}

fn total(values: &[Value]) -> Option<f64> {
    values.iter().map(Value::value).sum()
}

fn no_counters() -> Result<Verdict> {
    Ok(Verdict::Skipped("no counters are known for this chip".into()))
}

fn dispatch_counters(gpu: &'static Agent) -> Result<Verdict> {
    let (profiler, (log, writer)) = (Profiler::attach()?, log());
    let Some(set) = wave_counter(gpu)? else { return no_counters() };
    let keep = move |_: &DispatchRecord, values: &[Value]| lock(&writer).push(total(values));
    let context = profiler.context().count_dispatches_with(&set, keep).build()?;
    let (program, launched) = (Program::start(gpu)?, [1, 1000, filling(gpu)]);
    let running = context.start()?;
    launched.iter().try_for_each(|waves| program.run(1, *waves))?;
    running.stop()?;
    let counted: Vec<_> =
        lock(&log).iter().copied().collect::<Option<_>>().context("it is unavailable")?;
    ensure!(counted == launched.map(f64::from), "it counts {counted:?} of {launched:?} waves");
    Ok(Verdict::Passed(format!("exactly {launched:?} waves")))
}

fn device_counters(gpu: &'static Agent) -> Result<Verdict> {
    let profiler = Profiler::attach()?;
    let Some(set) = wave_counter(gpu)? else { return no_counters() };
    let (context, program) = (profiler.context().count_device(&set).build()?, Program::start(gpu)?);
    let (running, launched) = (context.start()?, 3 * filling(gpu));
    program.run(3, launched / 3)?;
    let counted = total(&context.sample_counters(0)?).context("SQ_WAVES is unavailable")?;
    running.stop()?;
    // Other processes add to it.
    ensure!(counted >= launched.into(), "SQ_WAVES is {counted} after {launched} waves");
    Ok(Verdict::Passed(format!("SQ_WAVES is {counted} after {launched} waves")))
}

fn samples(gpu: &'static Agent, method: Method) -> Result<Verdict> {
    const ENOUGH: usize = 20;
    const PATIENCE: Duration = Duration::from_secs(5);
    let (profiler, (log, writer)) = (Profiler::attach()?, log());
    let program = Program::start(gpu)?;
    let offers = match rocprof_pcs::configurations(gpu) {
        Err(error @ (rocprof_pcs::Error::Busy { .. } | rocprof_pcs::Error::Driver(_))) => {
            bail!(error)
        }
        Err(error) => return Ok(Verdict::Skipped(error.to_string())),
        Ok(offers) => offers,
    };
    let Some(offer) = offers.iter().find(|offer| offer.method == method) else {
        return Ok(Verdict::Skipped("this GPU, driver and runtime do not offer them".into()));
    };
    let usual = if offer.unit == Unit::Time { 1000 } else { 1 << 20 };
    let interval = usual.clamp(*offer.intervals.start(), *offer.intervals.end());
    let context = (profiler.context())
        .buffer(Buffer::lossless(1 << 20), move |records| {
            lock(&writer).extend(records.iter().filter_map(|record| Sample::from_record(&record)))
        })
        .sample_pcs(gpu, Sampling::new(method, offer.unit, interval))
        .build()?;
    let (running, began) = (context.start()?, Instant::now());
    while lock(&log).len() < ENOUGH && began.elapsed() < PATIENCE {
        program.run(ENOUGH as u64, filling(gpu))?;
        context.flush()?;
    }
    running.stop()?;

    let code =
        rocprof_symbols::Symbols::parse(kernel::code_object(gpu.name()).unwrap_or_default())?;
    let is_placed = |sample: &&Sample| {
        sample.dispatch.dispatch_id != 0 && code.function_at(sample.pc.offset).is_some()
    };
    let samples = lock(&log);
    let (all, placed) = (samples.len(), samples.iter().filter(is_placed).count());
    ensure!(all > 0, "none came in {} s", PATIENCE.as_secs());
    let finding = format!("{placed} of {all} have their instruction and dispatch");
    // A few are of waves that the trap handler holds.
    ensure!(10 * placed >= 9 * all, "only {finding}");
    Ok(Verdict::Passed(finding))
}

fn thread_trace(gpu: &'static Agent) -> Result<Verdict> {
    let (profiler, (log, writer)) = (Profiler::attach()?, log());
    let keep = move |trace| lock(&writer).push(trace);
    // On gfx11 the first engine may stay empty.
    let settings = Settings::new().shader_engine_mask(0b11);
    let context =
        match profiler.context().trace_dispatches(gpu, settings, |_| Some(0), keep).build() {
            Err(rocprof_core::Error::Service(error))
                if matches!(error.downcast_ref(), Some(collect::Error::NotAvailable { .. })) =>
            {
                return Ok(Verdict::Skipped(error.to_string()));
            }
            built => built?,
        };
    let (program, mut code) = (Program::start(gpu)?, CodeObjects::new());
    let running = context.start()?;
    program.run(1, 8 * gpu.cu_count())?;
    running.stop()?;

    for object in rocprof_core::code_objects() {
        code.insert(
            object.id(),
            CodeObject::parse(kernel::code_object(gpu.name()).unwrap_or_default())?,
        );
    }
    let (trace, mut totals) = (lock(&log).pop().context("none was delivered")?, Totals::default());
    for engine in trace.engines.iter().filter(|engine| !engine.bytes.is_empty()) {
        totals.merge(Totals::of(&engine.bytes, &code)?);
    }
    let placed: u64 = totals.instructions().values().map(|cost| cost.hits).sum();
    let (waves, unmatched) = (totals.waves_ended(), totals.unmatched().hits);
    let finding = format!("{waves} waves, {placed} instructions placed and {unmatched} not");
    ensure!(waves > 0 && placed > 0 && unmatched == 0, "{finding}");
    Ok(Verdict::Passed(finding))
}

/// Profiles the first check, which tries the injected library and the files.
fn command_line(gpu: &'static Agent) -> Result<Verdict> {
    let (folder, own) = (tempfile::tempdir()?, std::env::current_exe()?);
    let mut command = Command::new(&own);
    command.args(["--kernel-trace", "-f", "csv", "-o", "out", "-d"]).arg(folder.path()).arg("--");
    let output = command.arg(own).args(super::arguments(&CHECKS[0], gpu)).output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "it ended with {}: {errors}", output.status);
    let table = std::fs::read_to_string(folder.path().join("out_kernel_trace.csv"));
    let rows = table.unwrap_or_default().matches("\"spin\"").count();
    ensure!(rows as u64 == KERNELS, "{rows} rows of {KERNELS} kernels: {errors}");
    Ok(Verdict::Passed(format!("{KERNELS} of {KERNELS} kernels in a CSV file")))
}
