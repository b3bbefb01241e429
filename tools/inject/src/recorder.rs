//! Where this process's records go: the launcher's recording, or that of a client that has attached.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, OnceLock};
use std::time::Duration;

use rocprof_os::cell::StaticCell;
use rocprof_os::fork::PerProcess;
use rocprof_os::shield::Shield;
use rocprof_os::{leak, lock, wait_at_most, warn};
use rocprof_recording::{End, Notice};
use rocprof_request::journal::{Header, encoded};

use crate::journal::Journal;
use crate::recording::Recording;

/// It opens its recording when there is first something to put in it, in each process.
pub(crate) static LAUNCHED: Recorder = Recorder::new(0);
/// It is given one recording after another. Its journal stays, as calls and kernels outlast a client.
pub(crate) static ATTACHED: Recorder = Recorder::new(1);
pub(crate) const RECORDERS: usize = 2;

type Opener = Box<dyn Fn() -> io::Result<Recording> + Send + Sync>;

pub(crate) struct Recorder {
    /// Its position in what is kept for each.
    pub(crate) index: usize,
    pub(crate) opener: OnceLock<Opener>,
    /// The journal that was made last, for where nothing may be allocated. It may be a parent's.
    latest: StaticCell<Journal>,
    /// Held while the disk is written, and with signals blocked.
    state: PerProcess<Mutex<State>>,
    shared: PerProcess<Shared>,
}

/// What is read without that lock.
#[derive(Default)]
struct Shared {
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

impl Recorder {
    const fn new(index: usize) -> Self {
        let (state, shared) = (PerProcess::new(), PerProcess::new());
        Self { index, opener: OnceLock::new(), latest: StaticCell::empty(), state, shared }
    }

    /// This process's journal, if it has one. It may be asked in a signal's handler, or after `vfork`.
    pub(crate) fn existing_journal(&self) -> Option<&'static Journal> {
        self.latest.get().filter(|journal| journal.pid == std::process::id())
    }

    pub(crate) fn journal_or(
        &self,
        make: impl FnOnce() -> io::Result<Journal>,
    ) -> io::Result<&'static Journal> {
        let journal = self.existing_journal().map_or_else(|| make().map(leak), Ok)?;
        self.latest.set(Some(journal));
        Ok(journal)
    }

    /// Has records go to `recording` from now on.
    pub(crate) fn begin(&self, recording: Recording) {
        let (_shield, mut state) = (Shield::against_signals(), lock(self.state.get()));
        self.existing_journal().inspect(|journal| journal.discard());
        *state = State::Open(Box::new(recording));
        self.shared.get().is_closed.store(false, Relaxed);
    }

    /// Lets `write` append records, and hands them to the system, where they outlive the process.
    pub(crate) fn append(&self, write: impl FnOnce(&mut Recording)) {
        let (_shield, mut state) = (Shield::against_signals(), lock(self.state.get()));
        if matches!(*state, State::Unopened) {
            *state = match self.opener.get().map(|open| open()) {
                Some(Ok(recording)) => State::Open(Box::new(recording)),
                Some(Err(error)) => {
                    warn(format_args!("process {} is not recorded: {error}", std::process::id()));
                    self.end()
                }
                None => self.end(),
            };
        }
        let State::Open(recording) = &mut *state else { return };
        write(recording);
        if let Err(error) = recording.writer.flush() {
            let error = error.to_string();
            warn(format_args!(
                "recording has stopped, and the program carries on: {}: {error}",
                recording.path().display()
            ));
            *state = self.end();
        }
    }

    /// Has the summary tell the user something.
    pub(crate) fn notice(&self, message: String) {
        self.append(|recording| recording.writer.push(&Notice { message }));
    }

    /// It opens the recording, unless that has been tried.
    pub(crate) fn journal(&self) -> Option<&'static Journal> {
        if self.existing_journal().is_none() {
            self.append(|_| {});
        }
        self.existing_journal()
    }

    /// It takes no lock, and allocates nothing.
    pub(crate) fn count_reentry(&self) {
        self.existing_journal()
            .inspect(|journal| _ = journal.header(Header::Reentered).fetch_add(1, Relaxed));
    }

    /// Moves the journal's events to the recording.
    pub(crate) fn copy_events(&self) {
        if let Some(journal) = self.existing_journal() {
            self.append(|recording| {
                journal.copy_events(|events| recording.writer.send_encoded(events))
            });
        }
    }

    /// The same, and gives the records with which the recording would end now.
    pub(crate) fn catch_up(&self, recording: &mut Recording) -> Vec<u8> {
        let Some(journal) = self.existing_journal() else { return Vec::new() };
        // Other threads run on. What ends meanwhile is in both, rather than in neither.
        let last_records = journal.last_records();
        journal.copy_events(|events| recording.writer.send_encoded(events));
        [last_records, encoded(&End { time: rocprof_core::timestamp() })].concat()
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
        if let State::Open(recording) = &mut *state {
            let ending = self.catch_up(recording);
            recording.writer.push_encoded(&ending);
            // A recording without its end is reported as cut short.
            let _ = recording.writer.flush();
        }
        *state = self.end();
    }

    fn end(&self) -> State {
        self.shared.get().is_closed.store(true, Relaxed);
        self.existing_journal().inspect(|journal| journal.disown());
        State::Closed
    }
}
