//! Choosing a file prefix that no other process of the job has.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::{Destination, Process, expand};

/// What follows the prefix in a recording's name.
pub const RECORDING_SUFFIX: &str = "_recording.rprec";

/// `prefix` with `suffix` added to its last component.
pub fn with_suffix(prefix: &Path, suffix: &str) -> PathBuf {
    let mut path = prefix.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// Picks the prefix for `process`, and opens its recording, empty and locked.
///
/// The ranks of a job get `_rankN` unless the pattern already tells them apart. A process that
/// finds its name in use during this run adds its id. An earlier run's recording is replaced.
pub fn claim(destination: &Destination, process: &Process) -> io::Result<(PathBuf, File)> {
    let mut name = expand(&destination.pattern, process);
    if let Some((rank, 2..)) = process.rank()
        && name == expand(&destination.pattern, &neighbour(process, rank))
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
        if let Some(file) = open_if_free(&path, destination.began).map_err(naming)? {
            return Ok((prefix, file));
        }
        attempt += 1;
        prefix = match attempt {
            1 => with_suffix(&wanted, &format!("_{}", process.pid)),
            _ => with_suffix(&wanted, &format!("_{}_{attempt}", process.pid)),
        };
    }
}

/// Another rank on the same machine.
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

fn open_if_free(path: &Path, began: SystemTime) -> io::Result<Option<File>> {
    // Cluster file systems may have no locks. Exclusive creation and the date then decide alone.
    let lock = |file: &File| !matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    match File::create_new(path) {
        Ok(file) => {
            // Whoever holds the lock just now sees a new file, and lets go.
            let _ = file.lock();
            Ok(Some(file))
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            let file = File::options().write(true).open(path)?;
            if !lock(&file) || file.metadata()?.modified()? >= began {
                return Ok(None);
            }
            file.set_len(0)?;
            Ok(Some(file))
        }
        Err(error) => Err(error),
    }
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
        }
    }

    #[test]
    fn a_name_is_used_once_in_a_run_and_again_in_the_next() {
        let folder = tempfile::tempdir().unwrap();
        let process = Process { pid: 7, ..Process::default() };
        let first_run = destination(folder.path(), "a/out", SystemTime::UNIX_EPOCH);
        for name in ["a/out", "a/out_7", "a/out_7_2"] {
            let (prefix, mut file) = claim(&first_run, &process).unwrap();
            file.write_all(b"records").unwrap();
            assert_eq!(prefix, folder.path().join(name));
        }

        let later = SystemTime::now() + Duration::from_secs(3600);
        let next_run = destination(folder.path(), "a/out", later);
        let (prefix, in_use) = claim(&next_run, &process).unwrap();
        assert_eq!(prefix, folder.path().join("a/out"));
        assert_eq!(in_use.metadata().unwrap().len(), 0);
        assert_eq!(claim(&next_run, &process).unwrap().0, folder.path().join("a/out_7"));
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
            assert_eq!(claim(&destination, &process).unwrap().0, folder.path().join(name));
        }
    }
}
