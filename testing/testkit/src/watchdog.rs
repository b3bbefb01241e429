//! Runs a command to its end, or kills it.
#![allow(unsafe_code)]

use std::fmt;
use std::fs::File;
use std::io::{Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::sync::mpsc;
use std::time::Duration;

/// Long enough that only a hang reaches it, even on a loaded machine.
pub(crate) const PATIENCE: Duration = Duration::from_secs(180);

/// How the lines begin that a ROCr built with assertions, as Debian's is, prints in any program.
const RUNTIME_CHATTER: [&str; 3] = [
    "Warning: Resource leak detected by SharedSignalPool",
    "PcSamplingHostTrapThread::Exiting",
    "PcSamplingStochasticThread::Exiting",
];

/// How a process ended, and what it wrote.
#[derive(Debug)]
pub struct Finished {
    /// Its exit status.
    pub status: ExitStatus,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error, without what ROCr prints there for its own developers.
    pub stderr: String,
}

impl Finished {
    /// Asserts that the exit status was zero.
    #[track_caller]
    pub fn success(self) -> Self {
        assert!(self.status.success(), "{self}");
        self
    }
}

impl fmt::Display for Finished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n--- stdout\n{}\n--- stderr\n{}", self.status, self.stdout, self.stderr)
    }
}

/// Runs `command` and collects its output. If it hangs, it is killed with its children, and the
/// test fails.
#[track_caller]
pub fn run(command: &mut Command) -> Finished {
    run_within(command, PATIENCE)
}

/// Like [`run`], with a time limit of the caller's choice.
#[track_caller]
pub fn run_within(command: &mut Command, limit: Duration) -> Finished {
    // Files, not pipes: a grandchild that outlives the child cannot keep us reading.
    let [stdout, stderr] = [(); 2].map(|()| tempfile::tempfile().expect("a temporary file"));
    command.stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
    // In a group of its own the child no longer sees Ctrl-C, so it has to die with us.
    // SAFETY: the closure makes only system calls, which are safe between fork and exec.
    unsafe {
        command.process_group(0).pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            // Tests that were started in the background would pass these on as ignored.
            for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT] {
                libc::signal(signal, libc::SIG_DFL);
            }
            Ok(())
        });
    }
    let mut child = match command.spawn() {
        Ok(child) => child,
        Err(error) => panic!("cannot start {command:?}: {error}"),
    };
    let group = child.id() as libc::pid_t;

    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(child.wait().expect("the child is ours")));
    let in_time = receiver.recv_timeout(limit).ok();
    let status = in_time.unwrap_or_else(|| {
        // SAFETY: a plain system call, aimed at the group that was made above.
        unsafe { libc::killpg(group, libc::SIGKILL) };
        receiver.recv().expect("a killed child ends")
    });

    let is_chatter = |line: &str| RUNTIME_CHATTER.iter().any(|start| line.starts_with(start));
    let stderr = text_of(stderr).split_inclusive('\n').filter(|line| !is_chatter(line)).collect();
    let finished = Finished { status, stdout: text_of(stdout), stderr };
    assert!(in_time.is_some(), "{command:?} hung for {limit:?}: {finished}");
    finished
}

fn text_of(mut file: File) -> String {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).expect("our own file is readable");
    String::from_utf8_lossy(&bytes).into_owned()
}
