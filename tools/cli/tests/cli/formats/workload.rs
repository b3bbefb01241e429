//! What a command costs. The benchmarks use this too.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// The peak memory in KiB and the CPU and wall seconds of a command. The peak starts from the size of the
/// parent, so the parent is a small one.
const MEASURE: &str = "import os, sys, time
began = time.monotonic()
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(used.ru_maxrss, used.ru_utime + used.ru_stime, time.monotonic() - began, file=sys.stderr)
sys.exit(status != 0)";

#[allow(dead_code, reason = "tests assert nothing about time")]
pub(crate) struct Cost {
    pub(crate) peak_bytes: u64,
    pub(crate) cpu_seconds: f64,
    pub(crate) wall_seconds: f64,
}

/// Has `convert` or `report` write `formats` beside the recording.
pub(crate) fn cost(action: &str, recording: &Path, formats: &[&str]) -> Cost {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rocprof-rs"));
    command.arg(action).arg(recording).arg("-f").args(formats);
    measure(command.current_dir(recording.parent().unwrap())).0
}

/// Runs a command, for its cost and its standard output.
pub(crate) fn measure(command: &Command) -> (Cost, String) {
    let mut measuring = Command::new(rocprof_testkit::python());
    measuring.args(["-S", "-c", MEASURE]).arg(command.get_program()).args(command.get_args());
    measuring.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    measuring.current_dir(command.get_current_dir().unwrap_or(Path::new(".")));
    let finished = rocprof_testkit::run_within(&mut measuring, Duration::from_secs(3600)).success();
    let numbers =
        finished.stderr.lines().last().unwrap().split(' ').map(|it| it.parse::<f64>().unwrap());
    let [kib, cpu_seconds, wall_seconds] = Vec::from_iter(numbers)[..] else {
        panic!("{finished}")
    };
    (Cost { peak_bytes: (kib as u64) << 10, cpu_seconds, wall_seconds }, finished.stdout)
}

/// The bytes of a file, or of all that are under a folder.
pub(crate) fn size(path: &Path) -> u64 {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| size(&entry.unwrap().path())).sum(),
        Err(_) => path.metadata().unwrap().len(),
    }
}
