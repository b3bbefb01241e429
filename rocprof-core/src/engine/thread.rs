//! What the profiler keeps for each thread.
#![allow(unsafe_code)]

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};

use rocprof_os::clock::Clock;
use rocprof_os::{fork, local, process};
use rocprof_schema::RuntimeName;

use super::buffer::Lanes;
use super::context::OpenRanges;
use super::correlation::ThreadCorrelation;
use super::source;

/// Whose thread this is, which decides what it may wait for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Program,
    /// Runs completions. It waits for deliveries only.
    Completion,
    /// Runs buffer callbacks. It never waits for another thread of ours.
    Delivery,
}

/// What a source keeps for each thread. It hangs from [`Thread`], which saves a thread-local's lookup.
///
/// # Safety
/// No other type may name the same runtime.
pub(crate) unsafe trait SourceState: Any + Default {
    const RUNTIME: RuntimeName;
}

pub(crate) struct Thread {
    pub(crate) id: Cell<u64>,
    pub(crate) role: Cell<Role>,
    pub(crate) clock: Clock,
    pub(crate) correlation: ThreadCorrelation,
    pub(crate) lanes: Lanes,
    pub(crate) ranges: RefCell<OpenRanges>,
    /// The stream that the call in progress works on, or 0.
    pub(crate) stream: Cell<u64>,
    /// Set while this thread starts or stops a context's components.
    pub(crate) switching: Cell<bool>,
    /// By the number of their runtime.
    sources: [OnceCell<Box<dyn Any>>; 16],
}

rocprof_os::thread_state!(Thread);

impl Default for Thread {
    fn default() -> Self {
        fork::on_child(after_fork);
        let (role, clock, correlation, lanes, ranges, stream, switching, sources) =
            Default::default();
        let id = Cell::new(process::thread_id());
        Self { id, role, clock, correlation, lanes, ranges, stream, switching, sources }
    }
}

impl Thread {
    /// A source's state, made at first use.
    #[inline(always)]
    pub(crate) fn state<S: SourceState>(&self) -> &S {
        let state = self.sources[S::RUNTIME as usize].get_or_init(|| Box::new(S::default()));
        // SAFETY: only this type is put in this place.
        unsafe { &*std::ptr::from_ref(&**state).cast() }
    }

    /// The same, if it has been made.
    pub(crate) fn existing_state<S: SourceState>(&self) -> Option<&S> {
        self.sources[S::RUNTIME as usize].get()?.downcast_ref()
    }
}

/// The calling thread's state. It must not be kept beyond the call that asked for it.
#[inline(always)]
pub(crate) fn current() -> &'static Thread {
    local::current()
}

/// Makes the one thread of a forked child forget its parent's identity and records.
fn after_fork() {
    if let Some(thread) = local::existing::<Thread>() {
        thread.id.set(process::thread_id());
        thread.role.set(Role::Program);
        thread.lanes.abandon();
        thread.correlation.after_fork();
        source::all().for_each(|source| source.after_fork(thread));
    }
}

/// Whether the calling thread runs buffer callbacks. It must not wait for any thread that writes
/// records, which may be waiting for it.
pub fn in_buffer_callback() -> bool {
    current().role.get() == Role::Delivery
}

/// The kernel's id of the calling thread, as records carry it.
pub fn thread_id() -> u64 {
    current().id.get()
}

/// Nanoseconds of `CLOCK_BOOTTIME`, the clock of every record. It never goes backwards on a thread.
pub fn timestamp() -> u64 {
    current().clock.now()
}
