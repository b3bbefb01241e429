//! Programs to attach to, and clients that do.

use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::process::Command;

use rocprof_testkit::{Build, Finished, Process, Running, c_libraries, skip};

use crate::session::{Session, program, program_source};

pub(super) const KERNELS: &str = "--kernel-trace -f csv -o out";
/// What the grids of `busy.hip` can spell.
const NUMBERS: u64 = 4095;

/// The launches that one thread has made while a test waited.
pub(super) struct Launches {
    thread: String,
    numbers: Range<u64>,
}

/// `busy.hip`, with its runtime up.
pub(super) struct Busy(pub(super) Running);

pub(super) fn sdk() -> PathBuf {
    c_libraries().join("librocprofiler-sdk.so.1")
}

/// A process that has our library, and lets clients connect.
pub(super) fn prepared() -> Process {
    Process::any_gpu().env("LD_PRELOAD", sdk()).env("ROCP_TOOL_ATTACH", "1")
}

/// Whether a process may trace one that lets it, which some containers forbid. If not, the test is skipped.
pub(super) fn has_ptrace() -> bool {
    let scope = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
    let is_allowed = !["2", "3"].contains(&scope.trim());
    (!is_allowed).then(|| skip("kernel.yama.ptrace_scope forbids ptrace"));
    is_allowed
}

/// Has `client` die at that step of using ptrace.
pub(super) fn kill_at_ptrace(client: &mut Command, step: u32) -> &mut Command {
    let library = Build::c(program_source("fatal_ptrace.c")).shared().compile();
    client.env("LD_PRELOAD", library).env("FATAL_STEP", step.to_string())
}

/// A field of a process's status, without its unit.
pub(super) fn status(pid: u32, key: &str) -> u64 {
    let text = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let value = text.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(':')).unwrap();
    value.split_whitespace().next().unwrap().parse().unwrap()
}

pub(super) fn has_our_library(pid: u32) -> bool {
    fs::read_to_string(format!("/proc/{pid}/maps")).unwrap().contains("librocprof_inject")
}

impl Session {
    /// A client that prints a line when it has attached, and detaches when its input ends.
    pub(super) fn client(&self, pid: u32, flags: &str) -> Command {
        let flags = format!("--attach {pid} --attach-announce {flags}");
        // Counters are checked against the GPUs that the client sees.
        if flags.contains("--pmc") { self.on_gpu(&flags) } else { self.plain(&flags) }
    }

    #[track_caller]
    pub(super) fn attach(&self, pid: u32, flags: &str) -> Running {
        attached(&mut self.client(pid, flags))
    }

    /// Runs `rocprof-rs control`, which must succeed.
    #[track_caller]
    pub(super) fn control(&self, pid: u32, action: &str) -> Finished {
        rocprof_testkit::run(&mut self.plain(&format!("control {pid} {action}"))).success()
    }

    /// Checks that `out_kernel_trace.csv` has each thread's launches once and by name, without a gap.
    #[track_caller]
    pub(super) fn assert_has(&self, launches: &[Launches]) {
        let mut rows = self.csv("out_kernel_trace.csv");
        rows.retain(|row| !row["Kernel_Name"].starts_with("__amd_rocclr"));
        rows.sort_by_key(|row| row["Dispatch_Id"].parse::<u64>().unwrap());
        for Launches { thread, numbers } in launches {
            let found =
                Vec::from_iter(rows.iter().filter(|row| row["Thread_Id"] == *thread).map(|row| {
                    let [x, y, z] = ["X", "Y", "Z"]
                        .map(|axis| row[&format!("Grid_Size_{axis}")].parse::<u64>().unwrap());
                    ((x / 64 - 1) + (y - 1) * 16 + (z - 1) * 256, &*row["Kernel_Name"])
                }));
            let first = found.first().map_or(0, |it| it.0);
            let earlier = (numbers.start + NUMBERS - first) % NUMBERS;
            let expected =
                (first..).map(|n| (n % NUMBERS, ["vector_add", "reduce", "gemm"][n as usize % 3]));
            assert_eq!(found, Vec::from_iter(expected.take(found.len())));
            assert!(
                found.len() as u64 >= earlier + numbers.end - numbers.start,
                "{numbers:?} are not in {found:?}"
            );
        }
    }
}

#[track_caller]
pub(super) fn attached(client: &mut Command) -> Running {
    let mut client = Running::start(client);
    assert_eq!(client.line(), "attached");
    client
}

impl Busy {
    pub(super) fn start(process: &Process) -> Self {
        Self::run(&mut process.command(program("busy.hip")).unwrap())
    }

    pub(super) fn run(command: &mut Command) -> Self {
        let mut busy = Self(Running::start(command));
        busy.work();
        busy
    }

    pub(super) fn pid(&self) -> u32 {
        self.0.pid()
    }

    #[track_caller]
    pub(super) fn work(&mut self) -> Vec<Launches> {
        let line = self.0.ask("work");
        let numbers =
            Vec::from_iter(line.split_whitespace().map(|word| word.parse::<u64>().unwrap()));
        let launches = |&[thread, first, end]: &[u64; 3]| Launches {
            thread: thread.to_string(),
            numbers: first..end,
        };
        numbers.as_chunks().0.iter().map(launches).collect()
    }

    /// Lets it work while `client` is attached, detaches, and checks that nothing is missing.
    #[track_caller]
    pub(super) fn complete(&mut self, session: &Session, client: Running) {
        let launches = self.work();
        let stderr = client.finish().success().stderr;
        assert!(!stderr.contains("\nwarning"), "{stderr}");
        session.assert_has(&launches);
    }

    /// One whole attach.
    #[track_caller]
    pub(super) fn window(&mut self, session: &Session) {
        self.complete(session, session.attach(self.pid(), KERNELS));
    }

    /// Checks that it ends as it would alone.
    #[track_caller]
    pub(super) fn finish(self) {
        let finished = self.0.finish().success();
        assert_eq!((&*finished.stdout, &*finished.stderr), ("ok\n", ""));
    }
}
