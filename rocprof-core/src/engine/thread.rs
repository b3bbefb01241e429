//! What the profiler keeps for each thread.
#![allow(unsafe_code)]

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, compiler_fence};

use rocprof_os::clock::Clock;
use rocprof_os::{fork, local, process};
use rocprof_schema::RuntimeName;

use super::api::LogPlace;
use super::buffer::ThreadBuffers;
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
    /// [`BUSY`] while the thread is in code of ours that a signal's handler must not enter again, and
    /// otherwise the same as `generation`. So one comparison finds both that and a fork.
    gate: Cell<u64>,
    generation: Cell<u64>,
    pub(crate) id: Cell<u64>,
    pub(crate) role: Cell<Role>,
    pub(crate) clock: Clock,
    pub(crate) correlation: ThreadCorrelation,
    pub(crate) buffers: ThreadBuffers,
    pub(crate) ranges: RefCell<OpenRanges>,
    /// The stream that the call in progress works on, or 0.
    pub(crate) stream: Cell<u64>,
    /// Set while the call in progress wants to know what it launches.
    pub(crate) in_batch: Cell<bool>,
    /// Set while this thread starts or stops a context's components.
    pub(crate) switching: Cell<bool>,
    pub(crate) log_place: LogPlace,
    /// By the number of their runtime.
    sources: [OnceCell<Box<dyn Any>>; 16],
}

rocprof_os::thread_state!(Thread);

impl Default for Thread {
    fn default() -> Self {
        static WATCHING: AtomicBool = AtomicBool::new(false);
        if !WATCHING.swap(true, Relaxed) {
            fork::on_child(after_fork);
        }
        let [gate, generation] = [fork::generation(); 2].map(Cell::new);
        let (role, clock, correlation, buffers, ranges, stream, in_batch, switching, sources) =
            Default::default();
        let id = Cell::new(process::thread_id());
        Self {
            gate,
            generation,
            id,
            role,
            clock,
            correlation,
            buffers,
            ranges,
            stream,
            in_batch,
            switching,
            log_place: Cell::default(),
            sources,
        }
    }
}

const BUSY: u64 = u64::MAX;

impl Thread {
    /// Marks it as busy. Returns false if it is already: a signal's handler has interrupted us.
    #[inline(always)]
    pub(crate) fn enter(&self) -> bool {
        let may_enter = fork::is_current(self.gate.get()) || self.catch_up();
        self.resume();
        may_enter
    }

    /// Marks it as busy again, after [`leave`](Self::leave) in the same call.
    #[inline(always)]
    pub(crate) fn resume(&self) {
        self.gate.set(BUSY);
        compiler_fence(SeqCst);
    }

    #[inline(always)]
    pub(crate) fn leave(&self) {
        compiler_fence(SeqCst);
        self.gate.set(self.generation.get());
    }

    /// That of the process in which it was last entered.
    #[inline(always)]
    pub(crate) fn generation(&self) -> u64 {
        self.generation.get()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.gate.get() == BUSY
    }

    /// Runs `work` busy or not, whichever the thread was before. A tool's code is run not busy, so that
    /// its own calls are traced.
    #[inline(always)]
    pub(crate) fn while_busy<T>(&self, is_busy: bool, work: impl FnOnce() -> T) -> T {
        struct Restore<'a>(&'a Cell<u64>, u64);
        impl Drop for Restore<'_> {
            #[inline(always)]
            fn drop(&mut self) {
                compiler_fence(SeqCst);
                self.0.set(self.1);
            }
        }
        let _restore = Restore(&self.gate, self.gate.get());
        if is_busy {
            self.resume()
        } else {
            self.leave()
        }
        work()
    }

    /// Makes the one thread of a forked child forget its parent's identity and records, unless it is busy.
    #[cold]
    fn catch_up(&self) -> bool {
        let is_free = !self.is_busy();
        if is_free && self.generation.replace(fork::generation()) != fork::generation() {
            self.id.set(process::thread_id());
            self.role.set(Role::Program);
            self.buffers.abandon();
            self.correlation.after_fork();
            source::all().for_each(|source| source.after_fork(self));
        }
        is_free
    }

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

extern "C" fn after_fork() {
    local::existing::<Thread>().map(Thread::catch_up);
}

/// Runs a tool's code from inside ours.
pub(crate) fn lend<T>(work: impl FnOnce() -> T) -> T {
    current().while_busy(false, work)
}

/// Runs what takes a lock that a traced call may need, from outside any traced call.
pub(crate) fn occupy<T>(work: impl FnOnce() -> T) -> T {
    let thread = current();
    thread.catch_up();
    thread.while_busy(true, work)
}

/// Starts one of our threads, of which tools are told.
pub(crate) fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    lend(|| rocprof_os::worker::spawn(name, work))
}

/// Whether the calling thread runs buffer callbacks. It must not wait for any thread that writes
/// records, which may be waiting for it.
pub fn in_buffer_callback() -> bool {
    current().role.get() == Role::Delivery
}

/// The kernel's id of the calling thread, as records carry it.
pub fn thread_id() -> u64 {
    current().catch_up();
    current().id.get()
}

/// Nanoseconds of `CLOCK_BOOTTIME`, the clock of every record. It never goes backwards on a thread.
#[inline]
pub fn timestamp() -> u64 {
    current().clock.now()
}
