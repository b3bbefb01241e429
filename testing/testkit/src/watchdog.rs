//! Runs a command to its end, or kills it.
#![allow(unsafe_code)]

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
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
    let stdout = tempfile::tempfile().expect("a temporary file");
    let mut watched = Watched::start(command.stdout(stdout.try_clone().unwrap()));
    watched.finish(limit, || text_of(stdout))
}

/// A process that is killed with its children if it is dropped before its end.
struct Watched {
    command: String,
    pid: u32,
    pipes: (Option<ChildStdin>, Option<ChildStdout>),
    stderr: File,
    status: Option<Receiver<ExitStatus>>,
}

impl Watched {
    #[track_caller]
    fn start(command: &mut Command) -> Self {
        let stderr = tempfile::tempfile().expect("a temporary file");
        // In a group of its own the child no longer sees Ctrl-C, so it has to die with us.
        // SAFETY: the closure makes only system calls, which are safe between fork and exec.
        unsafe {
            command.stderr(stderr.try_clone().unwrap()).process_group(0).pre_exec(|| {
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
        let (pid, pipes) = (child.id(), (child.stdin.take(), child.stdout.take()));
        let (sender, status) = mpsc::channel();
        std::thread::spawn(move || sender.send(child.wait().expect("the child is ours")));
        Self { command: format!("{command:?}"), pid, pipes, stderr, status: Some(status) }
    }

    fn kill(&mut self) -> Option<ExitStatus> {
        let status = self.status.take()?;
        // SAFETY: a plain system call, aimed at the group that was made for it.
        unsafe { libc::killpg(self.pid as libc::pid_t, libc::SIGKILL) };
        status.recv().ok()
    }

    #[track_caller]
    fn finish(&mut self, limit: Duration, stdout: impl FnOnce() -> String) -> Finished {
        self.pipes.0 = None;
        let in_time = self.status.as_ref().and_then(|status| status.recv_timeout(limit).ok());
        let status = in_time.or_else(|| self.kill()).expect("a killed child ends");
        self.status = None;

        let is_chatter = |line: &str| RUNTIME_CHATTER.iter().any(|start| line.starts_with(start));
        let stderr = text_of(self.stderr.try_clone().unwrap());
        let stderr = stderr.split_inclusive('\n').filter(|line| !is_chatter(line)).collect();
        let finished = Finished { status, stdout: stdout(), stderr };
        assert!(in_time.is_some(), "{} hung for {limit:?}: {finished}", self.command);
        finished
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A process that a test talks to, line by line. Dropping it kills it, with its children.
pub struct Running {
    watched: Watched,
    lines: Receiver<String>,
}

impl Running {
    /// Starts `command`, with pipes for its standard input and output.
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        let mut watched = Watched::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let (output, (sender, lines)) = (watched.pipes.1.take().unwrap(), mpsc::channel());
        let mut all = BufReader::new(output).lines().map_while(Result::ok);
        std::thread::spawn(move || all.try_for_each(|line| sender.send(line)));
        Self { watched, lines }
    }

    /// Its id.
    pub fn pid(&self) -> u32 {
        self.watched.pid
    }

    /// Its next line, or `None` if its output has ended.
    #[track_caller]
    pub fn next_line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => {
                panic!("{}", self.watched.finish(Duration::ZERO, String::new))
            }
            line => line.ok(),
        }
    }

    /// Its next line, which must come.
    #[track_caller]
    pub fn line(&mut self) -> String {
        match self.next_line() {
            Some(line) => line,
            None => panic!("a line is missing: {}", self.watched.finish(PATIENCE, String::new)),
        }
    }

    /// Writes it a line. One that has ended shows that later.
    pub fn tell(&mut self, line: &str) {
        let _ = self
            .watched
            .pipes
            .0
            .as_mut()
            .map(|input| input.write_all(format!("{line}\n").as_bytes()));
    }

    /// Writes it a line, and reads one.
    #[track_caller]
    pub fn ask(&mut self, line: &str) -> String {
        self.tell(line);
        self.line()
    }

    /// Sends a signal to it, and not to its children.
    pub fn signal(&self, signal: i32) {
        // SAFETY: a plain system call, aimed at our own child.
        unsafe { libc::kill(self.pid() as libc::pid_t, signal) };
    }

    /// Ends its input, and waits for it. The output is that which has not been read.
    #[track_caller]
    pub fn finish(self) -> Finished {
        let Self { mut watched, lines } = self;
        let rest = std::iter::from_fn(|| lines.recv_timeout(PATIENCE).ok());
        watched.finish(PATIENCE, || rest.map(|line| line + "\n").collect())
    }
}

fn text_of(mut file: File) -> String {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).expect("our own file is readable");
    String::from_utf8_lossy(&bytes).into_owned()
}
