//! The files of the checkout, and the check that generated ones are up to date.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

/// Every file under `folder`, but for build output and hidden files.
pub(crate) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        if name == "target" || name.as_encoded_bytes().starts_with(b".") {
            continue;
        }
        match entry.file_type()? {
            kind if kind.is_dir() => found.extend(files(&entry.path())?),
            kind if kind.is_file() => found.push(entry.path()),
            _ => {}
        }
    }
    Ok(found)
}

/// Fails if `generate` changes anything under `root`. Every file is left as it was, down to its
/// time of modification, so that nothing is compiled again.
pub(crate) fn check_unchanged_by(root: &Path, generate: impl FnOnce() -> Result<()>) -> Result<()> {
    let mut before = std::collections::BTreeMap::new();
    for path in files(root)? {
        before.insert(path.clone(), (fs::read(&path)?, path.metadata()?.modified()?));
    }
    let outcome = generate();

    let mut stale: Vec<_> = files(root)?.into_iter().filter(|p| !before.contains_key(p)).collect();
    stale.iter().try_for_each(fs::remove_file)?;
    for (path, (bytes, modified)) in before {
        if fs::read(&path).ok().as_ref() != Some(&bytes) {
            fs::write(&path, bytes)?;
            stale.push(path.clone());
        }
        if path.metadata()?.modified()? != modified {
            File::open(&path)?.set_modified(modified)?;
        }
    }
    outcome?;
    ensure!(stale.is_empty(), "out of date, so run the command without --check: {stale:?}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drift_is_reported_and_the_files_are_left_alone() {
        let root = tempfile::tempdir().unwrap();
        let (old, new) = (root.path().join("old.rs"), root.path().join("new.rs"));
        fs::write(&old, "same").unwrap();
        File::open(&old).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        let write = |path, text| check_unchanged_by(root.path(), || Ok(fs::write(path, text)?));

        write(&old, "same").unwrap();
        assert!(write(&old, "other").unwrap_err().to_string().contains("old.rs"));
        assert!(write(&new, "").unwrap_err().to_string().contains("new.rs"));

        assert_eq!(files(root.path()).unwrap(), std::slice::from_ref(&old));
        assert_eq!(fs::read(&old).unwrap(), b"same");
        assert_eq!(old.metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
    }
}
