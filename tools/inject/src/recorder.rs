//! The recording of this process, which is opened when there is first something to put in it.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rocprof_os::fork::PerProcess;
use rocprof_os::{lock, warn};
use rocprof_recording::{End, Loss, Notice, Process, Writer, with_suffix};
use rocprof_request::{Claim, Destination, RECORDING_SUFFIX, claim};
use rustix::process::{Pid, getpgrp, getsid};

use crate::file::{GuardedFile, check_size};

pub(crate) struct Recorder {
    destination: Destination,
    /// The environment and the rest that `%keys%` need, from before any thread of ours ran.
    keys: rocprof_request::Process,
    /// Writes what every recording begins with.
    preamble: Box<dyn Fn(&mut Recording) + Send + Sync>,
    state: PerProcess<Mutex<State>>,
}

#[derive(Default)]
enum State {
    #[default]
    Unopened,
    Open(Box<Recording>),
    Closed,
}

pub(crate) struct Recording {
    pub(crate) writer: Writer<GuardedFile>,
    prefix: PathBuf,
    /// The URIs of code objects whose bytes are saved only if a sample falls in them.
    pub(crate) unsaved_code: HashMap<u64, String>,
    /// How many of the buffer's dropped records have been reported.
    pub(crate) dropped: u64,
}

impl Recorder {
    pub(crate) fn new(
        destination: Destination,
        preamble: impl Fn(&mut Recording) + Send + Sync + 'static,
    ) -> Self {
        let keys = rocprof_request::Process::new(&destination);
        Self { destination, keys, preamble: Box::new(preamble), state: PerProcess::new() }
    }

    /// Lets `write` append records, and hands them to the system, where they outlive the process.
    pub(crate) fn append(&self, write: impl FnOnce(&mut Recording)) {
        let mut state = lock(self.state.get());
        if matches!(*state, State::Unopened) {
            *state = match self.open() {
                Ok(recording) => State::Open(Box::new(recording)),
                Err(error) => {
                    warn(format_args!("process {} is not recorded: {error}", std::process::id()));
                    State::Closed
                }
            };
        }
        let State::Open(recording) = &mut *state else { return };
        write(recording);
        if let Err(error) = recording.writer.flush() {
            let path = with_suffix(&recording.prefix, RECORDING_SUFFIX);
            warn(format_args!(
                "recording has stopped, and the program carries on: {}: {error}",
                path.display()
            ));
            *state = State::Closed;
        }
    }

    /// Has the summary tell the user something.
    pub(crate) fn notice(&self, message: String) {
        self.append(|recording| recording.writer.push(&Notice { message }));
    }

    /// Whether nothing more can be recorded.
    pub(crate) fn is_closed(&self) -> bool {
        matches!(*lock(self.state.get()), State::Closed)
    }

    /// Marks the recording as complete, if there is one.
    pub(crate) fn close(&self) {
        if let State::Open(mut recording) =
            std::mem::replace(&mut *lock(self.state.get()), State::Closed)
        {
            recording.writer.push(&End { time: rocprof_core::timestamp() });
            // A recording without its end is reported as cut short.
            let _ = recording.writer.flush();
        }
    }

    fn open(&self) -> io::Result<Recording> {
        let process =
            Process { rank: self.keys.rank().map(|(rank, _)| rank), ..Process::current() };
        let children = format!("/proc/{0}/task/{0}/children", process.parent_pid);
        let keys = rocprof_request::Process {
            hostname: process.host.name.clone(),
            pid: process.pid,
            ppid: process.parent_pid,
            pgid: getpgrp().as_raw_pid() as u32,
            session: Pid::as_raw(getsid(None).ok()) as u32,
            siblings: std::fs::read_to_string(children)
                .unwrap_or_default()
                .split_whitespace()
                .count(),
            arguments: process.command.clone(),
            ..self.keys.clone()
        };
        let Claim { prefix, file, replaces } = claim(&self.destination, &keys)?;
        let file = GuardedFile::new(file, with_suffix(&prefix, RECORDING_SUFFIX))?;
        if let Err(error) = announce(self.destination.index.as_ref(), &prefix, replaces) {
            let path = with_suffix(&prefix, RECORDING_SUFFIX);
            warn(format_args!(
                "the launcher is out of reach ({error}); run `rocprof-rs convert {}` afterwards",
                path.display()
            ));
        }
        let writer = Writer::new(file, &process);
        let mut recording = Recording { writer, prefix, unsaved_code: HashMap::new(), dropped: 0 };
        (self.preamble)(&mut recording);
        Ok(recording)
    }
}

/// Tells the launcher of a recording. One appending write keeps processes' entries apart.
fn announce(index: &Path, prefix: &Path, replaces: bool) -> io::Result<()> {
    let entry = [if replaces { b"1" } else { b"0" }, prefix.as_os_str().as_bytes(), b"\0"].concat();
    let mut index = File::options().append(true).open(index)?;
    check_size(index.metadata()?.len() + entry.len() as u64)?;
    index.write_all(&entry)
}

impl Recording {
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
