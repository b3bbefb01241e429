//! Choosing a file prefix that no other process of the job has.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rocprof_recording::{Reader, with_suffix};

use crate::{Destination, Process, expand, ring};

/// What follows the prefix in a recording's name.
pub const RECORDING_SUFFIX: &str = "_recording.rprec";

/// What is added to the name of a recording that a later run displaces.
pub const EARLIER_SUFFIX: &str = ".old";

/// A prefix that is this process's alone.
#[derive(Debug)]
pub struct Claim {
    /// What its files' paths begin with.
    pub prefix: PathBuf,
    /// Its recording, empty and locked.
    pub file: File,
    /// Whether an earlier run had the prefix. That recording now ends in [`EARLIER_SUFFIX`].
    pub replaces: bool,
}

/// Picks the prefix for `process`.
///
/// The ranks of a job get `_rankN` unless the pattern already tells them apart. A process that
/// finds its name in use, during this run or by another rank, adds its id.
pub fn claim(destination: &Destination, process: &Process) -> io::Result<Claim> {
    let mut name = expand(&destination.pattern, process);
    // Some job launchers tell a process its rank, but not how many there are.
    if let Some((rank @ 1.., _) | (rank, 2..)) = process.rank()
        && !process.is_told_apart_by(&destination.pattern)
    {
        name += &format!("_rank{rank}");
    }
    let wanted = Path::new(&destination.working_directory).join(name);
    let wanted: PathBuf = wanted.components().collect();
    let naming = |error: io::Error| {
        io::Error::new(error.kind(), format!("cannot write to {}: {error}", wanted.display()))
    };
    if let Some(folder) = wanted.parent() {
        fs::create_dir_all(folder).map_err(naming)?;
    }
    let mut prefix = wanted.clone();
    let mut attempt = 0;
    loop {
        let path = with_suffix(&prefix, RECORDING_SUFFIX);
        let replaces = move_earlier_aside(&path, destination.began, process).map_err(naming)?;
        match File::create_new(&path) {
            Ok(file) => {
                // Whoever holds the lock just now sees a new file, and lets go.
                let _ = file.lock();
                return Ok(Claim { prefix, file, replaces });
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists => attempt += 1,
            Err(error) => return Err(naming(error)),
        }
        prefix = match attempt {
            1 => with_suffix(&wanted, &format!("_{}", process.pid)),
            _ => with_suffix(&wanted, &format!("_{}_{attempt}", process.pid)),
        };
    }
}

impl Process {
    /// Whether `pattern` gives another name for another rank on the same machine.
    #[doc(hidden)]
    pub fn is_told_apart_by(&self, pattern: &str) -> bool {
        expand(pattern, self)
            != expand(pattern, &neighbour(self, self.rank().map_or(0, |(rank, _)| rank)))
    }
}

fn neighbour(process: &Process, rank: u32) -> Process {
    let mut other = process.clone();
    other.pid += 1;
    for (name, value) in &mut other.environment {
        if (name.contains("RANK") || name.ends_with("PROCID")) && value.parse() == Ok(rank) {
            *value = (rank ^ 1).to_string();
        }
    }
    other
}

/// Whether `path` was the recording of an earlier run, and has been renamed.
fn move_earlier_aside(path: &Path, began: SystemTime, process: &Process) -> io::Result<bool> {
    let attempt = || {
        // Reading a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Ok(false);
        }
        let file = File::options().read(true).write(true).open(path)?;
        // Cluster file systems may have no locks. Exclusive creation and the date then decide alone.
        let in_use = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        // By name, as the lock's last holder may have put its own recording there.
        if in_use || path.metadata()?.modified()? >= began {
            return Ok(false);
        }
        let theirs = Reader::new(&file).ok().and_then(|reader| reader.process().rank);
        if theirs.zip(process.rank()).is_some_and(|(theirs, (ours, _))| theirs != ours) {
            return Ok(false);
        }
        let earlier = with_suffix(path, EARLIER_SUFFIX);
        // Only a run whose launcher was killed leaves a ring.
        let _ = fs::remove_dir_all(ring::folder(&earlier));
        let _ = fs::rename(ring::folder(path), ring::folder(&earlier));
        fs::rename(path, earlier).map(|()| true)
    };
    attempt()
        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(false) } else { Err(error) })
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::time::Duration;

    use super::*;

    fn destination(folder: &Path, pattern: &str, began: SystemTime) -> Destination {
        Destination {
            working_directory: folder.into(),
            pattern: pattern.into(),
            launch_date: String::new(),
            launch_time: String::new(),
            began,
            index: "".into(),
            rank_variable: None,
            size_variable: None,
        }
    }

    #[test]
    fn a_name_is_used_once_in_a_run_and_again_in_the_next() {
        let folder = tempfile::tempdir().unwrap();
        let process = Process { pid: 7, ..Process::default() };
        let first_run = destination(folder.path(), "a/out", SystemTime::UNIX_EPOCH);
        for name in ["a/out", "a/out_7", "a/out_7_2"] {
            let Claim { prefix, mut file, replaces } = claim(&first_run, &process).unwrap();
            file.write_all(b"records").unwrap();
            assert_eq!((prefix, replaces), (folder.path().join(name), false));
        }

        let later = SystemTime::now() + Duration::from_secs(3600);
        let next_run = destination(folder.path(), "a/out", later);
        let in_use = claim(&next_run, &process).unwrap();
        assert_eq!((in_use.prefix, in_use.replaces), (folder.path().join("a/out"), true));
        assert_eq!(in_use.file.metadata().unwrap().len(), 0);
        assert_eq!(fs::read(folder.path().join("a/out_recording.rprec.old")).unwrap(), b"records");
        assert_eq!(claim(&next_run, &process).unwrap().prefix, folder.path().join("a/out_7"));
    }

    #[test]
    fn a_rank_never_displaces_another_that_had_its_process_id() {
        let folder = tempfile::tempdir().unwrap();
        let later = SystemTime::now() + Duration::from_secs(3600);
        for (rank, name) in [(0, "7"), (1, "7_7"), (0, "7")] {
            let environment = [("PALS_RANKID".into(), rank.to_string())].into();
            let process = Process { pid: 7, environment, ..Process::default() };
            let claim = claim(&destination(folder.path(), "%pid%", later), &process).unwrap();
            assert_eq!(claim.prefix, folder.path().join(name));
            let recorded = rocprof_recording::Process { rank: Some(rank), ..Default::default() };
            rocprof_recording::Writer::new(claim.file, &recorded);
        }
    }

    #[test]
    fn ranks_are_named_unless_the_pattern_does_it() {
        let folder = tempfile::tempdir().unwrap();
        let environment = [("PMI_RANK", "2"), ("PMI_SIZE", "4")].map(|(k, v)| (k.into(), v.into()));
        let process = Process { pid: 7, environment: environment.into(), ..Process::default() };
        for (pattern, name) in
            [("out", "out_rank2"), ("%rank%/a", "2/a"), ("b%q{PMI_RANK}", "b2"), ("%pid%", "7")]
        {
            let destination = destination(folder.path(), pattern, SystemTime::UNIX_EPOCH);
            assert_eq!(claim(&destination, &process).unwrap().prefix, folder.path().join(name));
        }
    }
}
