//! Turns a recording that keeps its newest events in a ring into an ordinary one.

use std::fs::{self, File, TryLockError};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::Context;
use rocprof_request::ring;
use tempfile::NamedTempFile;

pub(crate) fn is_being_written(recording: &Path) -> bool {
    File::open(recording)
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Ordinary recordings that stand in for others, for as long as this lives.
#[derive(Default)]
pub(crate) struct StandIns(Vec<NamedTempFile>);

fn assemble(recording: &Path, folder: &Path) -> anyhow::Result<NamedTempFile> {
    let attempt = || {
        fs::create_dir_all(folder)?;
        let file = tempfile::Builder::new()
            .prefix("rocprof-rs-")
            .suffix(".partial")
            .make_in(folder, |it| File::create_new(it))?;
        ring::assemble(recording, &[], BufWriter::new(file.as_file())).map(|()| file)
    };
    attempt().with_context(|| format!("cannot gather the newest events of {}", recording.display()))
}

impl StandIns {
    /// The path at which to read `recording`. One that has a ring is gathered in `folder`.
    pub(crate) fn readable(&mut self, recording: &Path, folder: &Path) -> anyhow::Result<PathBuf> {
        if !ring::folder(recording).is_dir() {
            return Ok(recording.into());
        }
        let is_live = is_being_written(recording);
        let file = self.0.push_mut(assemble(recording, folder)?);
        is_live.then(|| file.as_file().lock());
        Ok(file.path().into())
    }
}

/// Puts the events of its ring, if it has one, into a recording whose process has finished with it.
pub(crate) fn settle(recording: &Path) -> anyhow::Result<()> {
    if ring::folder(recording).is_dir() && !is_being_written(recording) {
        assemble(recording, recording.parent().unwrap_or(recording))?.persist(recording)?;
        fs::remove_dir_all(ring::folder(recording))?;
    }
    Ok(())
}
