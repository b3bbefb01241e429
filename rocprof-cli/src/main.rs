//! `rocprof-rs`: profiles any AMD GPU program with one command.

mod convert;
mod decode;
mod output;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Profiles programs that use AMD GPUs.
#[derive(Parser)]
#[command(name = "rocprof-rs", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write recordings in other formats, merging the processes of a job
    Convert(convert::Args),
    /// Decode thread traces, on any machine
    Decode(decode::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Convert(args) => convert::run(args),
        Command::Decode(args) => decode::run(args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("rocprof-rs: {error:#}");
            ExitCode::FAILURE
        }
    }
}
