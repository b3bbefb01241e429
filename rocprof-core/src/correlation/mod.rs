//! Correlation ids: one for each traced call, inherited by the work that it starts.

mod external;

use std::cell::{Cell, OnceCell};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

pub(crate) use external::{pop, push, top};

use crate::context::listeners_cell;
use crate::record::RetirementRecord;
use crate::thread::{self, Thread};
use crate::{Domain, Operation};

/// Threads take ids in blocks, so that they share no cache line on the hot path.
const BLOCK: u64 = 256;
const RETIREMENT: usize = Operation::new(Domain::Retirement, 0).index();

static NEXT_BLOCK: AtomicU64 = AtomicU64::new(0);
/// Ids are counted only once some context could want to hear of their retirement.
static COUNTING: AtomicBool = AtomicBool::new(false);

#[inline(always)]
pub(crate) fn is_counting() -> bool {
    COUNTING.load(Relaxed)
}

pub(crate) fn count_references() {
    COUNTING.store(true, Relaxed);
}

#[derive(Default)]
pub(crate) struct ThreadCorrelation {
    /// The id that was given out last.
    latest: Cell<u64>,
    /// The id of the innermost call in progress, or 0.
    current: Cell<u64>,
    /// The calls in progress that have started asynchronous work, innermost last.
    shared: Cell<Vec<Arc<Reference>>>,
    /// The id of the last of those, or 0.
    innermost_shared: Cell<u64>,
    external: OnceCell<external::Registration>,
}

impl ThreadCorrelation {
    #[inline(always)]
    fn fresh_id(&self) -> u64 {
        let mut latest = self.latest.get();
        if latest.is_multiple_of(BLOCK) {
            latest = NEXT_BLOCK.fetch_add(BLOCK, Relaxed);
        }
        self.latest.set(latest + 1);
        latest + 1
    }

    /// The id of the innermost call in progress, or 0.
    pub(crate) fn current(&self) -> u64 {
        self.current.get()
    }

    pub(crate) fn after_fork(&self) {
        self.external.get().inspect(|registration| registration.mark_stale());
    }
}

/// A call in progress. It costs no allocation unless asynchronous work outlives it.
pub(crate) struct Frame<'a> {
    thread: &'a Thread,
    id: u64,
    ancestor: u64,
}

impl<'a> Frame<'a> {
    #[inline(always)]
    pub(crate) fn enter(thread: &'a Thread) -> Self {
        let id = thread.correlation.fresh_id();
        Self { thread, id, ancestor: thread.correlation.current.replace(id) }
    }

    #[inline(always)]
    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    #[inline(always)]
    pub(crate) fn ancestor(&self) -> u64 {
        self.ancestor
    }
}

impl Drop for Frame<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.thread.correlation.current.set(self.ancestor);
        if COUNTING.load(Relaxed) {
            release(self.thread, self.id);
        }
    }
}

#[inline(never)]
fn release(thread: &Thread, id: u64) {
    let state = &thread.correlation;
    if state.innermost_shared.get() != id {
        return retire(thread, id);
    }
    let mut shared = state.shared.take();
    let reference = shared.pop();
    state.innermost_shared.set(shared.last().map_or(0, |outer| outer.0));
    state.shared.set(shared);
    drop(reference);
}

fn retire(thread: &Thread, id: u64) {
    let Some(listeners) = listeners_cell(RETIREMENT).get() else { return };
    let record = RetirementRecord::new(thread.clock.now(), id);
    for buffer in listeners.each().iter().filter_map(|listener| listener.buffer) {
        buffer.write_last(thread, record);
    }
}

struct Reference(u64);

impl Drop for Reference {
    fn drop(&mut self) {
        retire(thread::current(), self.0);
    }
}

/// Keeps a correlation id from retiring until it is dropped.
#[derive(Clone, Default)]
pub struct Hold {
    id: u64,
    _reference: Option<Arc<Reference>>,
}

impl Hold {
    /// A new id, for something that does not nest as calls do.
    #[inline]
    pub(crate) fn fresh(thread: &Thread) -> Self {
        let id = thread.correlation.fresh_id();
        Self { id, _reference: COUNTING.load(Relaxed).then(|| Arc::new(Reference(id))) }
    }

    /// The id of the innermost call in progress on this thread, or a new one outside any.
    #[inline(always)]
    pub(crate) fn inherit(thread: &Thread) -> Self {
        let state = &thread.correlation;
        let id = state.current.get();
        if id == 0 {
            return Self::fresh(thread);
        }
        Self { id, _reference: if COUNTING.load(Relaxed) { Self::share(state, id) } else { None } }
    }

    #[inline(never)]
    fn share(state: &ThreadCorrelation, id: u64) -> Option<Arc<Reference>> {
        let mut shared = state.shared.take();
        if state.innermost_shared.replace(id) != id {
            shared.push(Arc::new(Reference(id)));
        }
        let reference = shared.last().cloned();
        state.shared.set(shared);
        reference
    }

    /// The id of a call that was made while no references were counted.
    pub(crate) fn uncounted(id: u64) -> Self {
        Self { id, _reference: None }
    }

    pub(crate) fn of_current_call(thread: &Thread) -> Option<Self> {
        (thread.correlation.current.get() != 0).then(|| Self::inherit(thread))
    }

    /// The internal correlation id.
    pub fn id(&self) -> u64 {
        self.id
    }
}
