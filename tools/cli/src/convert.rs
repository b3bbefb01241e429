//! The `convert` command: recordings, from any number of processes, to one set of files.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rocprof_recording::EXTENSION;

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
    for folder in report.thread_trace_folders() {
        let folder = folder.display();
        report.add_section(format!("Thread traces: see `rocprof-rs decode {folder} -d OUT`."));
    }
    crate::print_report(&report, &args.output)
}

fn find(path: &Path) -> Result<Vec<PathBuf>> {
    let kind = fs::metadata(path)?.file_type();
    if !kind.is_dir() {
        ensure!(kind.is_file(), "a recording is read several times, so it must be a regular file");
        return Ok(vec![path.canonicalize()?]);
    }
    let mut found = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        // Links to folders are not followed: they may form a cycle.
        if entry.file_type()?.is_dir() || entry.path().extension() == Some(EXTENSION.as_ref()) {
            found.extend(find(&entry.path())?);
        }
    }
    Ok(found)
}

pub(crate) fn default_name(recordings: &[PathBuf]) -> PathBuf {
    let [only] = recordings else { return "merged".into() };
    let stem = only.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_suffix("_recording").unwrap_or(&stem).into()
}
