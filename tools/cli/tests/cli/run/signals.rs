//! The program gets each signal once, whomever it was sent to.

use std::io::{BufRead, BufReader, Lines};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Command, Stdio};

use rocprof_testkit::{Build, run};

use crate::session::{Session, program_source};

struct Job {
    launcher: Child,
    heard: Lines<BufReader<ChildStdout>>,
}

impl Job {
    fn start(session: &Session, arguments: &[&str]) -> Self {
        let mut command = session.plain("--");
        command.arg(Build::c(program_source("signals.c")).compile()).args(arguments);
        command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut launcher = command.spawn().unwrap();
        let mut heard = BufReader::new(launcher.stdout.take().unwrap()).lines();
        assert_eq!(heard.next().unwrap().unwrap(), "ready");
        Self { launcher, heard }
    }

    /// Sends the real-time signal `number`; `scope` is `-` for the launcher's whole group.
    fn send(&self, number: i32, scope: &str) {
        let kill = format!("kill -{} {scope}{}", libc::SIGRTMIN() + number, self.launcher.id());
        run(Command::new("sh").args(["-c", &kill])).success();
    }

    /// What the program hears before a signal that is now sent to the launcher alone. Lower numbers
    /// are delivered first, so nothing of theirs can follow it.
    fn heard_before(&mut self, number: i32) -> Vec<String> {
        self.send(number, "");
        self.heard.by_ref().map(Result::unwrap).take_while(|n| *n != number.to_string()).collect()
    }
}

#[test]
fn a_signal_to_the_whole_group_arrives_once() {
    for arguments in [&[][..], &["apart"]] {
        let session = Session::new();
        let mut job = Job::start(&session, arguments);
        for _ in 0..5 {
            job.send(0, "-");
            job.send(1, "-");
            assert_eq!(job.heard_before(9), ["0", "1"], "{arguments:?}");
        }
        assert!(job.launcher.wait().unwrap().success());
    }
}

#[test]
fn a_signal_that_went_to_the_group_before_is_still_passed_on() {
    let session = Session::new();
    let mut job = Job::start(&session, &[]);
    job.send(0, "-");
    assert_eq!(job.heard_before(9), ["0"]);
    // Until the launcher has had a quiet moment, a repeat counts as the same signal.
    crate::session::eventually("the repeat was passed on", || {
        job.send(0, "");
        job.heard_before(9) == ["0"]
    });
    assert!(job.launcher.wait().unwrap().success());
}
