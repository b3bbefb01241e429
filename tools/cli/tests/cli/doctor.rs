//! The `doctor` command.

use rocprof_testkit::sim::{Fault, Gpu, Machine};
use rocprof_testkit::{Process, rocm_release, run};

use crate::session::{Session, assert_says};

#[test]
fn a_healthy_machine_passes_every_check() {
    let report =
        run(&mut Session::new().plain("doctor --virtual-gpu gfx942,gfx90a")).success().stdout;
    let subjects = [
        "driver",
        "GPU",
        "HSA runtime",
        "registration",
        "HIP runtime",
        "aqlprofile",
        "comgr",
        "counters",
        "PC sampling",
    ];
    for subject in subjects {
        assert_says(&report, &[&format!("ok   {subject}")]);
    }
    assert_says(&report, &["GPU 1 (gfx90a)", "libhsa-runtime64.so.1.", "Everything is ready"]);
    let of_runtime =
        if rocm_release() < (7, 0) { "stochastic sampling" } else { "refuses a queue" };
    assert_says(&report, &["note HSA runtime", of_runtime, "note driver"]);
}

#[track_caller]
fn assert_finds(process: &Process, finding: &str, fix: &str) {
    let session = Session::new();
    let Some(mut command) = session.within(process, "doctor") else { return };
    let finished = run(&mut command);
    assert_says(&finished.stdout, &[finding, fix]);
    assert_eq!(finished.status.code(), Some(finding.starts_with("FAIL").into()), "{finished}");
}

#[test]
fn each_fault_of_the_machine_is_named_with_its_fix() {
    for (gpu, fault, finding, fix) in [
        (Gpu::Gfx942, Fault::NoDriver, "FAIL driver", "modprobe amdgpu"),
        (Gpu::Gfx942, Fault::NoDeviceAccess, "FAIL permissions", "usermod -aG render"),
        (Gpu::Gfx942, Fault::NoRenderAccess, "FAIL GPU", "usermod -aG render"),
        (Gpu::Gfx942, Fault::UnreadableGpu(0), "FAIL GPU", "--device /dev/dri"),
        (Gpu::Gfx942, Fault::OldDriver, "warn PC sampling", "update it"),
        (Gpu::Gfx942, Fault::NewDriver, "warn PC sampling", "amdgpu-dkms"),
        (Gpu::Gfx942, Fault::Firmware(141), "warn counters", "version 186 or later"),
        (Gpu::Gfx942, Fault::NoAqlprofile, "warn aqlprofile", "libhsa-amd-aqlprofile64"),
        (Gpu::Gfx942, Fault::NoProfilingPermission, "warn counters", "CAP_PERFMON"),
        (Gpu::Gfx942, Fault::ProfilerBusy, "warn counters", "stop it first"),
        (Gpu::Gfx1100, Fault::AutomaticPowerLevel, "warn counters", "echo profile_standard"),
    ] {
        assert_finds(&Process::virtual_gpu(Machine::new().gpu(gpu).fault(fault)), finding, fix);
    }
}

#[test]
fn each_fault_of_the_environment_is_named_with_its_fix() {
    let machine = || Process::virtual_gpu(Machine::new());
    assert_finds(
        &machine().env("ROCR_VISIBLE_DEVICES", "7"),
        "FAIL GPU",
        "unset ROCR_VISIBLE_DEVICES",
    );

    // The loader gives up at a broken library, whatever else the machine has installed.
    let broken = Session::new();
    std::fs::create_dir(broken.path("lib")).unwrap();
    std::fs::write(broken.path("lib/libhsa-runtime64.so.1"), "").unwrap();
    let process =
        machine().env("LD_LIBRARY_PATH", broken.path("lib")).env("ROCM_PATH", broken.path(""));
    assert_finds(&process, "FAIL HSA runtime", "install ROCm");

    let rival = "int rocprofiler_set_api_table(void) { return 0; }";
    let rival = rocprof_testkit::Build::c(rocprof_testkit::source_file("rival.c", rival))
        .shared()
        .compile();
    assert_finds(
        &machine().env("LD_PRELOAD", rival),
        "FAIL registration",
        "remove other profilers",
    );
}
