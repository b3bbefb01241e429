//! Gives HIP's streams ids, and tells listeners what happens to them.
//!
//! HIP reuses the address of a destroyed stream, so a handle cannot serve as an id.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use rocprof_os::fork::PerProcess;
use rocprof_os::lock;
use rocprof_schema::{Domains, RuntimeName, StreamOperation};

use crate::engine::context::{Listeners, listeners, listeners_cell};
use crate::engine::event::Phase;
use crate::engine::fault::{guard, guard_rest};
use crate::engine::scope::Scope;
use crate::engine::thread::{self, SourceState, Thread};
use crate::record::StreamRecord;

/// `hipStreamLegacy`, another name for the null stream.
const LEGACY: u64 = 1;
/// `hipStreamPerThread`, which stands for a different stream on each thread.
pub(super) const PER_THREAD: u64 = 2;

static IDS: PerProcess<Mutex<HashMap<u64, u64>>> = PerProcess::new();
static USE_MATTERS: AtomicBool = AtomicBool::new(false);
static DESTROYED: AtomicU64 = AtomicU64::new(0);

#[derive(Default)]
struct ThreadStreams {
    /// The id of the thread's own default stream, or 0 before its first use.
    own: Cell<u64>,
    /// The handle used last and its id, with the value that `DESTROYED` had then.
    latest: Cell<(u64, u64, u64)>,
}

// SAFETY: it is this source's one state.
unsafe impl SourceState for ThreadStreams {
    const RUNTIME: RuntimeName = RuntimeName::Hip;
}

fn fresh_id() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Relaxed) + 1
}

impl ThreadStreams {
    /// A stream whose creation was not seen gets its id at its first use.
    #[inline(always)]
    fn id_of(&self, handle: u64) -> u64 {
        let destroyed = DESTROYED.load(Relaxed);
        match (handle, self.latest.get()) {
            (0 | LEGACY, _) => 0,
            (PER_THREAD, _) => {
                if self.own.get() == 0 {
                    self.own.set(fresh_id());
                }
                self.own.get()
            }
            (_, (latest, id, then)) if (latest, then) == (handle, destroyed) => id,
            _ => self.look_up(handle, destroyed),
        }
    }

    #[cold]
    fn look_up(&self, handle: u64, destroyed: u64) -> u64 {
        let id = *lock(IDS.get()).entry(handle).or_insert_with(fresh_id);
        self.latest.set((handle, id, destroyed));
        id
    }
}

/// The id of the stream that `handle` stands for on this thread.
pub fn stream_id(handle: u64) -> u64 {
    thread::current().state::<ThreadStreams>().id_of(handle)
}

/// Notes the domains that anyone listens to now.
pub(super) fn listeners_changed(heard: Domains) {
    let naming_streams = Domains::HIP_STREAM
        | Domains::DISPATCH
        | Domains::MEMORY_COPY
        | Domains::ALLOCATION
        | Domains::HIP_GRAPH
        | Domains::HIP_EVENT;
    USE_MATTERS.store(heard.intersects(naming_streams), Relaxed);
}

/// Whether anyone listens to streams, or to something whose record names its stream.
#[inline(always)]
pub(super) fn use_matters() -> bool {
    USE_MATTERS.load(Relaxed)
}

pub(in crate::sources) fn created(handle: u64) {
    let thread = thread::current();
    guard(thread, || {
        let id = fresh_id();
        // A stream destroyed through its device, as by hipDeviceReset, was never seen to go.
        if lock(IDS.get()).insert(handle, id).is_some() {
            DESTROYED.fetch_add(1, Relaxed);
        }
        report(thread, StreamOperation::Create, handle, id);
    });
}

pub(in crate::sources) fn destroy(handle: u64, forward: &mut dyn FnMut() -> bool) {
    let thread = thread::current();
    let id = guard(thread, || thread.state::<ThreadStreams>().id_of(handle));
    let (true, Some(id)) = (forward(), id) else { return };
    guard_rest(thread, || {
        // Another thread may have been given the same address already.
        let mut ids = lock(IDS.get());
        if ids.get(&handle) == Some(&id) {
            ids.remove(&handle);
        }
        DESTROYED.fetch_add(1, Relaxed);
        drop(ids);
        report(thread, StreamOperation::Destroy, handle, id);
    });
}

/// Gives a thread back the stream that it had.
pub(super) struct Restore(&'static Thread, u64);

impl Drop for Restore {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.stream.set(self.1);
    }
}

/// Makes `handle` the thread's current stream for a while.
#[inline(never)]
pub(super) fn enter(handle: u64) -> Option<Restore> {
    let thread = thread::current();
    let id = match handle {
        0 => 0,
        _ => guard(thread, || thread.state::<ThreadStreams>().id_of(handle))?,
    };
    Some(Restore(thread, thread.stream.replace(id)))
}

/// Whether anyone is to be shown each use.
#[inline(always)]
pub(super) fn is_use_shown() -> bool {
    listeners_cell(const { StreamOperation::Use.operation().index() }).get().is_some()
}

/// Does so while `forward` runs, and shows that.
pub(super) fn work_on(handle: u64, forward: &mut dyn FnMut() -> bool) {
    match (&enter(handle), listeners(StreamOperation::Use.into())) {
        (Some(Restore(thread, _)), Some(listeners)) => {
            show_use(thread, listeners, [handle, thread.stream.get()], forward)
        }
        _ => _ = forward(),
    }
}

/// The same in two steps, for a call that another library wraps. `outer` keeps the stream from before.
pub(in crate::sources) fn pass(phase: Phase, handle: u64, outer: &mut u64) {
    let thread = thread::current();
    guard(thread, || {
        let id = thread.state::<ThreadStreams>().id_of(handle);
        *outer = thread.stream.replace(if phase == Phase::Enter { id } else { *outer });
        if let Some(listeners) = listeners(StreamOperation::Use.into()) {
            let (attendees, record) =
                (listeners.attendees(), record(thread, StreamOperation::Use, handle, id));
            Scope::open(thread, listeners.operation, &attendees).show(phase, |_| record);
        }
    });
}

#[inline(never)]
fn show_use(
    thread: &Thread,
    listeners: &Listeners,
    [handle, id]: [u64; 2],
    forward: &mut dyn FnMut() -> bool,
) {
    let attendees = listeners.attendees();
    let begun = guard(thread, || {
        let scope = Scope::open(thread, listeners.operation, &attendees);
        let record = record(thread, StreamOperation::Use, handle, id);
        scope.show(Phase::Enter, |_| record);
        (scope, record)
    });
    forward();
    begun.map(|(scope, record)| guard_rest(thread, || scope.show(Phase::Exit, |_| record)));
}

fn record(thread: &Thread, action: StreamOperation, handle: u64, id: u64) -> StreamRecord {
    StreamRecord { action, id, handle, thread_id: thread.id.get(), timestamp: thread.clock.now() }
}

fn report(thread: &Thread, action: StreamOperation, handle: u64, id: u64) {
    let Some(listeners) = listeners(action.into()) else { return };
    let attendees = listeners.attendees();
    let scope = Scope::open(thread, listeners.operation, &attendees);
    let record = record(thread, action, handle, id);
    scope.report(|_| record);
}
