//! The recording of this process, which is opened when there is first something to put in it.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, OnceLock};
use std::time::Duration;

use rocprof_os::cell::StaticCell;
use rocprof_os::fork::PerProcess;
use rocprof_os::process::check_size;
use rocprof_os::shield::Shield;
use rocprof_os::{leak, lock, wait_at_most, warn};
use rocprof_recording::{End, Loss, Notice, Process, Writer, with_suffix};
use rocprof_request::journal::Header;
use rocprof_request::{Claim, Destination, RECORDING_SUFFIX, claim};

use crate::file::GuardedFile;
use crate::journal::Journal;

/// The journal that was opened last, for where nothing may be allocated. It may be a parent's.
static OPEN: StaticCell<Journal> = StaticCell::empty();

/// This process's journal, if it has one. It may be asked in a signal's handler, or after `vfork`.
pub(crate) fn open_journal() -> Option<&'static Journal> {
    OPEN.get().filter(|journal| journal.pid == std::process::id())
}

pub(crate) struct Recorder {
    destination: Destination,
    /// The environment and the rest that `%keys%` need, from before any thread of ours ran.
    keys: rocprof_request::Process,
    /// Writes what every recording begins with.
    preamble: Box<dyn Fn(&mut Recording) + Send + Sync>,
    /// Held while the disk is written, and with signals blocked.
    state: PerProcess<Mutex<State>>,
    shared: PerProcess<Shared>,
}

/// What is read without that lock.
#[derive(Default)]
struct Shared {
    journal: OnceLock<&'static Journal>,
    is_closed: AtomicBool,
    needs_copying: Mutex<bool>,
    called: Condvar,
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
        Self {
            destination,
            keys,
            preamble: Box::new(preamble),
            state: PerProcess::new(),
            shared: PerProcess::new(),
        }
    }

    /// Lets `write` append records, and hands them to the system, where they outlive the process.
    pub(crate) fn append(&self, write: impl FnOnce(&mut Recording)) {
        let (_shield, mut state) = (Shield::against_signals(), lock(self.state.get()));
        if matches!(*state, State::Unopened) {
            *state = match self.open() {
                Ok(recording) => State::Open(Box::new(recording)),
                Err(error) => {
                    warn(format_args!("process {} is not recorded: {error}", std::process::id()));
                    self.end()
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
            *state = self.end();
        }
    }

    /// Has the summary tell the user something.
    pub(crate) fn notice(&self, message: String) {
        self.append(|recording| recording.writer.push(&Notice { message }));
    }

    /// It opens the recording, unless that has failed.
    pub(crate) fn journal(&self) -> Option<&'static Journal> {
        let journal = &self.shared.get().journal;
        if journal.get().is_none() {
            self.append(|_| {});
        }
        journal.get().copied().filter(|_| !self.is_closed())
    }

    /// It takes no lock, and allocates nothing.
    pub(crate) fn count_reentry(&self) {
        open_journal()
            .inspect(|journal| _ = journal.header(Header::Reentered).fetch_add(1, Relaxed));
    }

    /// Moves the journal's events to the recording.
    pub(crate) fn copy_events(&self) {
        if let Some(journal) = self.shared.get().journal.get() {
            self.append(|recording| {
                journal.copy_events(|events| recording.writer.push_encoded(events))
            });
        }
    }

    pub(crate) fn call_for_copying(&self) {
        let shared = self.shared.get();
        if !std::mem::replace(&mut *lock(&shared.needs_copying), true) {
            shared.called.notify_one();
        }
    }

    /// Sleeps for `time`, or until many events wait.
    pub(crate) fn wait_for_call(&self, time: Duration) {
        let Shared { needs_copying, called, .. } = self.shared.get();
        *wait_at_most(called, lock(needs_copying), time, |is_called| !*is_called).0 = false;
    }

    /// Whether nothing more can be recorded.
    pub(crate) fn is_closed(&self) -> bool {
        self.shared.get().is_closed.load(Relaxed)
    }

    /// Completes the recording, if there is one.
    pub(crate) fn close(&self) {
        let (_shield, mut state) = (Shield::against_signals(), lock(self.state.get()));
        if let (State::Open(recording), Some(journal)) =
            (&mut *state, self.shared.get().journal.get())
        {
            // Other threads run on. What ends meanwhile is in both, rather than in neither.
            let last_records = journal.last_records();
            journal.copy_events(|events| recording.writer.push_encoded(events));
            recording.writer.push_encoded(&last_records);
            recording.writer.push(&End { time: rocprof_core::timestamp() });
            // A recording without its end is reported as cut short.
            let _ = recording.writer.flush();
        }
        *state = self.end();
    }

    fn end(&self) -> State {
        let shared = self.shared.get();
        shared.is_closed.store(true, Relaxed);
        shared.journal.get().inspect(|journal| journal.remove_file());
        State::Closed
    }

    fn open(&self) -> io::Result<Recording> {
        let process =
            Process { rank: self.keys.rank().map(|(rank, _)| rank), ..Process::current() };
        let children = format!("/proc/{0}/task/{0}/children", process.parent_pid);
        let (pgid, session) = rocprof_os::process::group_and_session();
        let keys = rocprof_request::Process {
            hostname: process.host.name.clone(),
            pid: process.pid,
            ppid: process.parent_pid,
            pgid,
            session,
            siblings: std::fs::read_to_string(children)
                .unwrap_or_default()
                .split_whitespace()
                .count(),
            arguments: process.command.clone(),
            ..self.keys.clone()
        };
        let Claim { prefix, file, replaces } = claim(&self.destination, &keys)?;
        let (path, index) =
            (with_suffix(&prefix, RECORDING_SUFFIX), Path::new(&self.destination.index));
        let journal = leak(Journal::create(index.parent().unwrap_or(index), &path)?);
        self.shared.get().journal.get_or_init(|| journal);
        OPEN.set(Some(journal));
        let file = GuardedFile::new(file, path, journal)?;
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
