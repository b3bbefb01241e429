//! A program that runs far ahead of its GPU, under each kind of profiling.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rocprof_testkit::Build;

use super::rocm::Rocm;
use super::trial::{Trial, shipped, source, succeed};

const MACHINE: &str = "--gpu gfx942 --kernel *numbered*:duration=20us";
const LAUNCHES: usize = 100_000;
/// With HIP's usual four queues, that many launches would not lap a full ring.
const FEW_QUEUES: [(&str, &str); 1] = [("GPU_MAX_HW_QUEUES", "2")];

pub(super) fn million_launches(rocm: &Rocm) -> Result<String> {
    traced(rocm, "--runtime-trace", 1_000_000, None)?.expect_a_whole_hip_trace()
}

pub(super) fn replayed_graphs(rocm: &Rocm) -> Result<String> {
    // Each of the program's four threads has a graph of 20,000.
    traced(rocm, "--runtime-trace", 80_000, Some(3))?.expect_a_whole_hip_trace()
}

pub(super) fn counters(rocm: &Rocm) -> Result<String> {
    let trial = traced(rocm, "--kernel-trace --pmc SQ_WAVES", LAUNCHES, None)?;
    let mut counted = trial.rows("counter_collection", ["Dispatch_Id"])?;
    let mut dispatches = trial.rows("kernel_trace", ["Dispatch_Id"])?;
    counted.sort();
    dispatches.sort();
    let (values, kernels) = (counted.len(), dispatches.len());
    ensure!(counted == dispatches, "the {values} values are not one for each of {kernels} kernels");
    Ok(format!("{kernels} kernels, each with its value"))
}

pub(super) fn host_trap_sampling(rocm: &Rocm) -> Result<String> {
    sampled(rocm, "host_trap", "--pc-sampling-interval 1000")
}

pub(super) fn stochastic_sampling(rocm: &Rocm) -> Result<String> {
    sampled(rocm, "stochastic", "--pc-sampling-interval 1048576")
}

fn sampled(rocm: &Rocm, method: &str, interval: &str) -> Result<String> {
    let flags = format!("--kernel-trace --pc-sampling-method {method} {interval}");
    let trial = traced(rocm, &flags, LAUNCHES, None)?;
    let columns = ["Dispatch_Id", "Correlation_Id"];
    let dispatches: HashSet<_> = trial.rows("kernel_trace", columns)?.into_iter().collect();
    let samples = trial.rows(&format!("pc_sampling_{method}"), columns)?;
    let strays = samples.iter().filter(|sample| !dispatches.contains(*sample)).count();
    ensure!(strays == 0, "{strays} of {} samples have no dispatch", samples.len());
    Ok(format!("{} kernels, and {} samples, each with its kernel", dispatches.len(), samples.len()))
}

pub(super) fn thread_trace(rocm: &Rocm) -> Result<String> {
    let chosen = [1, LAUNCHES / 2, LAUNCHES].map(|launch| launch.to_string());
    let flags = format!(
        "--kernel-trace --att --kernel-include-regex numbered --kernel-iteration-range [{}]",
        chosen.join(",")
    );
    let trial = traced(rocm, &flags, LAUNCHES, None)?;
    let traces = trial.files("att")?.len();
    ensure!(traces == chosen.len(), "{} launches were chosen, and {traces} traced", chosen.len());
    Ok(format!("{} kernels, {traces} of them traced", trial.expect_a_record_of_each_kernel()?))
}

/// The state of a job whose framework has a profiler that nobody uses.
pub(super) fn idle_tool(rocm: &Rocm) -> Result<String> {
    let tool = Build::c(source("idle_tool.c")).arg("-I").arg(shipped("include"));
    let tool = tool.link(shipped("lib/librocprofiler-sdk.so.1")).shared().compile();
    let trial = Trial::new(rocm, MACHINE)?;
    let mut command = trial.alone("sh");
    // Only into the program, and behind the virtual GPU.
    command.args(["-c", r#"LD_PRELOAD="$LD_PRELOAD:$0" exec "$@""#]).arg(tool);
    let said =
        succeed(command.arg(compile(rocm, &trial)?).arg(LAUNCHES.to_string()).envs(FEW_QUEUES))?;
    ensure!(
        said == format!("configured\n{LAUNCHES} kernels\n0 records\n"),
        "the program and tool said {said:?}"
    );
    Ok(format!("{LAUNCHES} kernels, and no record"))
}

/// Profiles the program, and checks that each launch has one record for each time that it ran.
fn traced<'a>(
    rocm: &'a Rocm,
    flags: &str,
    launches: usize,
    replays: Option<usize>,
) -> Result<Trial<'a>> {
    let trial = Trial::new(rocm, MACHINE)?;
    let numbers = [launches].into_iter().chain(replays).map(|number| number.to_string());
    succeed(trial.profiled(flags, compile(rocm, &trial)?).args(numbers).envs(FEW_QUEUES))?;
    trial.expect_a_record_of_each_kernel()?;

    let mut records = HashMap::<_, usize>::new();
    for [name, grid @ ..] in
        trial.rows("kernel_trace", ["Kernel_Name", "Grid_Size_X", "Grid_Size_Y"])?
    {
        if name.starts_with("numbered") {
            *records.entry(grid).or_default() += 1;
        }
    }
    ensure!(records.len() == launches, "{} of {launches} launches are recorded", records.len());
    let wrong = records.iter().find(|(_, count)| **count != replays.unwrap_or(1));
    ensure!(wrong.is_none(), "a launch has the wrong number of records: {wrong:?}");
    Ok(trial)
}

fn compile(rocm: &Rocm, trial: &Trial) -> Result<PathBuf> {
    let program = trial.path("backlog");
    let mut compiler = rocm.hip_compiler()?;
    compiler.arg("-I").arg(shipped("include"));
    succeed(
        compiler.arg("--offload-arch=gfx942").arg(source("backlog.hip")).arg("-o").arg(&program),
    )?;
    Ok(program)
}
