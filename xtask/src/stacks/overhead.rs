//! What `rocprof-rs` adds to a step of a real application.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use rocprof_testkit::callgrind::{Instructions, Threads};
use rocprof_testkit::{Build, utility};

use super::rocm::Rocm;
use super::trial::{Trial, source, succeed};
use super::{applications, jax};

/// Each has its flags, and the share of instructions that it may add.
const MODES: [(&str, Option<&str>, f64); 5] = [
    ("no profiler", None, 0.0),
    ("stopped", Some("--dormant"), 0.005),
    ("default flags", Some(""), 0.1),
    ("`--sys-trace`", Some("--sys-trace"), f64::INFINITY),
    ("`--backtrace`", Some("--backtrace"), f64::INFINITY),
];
/// More than `meter.c` takes to warm up.
const SPARE_STEPS: u64 = 40;
/// Each time is the least of so many runs, in which the modes take turns.
const RUNS: usize = 2;

/// How long a thread spins for the GPU depends on the virtual one, and is left out.
const CALLGRIND: &str = "--quiet --tool=callgrind --callgrind-out-file=out --separate-threads=yes \
    --fair-sched=yes --instr-atstart=no --toggle-collect=*hsa_signal_wait_* --collect-atstart=yes";

struct Application {
    name: &'static str,
    machine: &'static str,
    steps: u64,
    /// Adds the program and its arguments, for so many steps.
    append: fn(&Rocm, &Trial<'_>, &mut Command, u64) -> Result<()>,
}

const APPLICATIONS: [Application; 2] = [
    Application {
        name: "`llama-bench`, a token",
        machine: applications::LLAMA_MACHINE,
        steps: 64,
        append: |rocm, trial, command, steps| {
            command.arg(rocm.path(applications::LLAMA_BENCH));
            command.arg("-m").arg(applications::tiny_llama(rocm, trial)?);
            command.args(format!("-p 0 -n {steps} -r 1 -t 1").split(' '));
            Ok(())
        },
    },
    Application {
        name: "JAX, a step",
        machine: "--gpu gfx942",
        steps: 1000,
        append: |rocm, _, command, steps| {
            jax::with_jax(rocm, command.arg(rocm.python()), "jax_metered.py")?
                .arg(steps.to_string());
            Ok(())
        },
    },
];

/// For one step.
#[derive(Clone, Copy)]
struct Cost {
    instructions: f64,
    nanoseconds: f64,
    packets: f64,
}

impl Application {
    fn run(&self, rocm: &Rocm, meter: &Path, flags: Option<&str>, counted: bool) -> Result<Cost> {
        let trial = Trial::new(rocm, self.machine)?;
        let mut command = flags.map_or_else(|| trial.alone("sh"), |it| trial.profiled(it, "sh"));
        command.args(["-c", r#"LD_PRELOAD="$LD_PRELOAD:$0" exec "$@""#]).arg(meter);
        if counted {
            command.arg(utility("valgrind")).args(CALLGRIND.split_whitespace());
        }
        (self.append)(rocm, &trial, &mut command, self.steps + SPARE_STEPS)?;
        succeed(command.env("METER_STEPS", self.steps.to_string()))?;
        if flags.is_some_and(|flags| flags != "--dormant") {
            trial.expect_a_record_of_each_kernel()?;
        }
        let metered = fs::read_to_string(trial.path("metered")).context("no step was seen")?;
        let each = |word: &str| Some(word.parse::<f64>().ok()? / self.steps as f64);
        let [nanoseconds, packets] = Vec::from_iter(metered.split(' ').filter_map(each))[..] else {
            bail!("the meter said {metered:?}")
        };
        let instructions = Instructions::read(&trial.path(""), self.steps)?.on(Threads::Working);
        Ok(Cost { instructions, nanoseconds, packets })
    }

    /// Of each mode.
    fn costs(&self, rocm: &Rocm, meter: &Path) -> Result<Vec<Cost>> {
        let counted = MODES.iter().map(|(_, flags, _)| self.run(rocm, meter, *flags, true));
        let mut costs = counted.collect::<Result<Vec<_>>>()?;
        for ((_, flags, _), index) in MODES.iter().zip(0..).cycle().take(RUNS * MODES.len()) {
            let (timed, least) = (self.run(rocm, meter, *flags, false)?, &mut costs[index]);
            least.nanoseconds = least.nanoseconds.min(timed.nanoseconds);
            least.packets = least.packets.min(timed.packets);
        }
        Ok(costs)
    }
}

/// Prints a table for each application whose name holds `filter`, and fails past a limit.
pub(crate) fn measure(filter: &str) -> Result<()> {
    let rocm = Rocm::install()?;
    crate::bench::prepare()?;
    let meter = Build::c(source("meter.c")).arg("-O2").shared().compile();
    let mut over_limit = Vec::new();
    for application in APPLICATIONS.iter().filter(|it| it.name.contains(filter)) {
        let (name, costs) = (application.name, application.costs(&rocm, &meter)?);
        let alone = costs[0];
        println!("\n| {name} | Instructions | Processor time | Packets |\n|---|--:|--:|--:|");
        let Cost { instructions, nanoseconds, packets } = alone;
        println!(
            "| no profiler | {instructions:.0} | {:.0} us | {packets:.1} |",
            nanoseconds / 1e3
        );
        for ((mode, _, limit), cost) in MODES.iter().zip(&costs).skip(1) {
            let share = cost.instructions / alone.instructions - 1.0;
            let (time, packets) =
                (cost.nanoseconds / alone.nanoseconds - 1.0, cost.packets - alone.packets);
            println!("| {mode} | {:+.2}% | {:+.0}% | {packets:+.1} |", share * 100.0, time * 100.0);
            // How many packets HIP itself adds depends a little on timing.
            over_limit.extend(
                (share > *limit || packets.round() > 0.0).then(|| format!("{name}, {mode}")),
            );
        }
    }
    ensure!(over_limit.is_empty(), "over the limit: {}", over_limit.join("; "));
    Ok(())
}
