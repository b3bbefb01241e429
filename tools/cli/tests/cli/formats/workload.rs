//! A recording of any length, and what converting it costs. The benchmark uses this too.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use rocprof_recording::*;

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

/// Of every ten records, six are calls, two kernels, one a copy and one a range; on four threads.
pub(crate) fn record(path: &Path, records: u64) {
    let mut writer = Writer::new(File::create(path).unwrap(), &Process::current());
    writer.push(&Agent { id: 1, is_gpu: true, ..Agent::default() });
    let domain = ApiDomain::HipRuntime;
    for id in 0..100 {
        writer.push(&Operation { domain, id, name: format!("hipFunction{id}") });
        let name = format!("_ZN4blas4gemmIfLi{id}EEEvPT_PKS1_S4_j.kd");
        writer.push(&Kernel { id: id.into(), name, ..Kernel::default() });
    }
    let begun = Clocks::now().boottime;
    for id in 0..records {
        let (start, round) = (begun + id * 1000, id / 10);
        let (end, thread) = (start + 500 + id % 97, 1 + round as u32 % 4);
        let activity = Activity { thread, correlation: id.max(5) - 5, stream: 1, start, end };
        match id % 10 {
            0..6 => writer.push(&ApiCall {
                domain,
                operation: (round % 100) as u16,
                thread,
                correlation: id,
                start,
                end,
                ..ApiCall::default()
            }),
            6 | 7 => {
                let (kernel, grid) = (round % 100, [4096, 1, 1]);
                writer.push(&Dispatch {
                    activity,
                    id,
                    agent: 1,
                    kernel,
                    grid,
                    ..Default::default()
                });
            }
            8 => writer.push(&MemoryCopy { activity, bytes: 4096, ..MemoryCopy::default() }),
            _ => {
                let (message, correlation) = (b"step", id);
                writer.push(&Marker {
                    thread,
                    correlation,
                    start,
                    end,
                    message,
                    ..Default::default()
                });
            }
        }
    }
    writer.push(&End { time: begun + records * 1000 });
    writer.flush().unwrap();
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
