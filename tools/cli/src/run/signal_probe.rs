//! Tells a signal that was sent to us alone from one that the program was sent too.
//!
//! A signal does not say whether it was for a process, a group or a whole job. So an idle process
//! stands beside the program with its signals blocked, where they stay pending and can be seen.
//! It is `cat`, so that nobody who picks `rocprof-rs` by its name or executable picks it as well.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use libc::c_int;

/// Slurm and systemd signal a job's processes one by one, so the probe may get its signal after us.
const LOOKS: u32 = 20;
const PAUSE: Duration = Duration::from_millis(5);

pub(super) struct SignalProbe {
    current: Option<IdleProcess>,
    /// It may hold a signal that came while `current` was being started.
    previous: Option<IdleProcess>,
}

impl SignalProbe {
    /// The calling thread must be blocking the signals of interest.
    pub(super) fn start() -> Self {
        Self { current: IdleProcess::start(), previous: None }
    }

    /// Whether it has been sent `signal`, or is about to be.
    pub(super) fn saw(&self, signal: c_int) -> bool {
        let holds = |it: &IdleProcess| it.pending() >> (signal - 1) & 1 == 1;
        let holds_it = || self.current.iter().chain(&self.previous).any(holds);
        holds_it()
            || (0..LOOKS).any(|_| {
                sleep(PAUSE);
                holds_it()
            })
    }

    /// Takes a step towards forgetting what it saw, for when we have no signal left to ask about.
    /// Tells whether another step is needed.
    pub(super) fn forget(&mut self) -> bool {
        self.previous = self.current.take_if(|it| it.pending() != 0);
        if self.previous.is_some() {
            self.current = IdleProcess::start();
        }
        self.previous.is_some()
    }
}

/// It inherits our signal mask, and ends when we do.
struct IdleProcess(Child);

impl IdleProcess {
    fn start() -> Option<Self> {
        let mut cat = Command::new("cat");
        cat.env_remove("LD_PRELOAD").stdout(Stdio::null()).stderr(Stdio::null());
        cat.stdin(Stdio::piped()).spawn().ok().map(Self)
    }

    fn pending(&self) -> u64 {
        let status =
            fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("ShdPnd:"));
        mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0)
    }
}

impl Drop for IdleProcess {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
