//! `doctor --self-test`.

use rocprof_testkit::sim::{Call, Fault, Gpu, Kernel, Machine};
use rocprof_testkit::{Finished, Process, rocm_release, run};

use crate::session::{Session, assert_says};

fn self_test(process: &Process, flags: &str) -> Option<Finished> {
    let session = Session::new();
    Some(run(&mut session.within(process, &format!("doctor --self-test {flags}"))?))
}

/// The names of the checks that have this mark.
fn marked<'a>(finished: &'a Finished, mark: &str) -> Vec<&'a str> {
    let rows = finished.stdout.lines().filter(|line| line.starts_with(mark));
    rows.map(|line| line[5..25].trim_end()).collect()
}

#[test]
fn every_architecture_passes_all_that_it_has() {
    const SAMPLES: [&str; 2] = ["host-trap samples", "stochastic samples"];
    let is_old = rocm_release() < (7, 0);
    for (gpu, skipped) in [
        (Gpu::Gfx90a, &SAMPLES[1..]),
        (Gpu::Gfx942, &SAMPLES[if is_old { 1 } else { 2 }..]),
        (Gpu::Gfx950, &[]),
        (Gpu::Gfx1100, &SAMPLES),
        (Gpu::Gfx1201, &SAMPLES[usize::from(!is_old)..]),
    ] {
        let Some(finished) = self_test(&Process::virtual_gpu(Machine::new().gpu(gpu)), "") else {
            return;
        };
        if is_old && gpu == Gpu::Gfx950 {
            assert_eq!(marked(&finished, "FAIL"), ["runtime alone"], "{finished}");
            assert_says(&finished.stdout, &["install a ROCm that is as new"]);
            continue;
        }
        assert!(finished.status.success(), "{finished}");
        assert_eq!(marked(&finished, "skip"), skipped, "{finished}");
        assert_says(
            &finished.stdout,
            &[&format!("{} passed", 12 - skipped.len()), "firmware", "libhsa-runtime64.so.1."],
        );
    }
}

#[test]
fn each_fault_fails_the_checks_that_it_spoils_and_is_named() {
    let with = |fault| Machine::new().gpu(Gpu::Gfx90a).fault(fault);
    let on_gfx11 = |fault| Machine::new().gpu(Gpu::Gfx1100).fault(fault);
    let samples = ["host-trap samples", "stochastic samples"];
    for (machine, failed, cause) in [
        (with(Fault::NoDriver), &["driver"][..], "modprobe amdgpu"),
        (with(Fault::NoDeviceAccess), &["permissions"], "usermod -aG render"),
        (with(Fault::Fail(Call::AllocateMemory, 0)), &["runtime alone"], "failed with status"),
        (
            with(Fault::NoAqlprofile),
            &["SQ_WAVES", "device counters", "thread trace"],
            "libhsa-amd-aqlprofile64",
        ),
        (with(Fault::ProfilerBusy), &samples, "another profiler has locked"),
        (with(Fault::Fail(Call::StartSampling, 0)), &samples[..1], "/dev/kfd refused PC sampling"),
        (
            on_gfx11(Fault::AutomaticPowerLevel),
            &["SQ_WAVES", "device counters"],
            "echo profile_standard > /sys/class",
        ),
        (on_gfx11(Fault::SilentEngines), &["thread trace"], "wrote little or nothing"),
        // These leave every check true.
        (with(Fault::NoProfilingPermission), &[], "CAP_PERFMON"),
        (with(Fault::OldDriver), &[], "needs 1.16; update it"),
        (with(Fault::NewDriver), &[], "amdgpu-dkms"),
        (Machine::new().fault(Fault::Firmware(141)), &[], "can reset the GPU"),
    ] {
        let Some(finished) = self_test(&Process::virtual_gpu(machine), "") else { return };
        assert_eq!(marked(&finished, "FAIL"), failed, "{finished}");
        assert_says(&finished.stdout, &[cause]);
        assert_eq!(finished.status.code(), Some((!failed.is_empty()).into()), "{finished}");
    }
}

#[test]
fn a_check_that_hangs_is_killed_and_the_next_gpu_is_tried() {
    let hung = Machine::new().gpus([Gpu::Gfx90a; 2]).kernel("spin", Kernel::new().held());
    let Some(finished) = self_test(&Process::virtual_gpu(hung), "--time-limit 1") else { return };
    assert_eq!(
        finished.stdout.matches("it hung, and was killed after 1 s").count(),
        2,
        "{finished}"
    );
    assert_eq!(finished.status.code(), Some(1));
}

#[test]
fn the_table_names_none_of_the_users_folders() {
    let home = Session::new();
    let rocm = home.path("jane doe/rocm");
    std::fs::create_dir_all(rocm.join("lib")).unwrap();
    std::fs::write(rocm.join("lib/libhsa-runtime64.so.1"), "").unwrap();
    let process = Process::virtual_gpu(Machine::new())
        .env("LD_LIBRARY_PATH", rocm.join("lib"))
        .env("ROCM_PATH", rocm);
    let Some(finished) = self_test(&process, "") else { return };
    assert_says(&finished.stdout, &["FAIL runtime alone", ".../libhsa-runtime64.so.1"]);
    assert!(!finished.stdout.contains("jane") && !finished.stdout.contains("doe/"), "{finished}");
}
