//! `rocprof-rs`: profiles any AMD GPU program with one command.

mod avail;
mod control;
mod convert;
mod counters;
mod decode;
mod doctor;
mod manual;
mod preloaded;
mod recordings;
mod remote;
mod report;
mod ring;
mod rocm;
mod run;
mod survey;
mod switches;
mod target;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand};

/// Profiles programs that use AMD GPUs.
///
/// With no flags it traces kernels, copies, HIP calls and markers, and prints a summary.
/// A switch takes an optional value, as in `--sys-trace --hsa-trace=no`.
#[derive(Parser)]
#[command(name = "rocprof-rs", version, disable_version_flag = true)]
#[command(args_conflicts_with_subcommands = true, arg_required_else_help = true)]
#[command(
    override_usage = "rocprof-rs [FLAGS] -- PROGRAM [ARGUMENTS]\n       rocprof-rs [FLAGS] --attach PID\n       rocprof-rs COMMAND"
)]
struct Cli {
    /// Print the version
    #[arg(short, long, short_alias = 'V', action = ArgAction::Version)]
    version: (),
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    _run: run::Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Say where the time went, and what to do about it
    Report(report::Args),
    /// Say what changed between two runs
    Diff(report::DiffArgs),
    /// Write recordings in other formats, merging the processes of a job
    Convert(convert::Args),
    /// Start, stop, dump or look at the profiling of a running job
    Control(control::Args),
    /// Decode thread traces, with no GPU
    Decode(decode::Args),
    /// List, search and plan hardware counters, with no GPU
    Counters(counters::Args),
    /// List what this machine's GPUs can count and sample, as rocprofv3-avail does
    Avail(avail::Args),
    /// Check that this machine can be profiled, and say how to fix it
    Doctor(doctor::Args),
    /// Print completions for a shell
    Completions(manual::Args),
    /// Print the man page
    Man,
    #[command(hide = true)]
    Preloaded(preloaded::Args),
    #[command(hide = true)]
    Survey,
    #[command(hide = true)]
    SelfCheck(doctor::self_test::Args),
}

/// Says something on standard error. The program's exit status must not depend on who listens.
macro_rules! say {
    ($($format:tt)*) => {{
        let line = format!("rocprof-rs: {}\n", format_args!($($format)*));
        let _ = std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes());
    }};
}
use say;

/// A reader that has seen enough, as `head` has, is no failure.
fn send(mut stream: impl Write, text: &str) -> anyhow::Result<()> {
    match stream.write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn print(text: &str) -> anyhow::Result<()> {
    send(io::stdout(), text)
}

fn print_report(
    report: &rocprof_formats::Report,
    options: &rocprof_formats::Options,
) -> anyhow::Result<()> {
    let (output, errors) = report.render(options)?;
    print(&output).and_then(|()| send(io::stderr(), &errors))
}

/// A flag takes the word after it for its value, which makes these two slips hard to see.
fn tip(words: &[OsString]) -> Option<&'static str> {
    match words.first()?.to_str() {
        Some("convert") => Some("name the recordings before the flags"),
        Some(word) if Command::has_subcommand(word) => None,
        _ if words
            .iter()
            .any(|word| ["--", "--attach", "--pid", "-p"].iter().any(|it| word == it)) =>
        {
            None
        }
        _ => Some("name the program after two dashes: rocprof-rs [FLAGS] -- PROGRAM"),
    }
}

fn definition() -> clap::Command {
    run::complete(Cli::command()).mut_subcommands(switches::complete)
}

fn main() -> ExitCode {
    let words = Vec::from_iter(std::env::args_os().skip(1));
    let matches = definition().try_get_matches().unwrap_or_else(|error| {
        let _ = error.print();
        if let Some(tip) = tip(&words).filter(|_| error.use_stderr()) {
            say!("{tip}");
        }
        std::process::exit(error.exit_code())
    });
    let done = |()| ExitCode::SUCCESS;
    let outcome = match Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command
    {
        None => run::run(&words),
        Some(Command::Report(args)) => report::run(args).map(done),
        Some(Command::Diff(args)) => report::diff(args),
        Some(Command::Convert(args)) => convert::run(args).map(done),
        Some(Command::Control(args)) => control::run(args),
        Some(Command::Decode(args)) => decode::run(args).map(done),
        Some(Command::Counters(args)) => counters::run(args).map(done),
        Some(Command::Avail(args)) => avail::run(args).map(done),
        Some(Command::Preloaded(args)) => preloaded::run(args),
        Some(Command::Doctor(args)) => doctor::run(args),
        Some(Command::Completions(args)) => {
            manual::print_completions(args, &definition()).map(done)
        }
        Some(Command::Man) => manual::print_page(definition()).map(done),
        Some(Command::SelfCheck(args)) => doctor::self_test::answer(args).map(done),
        Some(Command::Survey) => survey::answer().map(done),
    };
    outcome.unwrap_or_else(|error| {
        say!("{error:#}");
        ExitCode::FAILURE
    })
}
