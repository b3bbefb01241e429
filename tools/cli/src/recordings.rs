//! The recordings that a user names, and what their outputs are called.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rocprof_recording::EXTENSION;

pub(crate) fn find(path: &Path) -> Result<Vec<PathBuf>> {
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
