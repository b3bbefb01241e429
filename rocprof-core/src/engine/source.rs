//! The seam between the engine and the runtimes that it traces.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_void};
use std::fmt::Display;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_os::image::Image;
use rocprof_schema::{Domain, Domains, Error, Result, RuntimeName};

use super::context::{ContextId, listeners};
use super::exit;
use super::fault::guard;
use super::scope::Scope;
use super::thread::{self, Thread};
use crate::record::{Head, KernelRecord, RuntimeInitRecord};

/// The tables that a runtime hands over, as to `rocprofiler_set_api_table`.
pub(crate) struct Offer<'a> {
    pub(crate) name: &'a CStr,
    pub(crate) version: u64,
    pub(crate) instance: u64,
    pub(crate) tables: &'a [*mut c_void],
}

/// A runtime whose activity is traced. It reports through [`Scope`]s, and is told here what the engine does.
///
/// What it keeps for each thread is a [`SourceState`](super::thread::SourceState).
#[allow(unused_variables)]
pub(crate) trait Source: Sync {
    /// Patches the tables if they are its runtime's, and tells whether they had not been patched before.
    ///
    /// # Safety
    /// They must be the writable tables of the runtime that is named, and stay valid. None is null.
    unsafe fn accept(&self, offer: &Offer<'_>) -> Option<Result<bool>>;

    /// If it is another library that owns the runtimes: its path, and what can be traced through it.
    fn owner(&self) -> Option<(&'static str, Domains)> {
        None
    }

    /// This core has become the process's profiler, or a guest. It has no contexts yet.
    fn attached(&self) {}

    /// Its runtime may have been loaded, and may be one that does not hand over its tables.
    fn look_for_runtime(&self) {}

    /// Its runtime may have offered its tables before anybody listened. It is an error if nothing can be traced.
    fn look_for_missed_tables(&self) -> Result<()> {
        Ok(())
    }

    /// This library is about to run its constructors. Those that it depends on have run theirs.
    fn library_loading(&self, library: &Image) {}

    /// A context that traces `domains` has been built, and may be started at any time.
    fn context_added(&self, domains: Domains) {}

    /// These are the domains that anyone listens to now. A lock is held, so it only takes note.
    fn listeners_changed(&self, heard: Domains) {}

    /// A context that traces `domains` is about to stop.
    fn pausing(&self, domains: Domains) {}

    /// A context that traces `domains` has started or stopped.
    fn switched(&self, domains: Domains, is_active: bool) {}

    /// The context is gone for good.
    fn forget(&self, context: ContextId) {}

    /// One context has just been told that a kernel is loaded.
    fn kernel_announced(&self, scope: &Scope<'_>, kernel: &KernelRecord) {}

    /// Writes the records of all work that has finished.
    fn collect(&self) -> Result<()> {
        Ok(())
    }

    /// Gives work in flight a little time, and tells whether there is none left.
    fn settle(&self) -> bool {
        true
    }

    /// Profiling ends: it reports what is in flight, and gives back what it has of its runtime's.
    fn finish(&self) {}

    /// Nothing more will be recorded: it reports what it holds itself. Its runtime may be gone.
    fn conclude(&self) {}

    /// This is the one thread of a forked child. It may neither lock nor allocate.
    fn after_fork(&self, thread: &Thread) {}
}

static SOURCES: OnceLock<&[&dyn Source]> = OnceLock::new();
static OUT_OF_REACH: AtomicBool = AtomicBool::new(false);

/// Only the first call has an effect.
pub(crate) fn install(sources: &'static [&'static dyn Source]) {
    SOURCES.get_or_init(|| sources);
}

pub(crate) fn all() -> impl Iterator<Item = &'static dyn Source> {
    SOURCES
        .get()
        .filter(|_| !OUT_OF_REACH.load(Relaxed))
        .copied()
        .unwrap_or_default()
        .iter()
        .copied()
}

/// From now on the sources are told nothing, since a lock of theirs will never be released.
pub(super) fn give_up() {
    OUT_OF_REACH.store(true, Relaxed);
}

pub(crate) fn owner() -> Option<(&'static str, Domains)> {
    all().find_map(|source| source.owner())
}

/// Refuses `what` in a guest, unless it needs only `domain` and that can be traced.
pub(crate) fn check_available(what: impl Display, domain: Option<Domain>) -> Result<()> {
    match owner().filter(|(_, domains)| !domain.is_some_and(|it| domains.contains(it.into()))) {
        Some((owner, _)) => Err(Error::unavailable(what.to_string(), owner.into())),
        None => Ok(()),
    }
}

pub(crate) fn look_for_runtimes() {
    all().for_each(|source| source.look_for_runtime());
}

/// Gives the tables to their source. Returns false if they were patched already, and `None` if they have none.
///
/// # Safety
/// They must be the writable tables of the runtime that is named, and stay valid.
pub(crate) unsafe fn accept(offer: &Offer<'_>) -> Option<Result<bool>> {
    if exit::is_finalizing() {
        return Some(Ok(false));
    }
    let are_there = !offer.tables.is_empty() && !offer.tables.iter().any(|table| table.is_null());
    // SAFETY: the caller vouches for the tables.
    all().filter(|_| are_there).find_map(|source| unsafe { source.accept(offer) })
}

/// Tells those who listen that `runtime` has come up. That takes no correlation id.
pub(crate) fn announce(runtime: RuntimeName, version: u64, instance: u64) {
    let Some(listeners) = listeners(runtime.into()) else { return };
    let thread = thread::current();
    let told = guard(thread, || {
        let attendees = listeners.attendees();
        let scope = Scope::open(thread, runtime.into(), &attendees);
        let (head, thread_id) = (Head::new(runtime), scope.origin.thread_id);
        let timestamp = scope.thread.clock.now();
        let build = |correlation| RuntimeInitRecord {
            head,
            correlation,
            thread_id,
            timestamp,
            version,
            instance,
        };
        scope.report(build);
    });
    if told.is_none() {
        listeners.refuse(thread);
    }
}
