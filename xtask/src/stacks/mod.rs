//! The suites and real applications on the newest ROCm that Debian has.

mod applications;
mod backlog;
mod jax;
pub(crate) mod overhead;
mod rocm;
mod suites;
mod trial;
mod tutorials;

use anyhow::{Context, Result, ensure};

use self::rocm::Rocm;
use self::suites::Route;
use crate::report::{NotRun, Report};
use crate::shell::run;
use crate::{dist, setup};

#[derive(Clone, Copy, PartialEq)]
enum When {
    Always,
    WithAll,
}
use When::{Always, WithAll};

type Check = fn(&Rocm) -> Result<String>;

const CHECKS: &[(&str, When, Check)] = &[
    ("suites, in place", Always, |rocm| suites::run(Some(rocm), Route::InPlace)),
    ("suites, by proxy", Always, |rocm| suites::run(Some(rocm), Route::Proxy)),
    ("backlog, a million launches", Always, backlog::million_launches),
    ("backlog, replayed graphs", Always, backlog::replayed_graphs),
    ("backlog, counters", Always, backlog::counters),
    ("backlog, host-trap sampling", Always, backlog::host_trap_sampling),
    ("backlog, stochastic sampling", Always, backlog::stochastic_sampling),
    ("backlog, thread trace", Always, backlog::thread_trace),
    ("backlog, idle tool", Always, backlog::idle_tool),
    ("Linux's header", Always, applications::driver_header),
    ("self-test", Always, applications::self_test),
    ("rocminfo", Always, applications::rocminfo),
    ("OpenMP", Always, applications::openmp),
    ("JAX, jitted", Always, jax::jitted_step),
    ("JAX, sharded", Always, jax::sharded_step),
    ("JAX, attached", Always, jax::attached),
    ("llama-bench", Always, applications::llama_bench),
    ("tutorial, training loop", Always, |rocm| tutorials::follow(rocm, "training-loop")),
    ("tutorial, kernel", Always, |rocm| tutorials::follow(rocm, "kernel")),
    ("tutorial, Rust tool", Always, |rocm| tutorials::follow(rocm, "rust-tool")),
    ("rocblas-bench", WithAll, applications::rocblas_bench),
];

type OwnCheck = fn() -> Result<String>;

/// These need nothing of Debian's.
const ON_USUAL_ROCM: [(&str, OwnCheck); 2] = [
    ("usual ROCm, by proxy", || suites::run(None, Route::Proxy)),
    ("DuckDB and Spark", suites::engines),
];

/// Runs the checks whose names hold `filter`, or with none the usual ones, and prints how each went.
pub(crate) fn check(filter: Option<&str>) -> Result<()> {
    let is_chosen = |name: &str, when| filter.map_or(when == Always, |part| name.contains(part));
    let chosen: Vec<_> = CHECKS.iter().filter(|(name, when, _)| is_chosen(name, *when)).collect();
    let on_usual_rocm =
        Vec::from_iter(ON_USUAL_ROCM.iter().filter(|(name, _)| is_chosen(name, Always)));
    ensure!(!on_usual_rocm.is_empty() || !chosen.is_empty(), "no check has such a name");
    setup::everything()?;

    let mut report = Report::default();
    let mut rocm = None;
    let install = || {
        let runtimes = ["libhsa-runtime-dev", "libamdhip64-dev", "hipcc", "libc6"];
        let versions = rocm.insert(Rocm::install().context(NotRun)?).versions(&runtimes);
        eprintln!("{versions}");
        Ok(versions)
    };
    if !chosen.is_empty() {
        report.step_with_findings("Debian's ROCm", install);
    }
    if rocm.is_some() {
        dist::lay_out()?;
    }
    for (name, _, check) in chosen {
        report.step_with_findings(name, || check(rocm.as_ref().context(NotRun)?));
    }
    on_usual_rocm.into_iter().for_each(|(name, check)| report.step_with_findings(name, check));
    report.finish()
}

/// Runs `cargo test` with `arguments`, and its programs on that ROCm.
pub(crate) fn test(arguments: &[&str]) -> Result<()> {
    setup::everything()?;
    run(suites::cargo_test(Some(&Rocm::installed()?)).args(arguments))
}

/// Runs any program on that ROCm, from the current folder.
pub(crate) fn run_program(program: &str, arguments: &[&str]) -> Result<()> {
    run(Rocm::installed()?.command(program).args(arguments).current_dir(std::env::current_dir()?))
}
