//! The `convert` command: recordings, from any number of processes, to one set of files.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rocprof_recording::EXTENSION;

use crate::recordings::{default_name, find};
use crate::ring::StandIns;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Recordings, or folders to search for them
    #[arg(required = true, value_name = "RECORDING")]
    recordings: Vec<PathBuf>,

    /// Folder for the output
    #[arg(short = 'd', long, value_name = "DIR", default_value = ".")]
    output_directory: PathBuf,

    /// Beginning of each file's name [default: the recording's, or `merged` for several]
    #[arg(short = 'o', long, value_name = "PREFIX")]
    output_file: Option<PathBuf>,

    #[command(flatten)]
    output: rocprof_formats::Options,

    #[command(flatten)]
    window: rocprof_formats::Window,
}

pub(crate) fn run(mut args: Args) -> Result<()> {
    args.output.window = args.window;
    args.output.dataset = Some(args.output_directory.clone());
    args.output.check()?;
    // A set, so that a recording named twice is counted once.
    let mut recordings = BTreeSet::new();
    for path in &args.recordings {
        let found = find(path).with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(!found.is_empty(), "{} holds no recording (*.{EXTENSION})", path.display());
        recordings.extend(found);
    }
    let recordings = Vec::from_iter(recordings);
    let name = args.output_file.unwrap_or_else(|| default_name(&recordings));
    let prefix = args.output_directory.join(name);
    let mut stand_ins = StandIns::default();
    let readable = recordings.iter().map(|path| stand_ins.readable(path, &args.output_directory));
    let recordings = readable.collect::<Result<Vec<_>>>()?;
    let mut report = rocprof_formats::write(&recordings, &args.output, &|_, _| Ok(prefix.clone()))?;
    crate::report::add_to(&mut report, &recordings, &prefix, &args.output, false)?;
    for folder in report.thread_trace_folders() {
        let folder = folder.display();
        report.add_section(format!("Thread traces: see `rocprof-rs decode {folder} -d OUT`."));
    }
    crate::print_report(&report, &args.output)
}
