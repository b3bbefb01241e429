//! A file that is safe to write from inside someone else's process.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::mem::{self, ManuallyDrop};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use rocprof_os::process::file_size_limit;

/// Survives the program closing its descriptor, and stops short of `ulimit -f`, whose signal kills.
pub(crate) struct GuardedFile {
    /// Never closed by us: by then the descriptor may be the program's.
    file: ManuallyDrop<File>,
    path: PathBuf,
    identity: (u64, u64),
}

fn identity(metadata: &Metadata) -> (u64, u64) {
    (metadata.dev(), metadata.ino())
}

impl GuardedFile {
    pub(crate) fn new(file: File, path: PathBuf) -> io::Result<Self> {
        Ok(Self { identity: identity(&file.metadata()?), file: ManuallyDrop::new(file), path })
    }

    fn length(&mut self) -> io::Result<u64> {
        if let Ok(metadata) = self.file.metadata()
            && identity(&metadata) == self.identity
        {
            return Ok(metadata.len());
        }
        let again = File::options().append(true).open(&self.path)?;
        let metadata = again.metadata()?;
        let _ = again.try_lock();
        self.identity = identity(&metadata);
        let _ = mem::replace(&mut self.file, ManuallyDrop::new(again));
        Ok(metadata.len())
    }
}

impl Write for GuardedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check_size(self.length()? + bytes.len() as u64)?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Refuses a file of this size if the process may not write one.
pub(crate) fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > file_size_limit() { Err(io::Error::from_raw_os_error(libc::EFBIG)) } else { Ok(()) }
}
