//! The temporary folder that a run shares with its processes.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use anyhow::Context;
use rocprof_request::journal::{self, Abandoned};
use rocprof_request::{SWITCH_NAME, THREAD_SANITIZER_RULES};
use tempfile::{Builder, TempDir};

use crate::say;

/// Names under which programs open the C interface and ROCTx for themselves.
const ALIASES: [&str; 4] = [
    "librocprofiler-sdk.so",
    "librocprofiler-sdk.so.1",
    "librocprofiler-sdk-roctx.so",
    "librocprofiler-sdk-roctx.so.1",
];

pub(super) struct TempFolder {
    folder: TempDir,
    /// `rocprof-rs control` finds it among our open files.
    switch: File,
}

pub(super) fn recover(journal: &Abandoned, recording: &Path) {
    if let Err(error) = journal.recover(recording) {
        say!("warning: cannot add its last events to {}: {error}", recording.display());
    }
}

impl TempFolder {
    /// Makes the folder, with links to `library` under each name that it stands in for.
    pub(super) fn new(library: &Path) -> anyhow::Result<Self> {
        let make = || {
            let folder = Builder::new()
                .prefix("rocprof-rs-")
                .permissions(Permissions::from_mode(0o700))
                .tempdir()?;
            let temp = Self { switch: File::create(folder.path().join(SWITCH_NAME))?, folder };
            ALIASES.iter().try_for_each(|name| symlink(library, temp.path().join(name)))?;
            fs::write(temp.sanitizer_rules(), THREAD_SANITIZER_RULES.to_bytes())?;
            fs::write(temp.index(), "").map(|()| temp)
        };
        make().context("cannot create a temporary folder; set TMPDIR to one that you can write to")
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Tells the processes that start from now on whether to collect.
    pub(super) fn set_switch(&self, on: bool) -> std::io::Result<()> {
        self.switch.write_all_at(&[b'0' + u8::from(on)], 0)
    }

    /// A path to the library that holds none of the characters of its own folder.
    pub(super) fn library(&self) -> PathBuf {
        self.path().join(ALIASES[0])
    }

    /// The file in which each process lists the prefix that it claimed.
    pub(super) fn index(&self) -> PathBuf {
        self.path().join("recordings")
    }

    pub(super) fn sanitizer_rules(&self) -> PathBuf {
        self.path().join("thread-sanitizer")
    }

    /// Completes the recordings of the processes that ended without doing so.
    pub(super) fn recover_journals(&self) {
        let files =
            fs::read_dir(self.path()).into_iter().flatten().flatten().map(|entry| entry.path());
        for path in files.filter(|path| path.extension() == Some(journal::EXTENSION.as_ref())) {
            // A process keeps its journal locked for as long as it runs.
            let Some(file) = File::open(&path).ok().filter(|file| file.try_lock().is_ok()) else {
                continue;
            };
            if let Ok(Some(journal)) = Abandoned::read(file) {
                let recording = PathBuf::from(OsStr::from_bytes(&journal.recording()));
                recover(&journal, &recording);
            }
            // One that stayed would be recovered again after the next pass.
            let _ = fs::remove_file(path);
        }
    }

    /// The prefixes that were claimed since the last call, and whether an earlier run had each.
    pub(super) fn take_prefixes(&self) -> anyhow::Result<Vec<(PathBuf, bool)>> {
        let list = fs::read(self.index())
            .and_then(|list| fs::write(self.index(), "").map(|()| list))
            .context("the list of recordings is gone; `rocprof-rs convert` can still read them")?;
        let entries = list.split(|&byte| byte == 0).filter_map(<[u8]>::split_first);
        Ok(entries.map(|(&had, name)| (OsStr::from_bytes(name).into(), had == b'1')).collect())
    }
}
