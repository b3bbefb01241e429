//! Profiles a HIP program with `rocprof-rs`.

use std::time::Duration;

use anyhow::Result;
use rocprof_testkit::sim::{Kernel, Machine, has_hardware};
use rocprof_testkit::{Build, programs, rocm, target_dir};

use crate::setup;
use crate::shell::{cargo, command, run};

/// How long the virtual GPU takes over each kernel, in microseconds.
const DURATIONS: [(&str, u64); 4] =
    [("gemm", 420), ("vector_add", 35), ("reduce", 60), ("*axpy*", 45)];

/// Prints the summary, and leaves a trace and a page under `target/demo`.
pub(crate) fn demo() -> Result<()> {
    setup::gpu_tools()?;
    eprintln!("==> Building rocprof-rs and the program");
    run(&mut cargo("build --package rocprof-cli"))?;
    let program = Build::hip(programs::path("demo.hip")).for_hardware(has_hardware()).compile();

    let output = target_dir().join("demo");
    if output.exists() {
        std::fs::remove_dir_all(&output)?;
    }
    let shown = output.strip_prefix(rocprof_testkit::workspace_root()).unwrap_or(&output);
    let mut profiler = command(target_dir().join("debug/rocprof-rs"));
    profiler
        .env("ROCM_PATH", rocm())
        .args(["-f", "pftrace", "html", "-o", "demo", "-d"])
        .arg(shown)
        .arg("--")
        .arg(program);

    if has_hardware() {
        eprintln!("==> Profiling");
    } else {
        eprintln!(
            "==> Profiling on a virtual gfx942, as there is no /dev/kfd: ROCr and HIP are real, GPU times are made up"
        );
        let lasting = |microseconds| Kernel::new().duration(Duration::from_micros(microseconds));
        let machine = DURATIONS
            .iter()
            .fold(Machine::new(), |machine, (name, time)| machine.kernel(name, lasting(*time)));
        machine.apply(&mut profiler)?;
    }
    run(&mut profiler)
}
