//! The `doctor` command: checks a machine, and names the fix for each failure.

mod findings;
mod known_bugs;
mod runtimes;
pub(crate) mod self_test;

use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};
use std::time::Duration;

use anyhow::Context;
use findings::Findings;
use rocprof_core::Agent;

use crate::survey::gpus;
use crate::target::{Target, injected_library};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Try each service on each GPU with built-in kernels, and print a table for a bug report
    #[arg(long)]
    self_test: bool,
    /// How long each check of the self-test may take
    #[arg(long, value_name = "SECONDS", default_value_t = 30, requires = "self_test")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    time_limit: u64,
    #[command(flatten)]
    target: Target,
}

const JOIN_GROUPS: &str = "run `sudo usermod -aG render,video $USER` and log in again; \
    give a container `--device /dev/kfd --device /dev/dri --group-add render`";

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    if args.target != Target::default() {
        let mut again = Command::new(std::env::current_exe()?);
        args.target.apply(again.arg("doctor"))?;
        if args.self_test {
            again.args(["--self-test", "--time-limit", &args.time_limit.to_string()]);
        }
        return Err(again.exec()).context("cannot start the checks");
    }
    if args.self_test {
        return self_test::run(Duration::from_secs(args.time_limit));
    }

    let mut findings = Findings::default();
    match injected_library() {
        Ok(path) => findings.good(
            "rocprof-rs",
            format_args!("{}, with {}", env!("CARGO_PKG_VERSION"), path.display()),
        ),
        Err(error) => findings.fail(
            "rocprof-rs",
            error,
            "keep the bin and lib folders of the release side by side",
        ),
    }
    let has_gpu = check_driver(&mut findings) && check_gpus(&mut findings);
    runtimes::check(&mut findings, has_gpu);
    if has_gpu {
        gpus().for_each(|gpu| check_services(&mut findings, gpu));
        known_bugs::of_driver(&findings);
    }

    crate::print(match (findings.failures, findings.warnings) {
        (0, 0) => "\nEverything is ready.\n",
        (0, _) => "\nTracing is ready. Each warning concerns one further kind of profiling.\n",
        _ => "\nPrograms cannot be profiled here yet.\n",
    })?;
    Ok(if findings.failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn open_device(path: &str) -> std::io::Result<File> {
    File::options().read(true).write(true).open(path)
}

fn check_driver(findings: &mut Findings) -> bool {
    let opened = open_device("/dev/kfd");
    match &opened {
        Ok(_) => {
            let version = fs::read_to_string("/sys/module/amdgpu/version")
                .map(|it| format!(" (amdgpu {})", it.trim()));
            findings.good(
                "driver",
                format_args!("/dev/kfd can be opened{}", version.unwrap_or_default()),
            );
        }
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            findings.fail("permissions", format_args!("/dev/kfd: {error}"), JOIN_GROUPS);
        }
        Err(error) => findings.fail(
            "driver",
            format_args!("/dev/kfd: {error}"),
            "load the driver with `sudo modprobe amdgpu`, or give the container `--device /dev/kfd \
             --device /dev/dri`; to try rocprof-rs with no GPU, pass `--virtual-gpu gfx942`",
        ),
    }
    opened.is_ok()
}

/// Whether the program could use at least one.
fn check_gpus(findings: &mut Findings) -> bool {
    let mut usable = 0;
    for gpu in gpus() {
        let node =
            format!("/dev/dri/renderD{}", gpu.properties().get("drm_render_minor").unwrap_or(0));
        match open_device(&node) {
            Err(error) => findings
                .warn("permissions", format_args!("{gpu} needs {node}: {error}; {JOIN_GROUPS}")),
            Ok(_) if gpu.hsa_index().is_none() => {
                findings.good("GPU", format_args!("{gpu} is hidden by ROCR_VISIBLE_DEVICES"))
            }
            Ok(_) => {
                usable += 1;
                findings.good(
                    "GPU",
                    format_args!("{gpu}: {}, {} compute units", gpu.product_name(), gpu.cu_count()),
                );
            }
        }
    }
    if usable == 0 {
        let fix = format!(
            "unset ROCR_VISIBLE_DEVICES; {JOIN_GROUPS}; see `dmesg | grep kfd` for a GPU that the driver refused"
        );
        findings.fail("GPU", "none can be used", &fix);
    }
    usable > 0
}

fn check_services(findings: &mut Findings, gpu: &Agent) {
    let problems = rocprof_counters::diagnose(gpu);
    if problems.is_empty() {
        findings.good(
            "counters",
            format_args!("{gpu}: the firmware, power level and permissions allow them"),
        );
    }
    problems.iter().for_each(|problem| findings.warn("counters", problem));
    match rocprof_pcs::configurations(gpu) {
        Ok(offers) => offers
            .iter()
            .for_each(|offer| findings.good("PC sampling", format_args!("{gpu}: {offer}"))),
        Err(error) => findings.warn("PC sampling", error),
    }
}
