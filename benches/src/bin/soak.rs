//! A long run under tracing, which fails unless memory, signals, threads and descriptors stay flat.
#![allow(unsafe_code)]

use std::process::Command;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU64};

use anyhow::{Context, Result, ensure};
use rocprof_core::{Buffer, Domain, Domains, Profiler};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::sim::{Machine, has_hardware};
use rocprof_testkit::{Build, workspace_root};

const CYCLES: u64 = 10_000;
const CALLS_A_CYCLE: u64 = 10_000;
const DISPATCHES_A_CYCLE: u64 = 100;
const STAGES: u64 = 10;
/// The buffer's memory is taken as it is needed, so growth of about its size means nothing.
const MEMORY_SLACK_KIB: u64 = 2048;

static DELIVERED: AtomicU64 = AtomicU64::new(0);

fn main() -> Result<()> {
    if let Some(counter) = std::env::args_os().nth(1) {
        return soak(&counter);
    }
    let counter =
        Build::c(workspace_root().join("benches/programs/count_signals.c")).shared().compile();
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(&counter).env("HSA_TOOLS_LIB", &counter).env("HSA_TOOLS_DISABLE_REGISTER", "1");
    if !has_hardware() {
        println!("On the virtual GPU.");
        Machine::new().apply(&mut command)?;
    }
    ensure!(command.status()?.success(), "the soak failed");
    Ok(())
}

fn resident_kib() -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no VmRSS")?;
    Ok(line.trim_end_matches("kB").trim().parse()?)
}

fn soak(counter: &std::ffi::OsStr) -> Result<()> {
    let context = Profiler::attach()?
        .context()
        .buffer(Buffer::lossless(1 << 20), |records| {
            _ = DELIVERED.fetch_add(records.len() as u64, Relaxed)
        })
        .trace_only(Domain::HsaCore, ["hsa_system_get_info"])
        .trace(Domains::DISPATCH | Domains::MEMORY_COPY)
        .build()?;
    let hsa = Hsa::init();
    // SAFETY: the library is `count_signals.c`, which the runtime keeps loaded, and this is its variable.
    let live_signals =
        unsafe { &**libloading::Library::new(counter)?.get::<*const AtomicI64>("live_signals")? };
    let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(1024));
    let (kernel, host, device) =
        (code.kernel("empty"), hsa.cpu().allocate(4096), hsa.gpu().allocate(4096));

    println!(
        "{:>7} {:>11} {:>9} {:>8} {:>8} {:>12}",
        "cycles", "records", "KiB", "signals", "threads", "descriptors"
    );
    let mut first = None;
    for stage in 1..=STAGES {
        for _ in 0..CYCLES / STAGES {
            let running = context.start()?;
            (1..DISPATCHES_A_CYCLE).for_each(|_| queue.dispatch(&kernel));
            (0..CALLS_A_CYCLE).for_each(|_| _ = hsa.timestamp());
            device.copy_from(&host);
            queue.run(kernel.packet());
            running.stop()?;
        }
        let (cycles, records) = (stage * CYCLES / STAGES, DELIVERED.load(Relaxed));
        let (memory, signals) = (resident_kib()?, live_signals.load(Relaxed));
        let [threads, descriptors] = ["task", "fd"].map(|folder| {
            std::fs::read_dir(format!("/proc/self/{folder}")).map_or(0, Iterator::count)
        });
        println!(
            "{cycles:>7} {records:>11} {memory:>9} {signals:>8} {threads:>8} {descriptors:>12}"
        );

        let (first_memory, first_counts) = *first.get_or_insert((memory, [threads, descriptors]));
        ensure!(records == cycles * (CALLS_A_CYCLE + DISPATCHES_A_CYCLE + 1), "records were lost");
        ensure!(memory <= first_memory + MEMORY_SLACK_KIB, "memory grew");
        ensure!([threads, descriptors] == first_counts, "threads or descriptors grew");
        ensure!(
            (1..=DISPATCHES_A_CYCLE as i64 + 1).contains(&signals),
            "more signals live than were ever in flight"
        );
    }
    Ok(())
}
