//! `report` and `diff`, on programs that run on the virtual GPU.

mod backtrace;
mod diff;
mod faces;
mod findings;
mod kernels;

use std::process::Command;
use std::time::Duration;

use rocprof_testkit::sim::{Gpu, Kernel, Machine};
use rocprof_testkit::{Finished, Process, run};
use serde_json::Value;

use crate::session::{Session, program};

fn lasting(microseconds: u64) -> Kernel {
    Kernel::new().duration(Duration::from_micros(microseconds))
}

/// `step` takes that many microseconds.
fn machine(step: u64) -> Machine {
    let times = [("step", step), ("layer", 200), ("tiled", 1000), ("spill", 1000), ("nccl*", 100)];
    times.into_iter().fold(Machine::new().gpus([Gpu::Gfx942; 2]), |machine, (name, time)| {
        machine.kernel(name, lasting(time))
    })
}

impl Session {
    /// `rocprof-rs` on `machine`, recording into `folder`. `None` if the test is skipped.
    fn recorder(&self, machine: Machine, flags: &str, folder: &str) -> Option<Command> {
        self.within(
            &Process::virtual_gpu(machine),
            &format!("{flags} -f csv -d {folder} -o out --"),
        )
    }

    /// Records `problems.hip` into the folder `run`.
    fn record(&self, flags: &str, arguments: &str) -> Option<Finished> {
        let mut command = self.recorder(machine(4000), flags, "run")?;
        Some(run(command.arg(program("problems.hip")).args(arguments.split(' '))).success())
    }

    #[track_caller]
    fn report(&self, arguments: &str) -> String {
        run(&mut self.plain(&format!("report {arguments}"))).success().stdout
    }

    #[track_caller]
    fn analysis(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.report(&format!("--json {arguments}"))).unwrap()
    }
}

/// The entry of a list that has `value` under `key`.
fn find<'a>(list: &'a Value, key: &str, value: &str) -> Option<&'a Value> {
    list.as_array().unwrap().iter().find(|entry| entry[key] == value)
}

fn texts<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|entry| entry[key].as_str().unwrap()).collect()
}

/// The `file:line` of the first line of a program that has `text`.
fn line_with(name: &str, text: &str) -> String {
    let path = crate::session::program_source(name);
    let number = std::fs::read_to_string(&path)
        .unwrap()
        .lines()
        .position(|line| line.contains(text))
        .unwrap();
    format!("{}:{}", path.display(), number + 1)
}
