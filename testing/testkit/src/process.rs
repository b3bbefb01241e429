//! Gives a test a process of its own, since a runtime and its profiler start once in a process.

use std::cell::Cell;
use std::ffi::{OsStr, OsString};
use std::process::Command;
use std::time::Duration;

use rocprof_sim::Machine;

use crate::watchdog::PATIENCE;
use crate::{Finished, on_hardware, rocm, run_within, skip};

/// Tells a re-executed test which of its bodies to run.
const BODY_VARIABLE: &str = "ROCPROF_TEST_BODY";
const BODY_STARTED: &str = "[the test's body starts]\n";

/// Runs `body` in a process of its own on a GPU: a virtual gfx942, or with `--hardware` a real one.
#[track_caller]
pub fn on_gpu(body: impl FnOnce()) {
    Process::any_gpu().run(body);
}

/// Runs `body` in a process of its own on `machine`. With `--hardware` the test is skipped.
#[track_caller]
pub fn on_virtual_gpu(machine: Machine, body: impl FnOnce()) {
    Process::virtual_gpu(machine).run(body);
}

/// A command that runs `program` on a GPU: a virtual gfx942, or with `--hardware` a real one.
pub fn gpu_command(program: impl AsRef<OsStr>) -> Command {
    Process::any_gpu().command(program).expect("only tests of the virtual GPU are skipped")
}

/// The surroundings of a process: its GPU, environment and time limit.
#[derive(Clone)]
pub struct Process {
    machine: Option<Machine>,
    variables: Vec<(OsString, OsString)>,
    limit: Duration,
}

impl Process {
    /// With no virtual GPU.
    pub fn plain() -> Self {
        Self { machine: None, variables: Vec::new(), limit: PATIENCE }
    }

    /// On a virtual gfx942, or with `--hardware` on a real GPU.
    pub fn any_gpu() -> Self {
        Self { machine: (!on_hardware()).then(Machine::new), ..Self::plain() }
    }

    /// On `machine`. With `--hardware` the test is skipped.
    pub fn virtual_gpu(machine: Machine) -> Self {
        Self { machine: Some(machine), ..Self::plain() }
    }

    /// Sets an environment variable. `LD_PRELOAD` and `LD_LIBRARY_PATH` belong here rather than on
    /// the finished command, where they would displace the virtual GPU's.
    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    /// Replaces the watchdog's limit for [`run`](Self::run) and [`output`](Self::output).
    pub fn limit(mut self, limit: Duration) -> Self {
        self.limit = limit;
        self
    }

    /// A command for `program` in these surroundings, or `None` if the test is skipped.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Option<Command> {
        let mut command = Command::new(program);
        command.env("ROCM_PATH", rocm()).envs(self.variables.iter().cloned());
        if let Some(machine) = &self.machine {
            if on_hardware() {
                skip("it depends on the virtual GPU");
                return None;
            }
            machine.apply(&mut command).expect("the virtual GPU can be set up");
        }
        Some(command)
    }

    /// Runs `body` in a new process, and asserts that this ends well.
    #[track_caller]
    pub fn run(&self, body: impl FnOnce()) {
        if let Some(finished) = self.output(body) {
            finished.success();
        }
    }

    /// Runs `body` in a new process, which then exits, and tells how that went.
    ///
    /// The new process runs the calling test again from its start, and leaves out the bodies
    /// before this one. For those, and for a skipped test, the result is `None`.
    #[track_caller]
    pub fn output(&self, body: impl FnOnce()) -> Option<Finished> {
        thread_local!(static BODIES: Cell<u32> = const { Cell::new(0) });
        self.output_of(BODIES.replace(BODIES.get() + 1), body)
    }

    /// The same for a test that has only this body, and runs it as often as earlier results decide.
    #[track_caller]
    pub fn repeat(&self, body: impl FnOnce()) -> Option<Finished> {
        self.output_of(0, body)
    }

    #[track_caller]
    fn output_of(&self, number: u32, body: impl FnOnce()) -> Option<Finished> {
        let number = number.to_string();
        if let Ok(wanted) = std::env::var(BODY_VARIABLE) {
            if wanted == number {
                print!("{BODY_STARTED}");
                body();
                std::process::exit(0);
            }
            return None;
        }

        let thread = std::thread::current();
        let test = thread.name().expect("called on the test's own thread");
        let mut command = self.command(std::env::current_exe().expect("the test has a path"))?;
        command.args(["--exact", test, "--nocapture"]).env(BODY_VARIABLE, number);
        let mut finished = run_within(&mut command, self.limit);
        let Some((_, of_body)) = finished.stdout.split_once(BODY_STARTED) else {
            panic!("the body of {test} was never reached: {finished}");
        };
        finished.stdout = of_body.to_owned();
        Some(finished)
    }
}
