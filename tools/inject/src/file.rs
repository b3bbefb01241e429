//! A file that is safe to write from inside someone else's process.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::mem::{self, ManuallyDrop};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use rocprof_os::process::{check_size, out_of_the_way};

use crate::journal::Journal;

/// Survives the program closing its descriptor, and stops short of `ulimit -f`, whose signal kills.
pub(crate) struct GuardedFile {
    /// Never closed by us: by then the descriptor may be the program's.
    file: ManuallyDrop<File>,
    path: PathBuf,
    identity: (u64, u64),
    /// Is told the length at each flush.
    journal: &'static Journal,
    length: u64,
}

fn identity(metadata: &Metadata) -> (u64, u64) {
    (metadata.dev(), metadata.ino())
}

impl GuardedFile {
    pub(crate) fn new(file: File, path: PathBuf, journal: &'static Journal) -> io::Result<Self> {
        let file = ManuallyDrop::new(out_of_the_way(file));
        Ok(Self { identity: identity(&file.metadata()?), file, path, journal, length: 0 })
    }

    fn length(&mut self) -> io::Result<u64> {
        if let Ok(metadata) = self.file.metadata()
            && identity(&metadata) == self.identity
        {
            return Ok(metadata.len());
        }
        let again = out_of_the_way(File::options().append(true).open(&self.path)?);
        let metadata = again.metadata()?;
        let _ = again.try_lock();
        self.identity = identity(&metadata);
        let _ = mem::replace(&mut self.file, ManuallyDrop::new(again));
        Ok(metadata.len())
    }
}

impl Write for GuardedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let before = self.length()?;
        check_size(before + bytes.len() as u64)?;
        self.file.write(bytes).inspect(|written| self.length = before + *written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.journal.commit(self.length);
        Ok(())
    }
}
