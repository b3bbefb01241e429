//! `rocprof-sim`: runs a program on virtual AMD GPUs.

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

use lexopt::prelude::*;
use rocprof_sim::Machine;
use rocprof_sim_model::Rule;

const HELP: &str = "\
Runs a ROCr or HIP program on virtual AMD GPUs. No GPU instruction is executed.

Usage: rocprof-sim [OPTION]... [--] PROGRAM [ARGUMENT]...

Options; the first three may be repeated:
  -g, --gpu NAME             Add a GPU: gfx90a, gfx942 (the default), gfx950, gfx1100 or gfx1201
  -k, --kernel NAME:OPTIONS  Set how kernels behave; * in NAME stands for any text. OPTIONS, with commas:
                               duration=TIME  effect=increment|fill|copy|add  hot=BYTES  held
  -f, --fault FAULT          Make something go wrong:
                               delay-completions=TIME  delay-interrupts=TIME  reorder=SEED
                               fail=CALL@N  event-limit=N  unreadable-gpu=INDEX  no-device-access
                               no-profiling-permission  profiler-busy  automatic-power-level
                               no-driver  old-driver  new-driver  new-amd-driver  shared-lock
                               no-render-access  no-aqlprofile  old-aqlprofile
                               early-packets  late-read-index  latched-profiling
                               firmware=N  sampled-elsewhere=MICROSECONDS  peak-limiter  silent-engines
      --kernel-log DIR       Count each process's kernels by name, in DIR/PID.tsv
  -h, --help                 Print this text
  -V, --version              Print the version

Example: rocprof-sim --gpu gfx942 --gpu gfx1201 --kernel '*gemm*:duration=250us' -- ./train
";

enum Request {
    Print(&'static str),
    Run(Box<Command>),
}

fn parse_arguments() -> Result<Request, Box<dyn Error>> {
    let mut machine = Machine::new();
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Short('g') | Long("gpu") => machine = machine.gpu(parser.value()?.string()?.parse()?),
            Short('f') | Long("fault") => {
                machine = machine.fault(parser.value()?.string()?.parse()?)
            }
            Short('k') | Long("kernel") => {
                let rule: Rule = parser.value()?.string()?.parse()?;
                machine = machine.kernel(&rule.pattern, rule.kernel);
            }
            Long("kernel-log") => machine = machine.kernel_log(parser.value()?),
            Short('h') | Long("help") => return Ok(Request::Print(HELP)),
            Short('V') | Long("version") => {
                return Ok(Request::Print(concat!(
                    "rocprof-sim ",
                    env!("CARGO_PKG_VERSION"),
                    "\n"
                )));
            }
            Value(program) => {
                let mut command = machine.command(program)?;
                command.args(parser.raw_args()?);
                return Ok(Request::Run(Box::new(command)));
            }
            _ => return Err(argument.unexpected().into()),
        }
    }
    Err("no program to run; see --help".into())
}

fn main() -> ExitCode {
    match parse_arguments() {
        Ok(Request::Print(text)) => {
            ExitCode::from(u8::from(io::stdout().write_all(text.as_bytes()).is_err()))
        }
        Ok(Request::Run(mut command)) => {
            let error = command.exec();
            eprintln!("rocprof-sim: cannot run {}: {error}", command.get_program().display());
            ExitCode::from(if error.kind() == ErrorKind::NotFound { 127 } else { 126 })
        }
        Err(error) => {
            eprintln!("rocprof-sim: {error}");
            ExitCode::from(2)
        }
    }
}
