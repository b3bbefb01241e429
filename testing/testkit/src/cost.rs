//! What a command costs.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// The peak memory in KiB and the user, system and wall seconds of a command. The peak starts from the size of the
/// parent, so the parent is a small one.
const MEASURE: &str = "import os, sys, time
began = time.monotonic()
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(used.ru_maxrss, used.ru_utime, used.ru_stime, time.monotonic() - began, file=sys.stderr)
sys.exit(status != 0)";

/// The peak is that of its largest process.
#[allow(missing_docs, reason = "the names say it all")]
pub struct Cost {
    pub peak_bytes: u64,
    pub cpu_seconds: f64,
    pub user_seconds: f64,
    pub wall_seconds: f64,
}

/// Runs a command, for its cost and its standard output.
pub fn measure(command: &Command) -> (Cost, String) {
    let mut measuring = Command::new(crate::python());
    measuring.args(["-S", "-c", MEASURE]).arg(command.get_program()).args(command.get_args());
    measuring.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    measuring.current_dir(command.get_current_dir().unwrap_or(Path::new(".")));
    let finished = crate::run_within(&mut measuring, Duration::from_secs(3600)).success();
    let numbers =
        finished.stderr.lines().last().unwrap().split(' ').map(|it| it.parse::<f64>().unwrap());
    let [kib, user_seconds, system, wall_seconds] = Vec::from_iter(numbers)[..] else {
        panic!("{finished}")
    };
    let (peak_bytes, cpu_seconds) = ((kib as u64) << 10, user_seconds + system);
    (Cost { peak_bytes, cpu_seconds, user_seconds, wall_seconds }, finished.stdout)
}

/// The bytes of a file, or of all that are under a folder.
pub fn size(path: &Path) -> u64 {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| size(&entry.unwrap().path())).sum(),
        Err(_) => path.metadata().unwrap().len(),
    }
}
