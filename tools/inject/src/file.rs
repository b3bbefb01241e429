//! A file that is safe to write from inside someone else's process.

use std::fs::File;
use std::io::{self, ErrorKind, IoSlice, Write};
use std::path::PathBuf;

use rocprof_os::descriptor::Descriptor;
use rocprof_os::process::check_size;

/// Survives the program closing its descriptor, and stops short of `ulimit -f`, whose signal kills.
pub(crate) struct GuardedFile {
    file: Option<Descriptor>,
    path: PathBuf,
    pub(crate) length: u64,
}

impl GuardedFile {
    pub(crate) fn new(file: File, path: PathBuf) -> io::Result<Self> {
        Ok(Self { file: Some(Descriptor::new(file)?), path, length: 0 })
    }
}

impl Write for GuardedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_vectored(&[IoSlice::new(bytes)])
    }

    fn write_vectored(&mut self, parts: &[IoSlice<'_>]) -> io::Result<usize> {
        // The old one goes first, or it would take the new one, which may get its number, for its own.
        self.file.take_if(|file| file.get().is_none());
        if self.file.is_none() {
            let again = File::options().append(true).open(&self.path)?;
            let _ = again.try_lock();
            self.file = Some(Descriptor::new(again)?);
        }
        let mut file = self.file.as_ref().and_then(Descriptor::get).ok_or(ErrorKind::NotFound)?;
        let before = file.metadata()?.len();
        let fits = |parts: &[IoSlice<'_>]| {
            check_size(parts.iter().fold(before, |sum, it| sum + it.len() as u64))
        };
        // Near the limit, as many go in as it allows.
        let parts = if fits(parts).is_ok() { parts } else { &parts[..parts.len().min(1)] };
        fits(parts)?;
        file.write_vectored(parts).inspect(|written| self.length = before + *written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
