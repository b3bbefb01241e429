//! Learning from outside which kernels ran.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use rocprof_sim::Machine;
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::{Process, run};

#[test]
fn the_log_is_complete_when_the_process_is_killed() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("log-{}", std::process::id()));
    let process = Process::virtual_gpu(Machine::new().kernel_log(&folder));
    let Some(finished) = process.env("HSA_ENABLE_SDMA", "0").output(|| {
        let hsa = Hsa::init();
        let (kernels, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        (0..1203).for_each(|_| queue.dispatch(&kernels.kernel("empty")));
        queue.dispatch(&kernels.kernel("gemm"));
        // One of ROCr's own kernels, and then the same name at another address.
        hsa.gpu().allocate(64).copy_from(&hsa.cpu().allocate(64));
        let reloaded = hsa.gpu().load_kernels();
        queue.run(reloaded.kernel("gemm").packet());
        println!("{}", std::process::id());
        // SAFETY: it only ends the process.
        unsafe { libc::raise(libc::SIGKILL) };
    }) else {
        return;
    };
    assert_eq!(finished.status.signal(), Some(libc::SIGKILL), "{finished}");
    let log = fs::read_to_string(folder.join(format!("{}.tsv", finished.stdout.trim()))).unwrap();
    let lines = log.lines().map(|line| line.split_once('\t').unwrap());
    let counts: Vec<(u64, _)> = lines.map(|(count, name)| (count.parse().unwrap(), name)).collect();
    assert_eq!(counts, [(1203, "empty"), (2, "gemm")]);
    let log =
        fs::read_to_string(folder.join(format!("{}.packets", finished.stdout.trim()))).unwrap();
    // ROCr adds a few of its own.
    assert!((1206..1230).contains(&log[..12].parse::<u64>().unwrap()), "{log}");
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn there_is_no_device_if_the_log_cannot_be_written() {
    let arguments = ["--kernel-log", "/dev/null/log", "ls", "/dev/kfd"];
    let finished = run(Command::new(env!("CARGO_BIN_EXE_rocprof-sim")).args(arguments));
    assert!(
        !finished.status.success() && finished.stderr.contains("cannot write /dev/null/log/"),
        "{finished}"
    );
}
