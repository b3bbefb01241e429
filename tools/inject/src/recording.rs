//! A recording while this process writes it.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, IoSlice, Write};
use std::path::PathBuf;

use rocprof_os::process::check_size;
use rocprof_recording::{Loss, Process, World, Writer, with_suffix};
use rocprof_request::RECORDING_SUFFIX;
use rocprof_request::ring::Limits;

use crate::file::GuardedFile;
use crate::journal::Journal;
use crate::ring::Ring;

pub(crate) struct Recording {
    pub(crate) writer: Writer<Sink>,
    prefix: PathBuf,
    /// The URIs of code objects whose bytes are saved only if a sample falls in them.
    pub(crate) unsaved_code: HashMap<u64, String>,
    /// How many of the buffer's dropped records have been reported.
    pub(crate) dropped: u64,
}

pub(crate) struct Sink {
    file: GuardedFile,
    ring: Option<Ring>,
    /// Is told the length at each flush.
    journal: &'static Journal,
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.ring {
            Some(ring) => ring.split(bytes, &mut self.file).map(|()| bytes.len()),
            None => self.file.write(bytes),
        }
    }

    fn write_vectored(&mut self, parts: &[IoSlice<'_>]) -> io::Result<usize> {
        match self.ring {
            Some(_) => parts.first().map_or(Ok(0), |first| self.write(first)),
            None => self.file.write_vectored(parts),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        let commit = |length| self.journal.commit(length);
        match &mut self.ring {
            Some(ring) => ring.flush(commit)?,
            None => commit(self.file.length),
        }
        Ok(())
    }
}

impl Recording {
    /// `file` is the empty recording of `prefix`. `ranks` is the size of the process's job.
    pub(crate) fn new(
        file: File,
        prefix: PathBuf,
        process: &Process,
        ranks: u32,
        keep_last: Option<Limits>,
        journal: &'static Journal,
    ) -> io::Result<Self> {
        let path = with_suffix(&prefix, RECORDING_SUFFIX);
        let ring = keep_last.map(|limits| Ring::new(&path, limits)).transpose()?;
        let retention = ring.as_ref().map(|ring| ring.retention().clone());
        let mut writer =
            Writer::new(Sink { file: GuardedFile::new(file, path)?, ring, journal }, process);
        retention.inspect(|retention| writer.push(retention));
        (ranks > 1).then(|| writer.push(&World { size: ranks }));
        Ok(Self { writer, prefix, unsaved_code: HashMap::new(), dropped: 0 })
    }

    pub(crate) fn path(&self) -> PathBuf {
        with_suffix(&self.prefix, RECORDING_SUFFIX)
    }

    pub(crate) fn lose(&mut self, count: u64, what: &str, why: impl ToString) {
        self.writer.push(&Loss { what: what.into(), count, why: why.to_string() });
    }

    /// Writes `PREFIX` + `suffix` beside the recording, and gives that file's name.
    pub(crate) fn save_beside(&self, suffix: &str, bytes: &[u8]) -> io::Result<String> {
        let path = with_suffix(&self.prefix, suffix);
        check_size(bytes.len() as u64)?;
        std::fs::write(&path, bytes)?;
        Ok(path.file_name().unwrap_or_default().to_string_lossy().into_owned())
    }
}
