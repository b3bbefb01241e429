//! Where a pass's files go.

use std::env;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, anyhow, ensure};
use rocprof_request::{Destination, Process, expand};

use super::local_time::local_time;
use super::passes::Pass;
use super::values;

/// The folder that all of a pass's files are under.
pub(super) struct Folder {
    pub(super) path: PathBuf,
    /// Whether other ranks have the same.
    pub(super) is_shared: bool,
}

/// Works out the pattern of the pass's paths and, unless nothing is to run, checks its folder.
pub(super) fn prepare(pass: &Pass, index: PathBuf) -> anyhow::Result<(Destination, Folder)> {
    let flags = &pass.job.flags;
    let chosen = |flag: &Option<String>, variable, default: &str| {
        let text = flag.clone().or(env::var(variable).ok()).filter(|text| !text.is_empty());
        values::pattern(text.as_deref().unwrap_or(default))
            .map_err(|cause| anyhow!("{variable}: {cause}"))
    };
    let folder = chosen(&flags.output_directory, "ROCPROF_OUTPUT_PATH", ".")?;
    let prefix = chosen(&flags.output_file, "ROCPROF_OUTPUT_FILE_NAME", "%hostname%/%pid%")?;
    ensure!(!prefix.ends_with('/'), "-o is the start of each file's name; name a folder with -d");
    // An absolute prefix ignores the folder, but passes must still not share it.
    let (folder, prefix) = match prefix.rsplit_once('/') {
        Some((parent, name)) if prefix.starts_with('/') || prefix.starts_with("%cwd%") => {
            (parent, name)
        }
        _ => (&*folder, &*prefix),
    };
    let folder =
        pass.folder.as_ref().map_or(folder.into(), |of_pass| format!("{folder}/{of_pass}"));
    let format =
        |variable, default: &str| local_time(&env::var(variable).unwrap_or(default.into()));
    let mut destination = Destination {
        working_directory: env::current_dir().context("cannot find the current folder")?.into(),
        pattern: format!("{folder}/{prefix}"),
        launch_date: format("ROCPROF_DATE_FORMAT", "%F"),
        launch_time: format("ROCPROF_TIME_FORMAT", "%F_%H.%M"),
        began: SystemTime::now(),
        index: index.into(),
        rank_variable: flags.launch.mpi_world_rank_variable.clone(),
        size_variable: flags.launch.mpi_world_size_variable.clone(),
    };
    let process = Process {
        arguments: flags.program.iter().map(|word| word.display().to_string()).collect(),
        ..Process::new(&destination).named_after(&rocprof_recording::Process::current())
    };
    if !pass.job.echoes() {
        let wanted =
            Path::new(&destination.working_directory).join(expand(&destination.pattern, &process));
        destination.began = try_writing(&wanted)?;
    }
    let path = expand(&folder, &process).into();
    Ok((destination, Folder { path, is_shared: !process.is_told_apart_by(&folder) }))
}

/// Makes a nameless file in the nearest folder of `prefix` that exists, and gives that file's date.
fn try_writing(prefix: &Path) -> anyhow::Result<SystemTime> {
    let nearest = prefix.ancestors().skip(1).find(|folder| folder.symlink_metadata().is_ok());
    let folder = nearest.unwrap_or(Path::new("/"));
    tempfile::tempfile_in(folder).and_then(|file| file.metadata()?.modified()).map_err(|error| {
        anyhow!(
            "cannot write results in {}: {}; choose another folder with -d",
            folder.display(),
            error.kind()
        )
    })
}
