//! Correlation ids: one for each traced call, inherited by the work that it starts.
//!
//! A context sees ids as if it were alone: a call that only others trace is neither an ancestor to
//! it nor the starter of a kernel.

mod audience;
mod external;

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

pub use audience::Audience;
pub(crate) use external::{pop, push, top};
use rocprof_schema::kind::Layer;
use rocprof_schema::{Domain, Operation};

use crate::engine::context::{Listener, listeners_cell};
use crate::engine::fault;
use crate::engine::scope::Attendee;
use crate::engine::thread::{self, Thread};
use crate::record::{Head, RetirementRecord};

/// Threads take ids in blocks, so that they share no cache line on the hot path.
const BLOCK: u64 = 256;
pub(super) const RETIREMENT: usize = Operation::new(Domain::Retirement, 0).index();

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

/// An id, and who has been shown it.
#[derive(Clone, Copy, Default)]
struct Issued {
    id: u64,
    listeners: &'static [Listener],
}

impl Issued {
    /// Through whom `audience` has been shown it.
    #[inline]
    fn shown_to(&self, audience: Audience) -> Option<&'static Listener> {
        self.listeners.iter().find(|listener| listener.audience == audience)
    }
}

#[derive(Default)]
pub(crate) struct ThreadCorrelation {
    /// The id that was given out last.
    latest: Cell<u64>,
    /// The id of the innermost call in progress, or 0, and its listeners.
    current: Cell<u64>,
    listeners: Cell<&'static [Listener]>,
    /// The calls around that one, innermost last.
    outer: RefCell<Vec<Issued>>,
    /// Whether there are any.
    is_nested: Cell<bool>,
    /// The calls in progress that have started asynchronous work.
    shared: RefCell<Vec<Arc<Reference>>>,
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
    #[inline(always)]
    pub(crate) fn current(&self) -> u64 {
        self.current.get()
    }

    #[inline(always)]
    fn innermost(&self) -> Issued {
        Issued { id: self.current.get(), listeners: self.listeners.get() }
    }

    #[inline(always)]
    fn set_innermost(&self, Issued { id, listeners }: Issued) {
        self.current.set(id);
        self.listeners.set(listeners);
    }

    /// Makes room for a call within the innermost.
    #[inline(never)]
    fn nest(&self) {
        self.outer.borrow_mut().push(self.innermost());
        self.is_nested.set(true);
    }

    /// Whether leaving the innermost takes more than forgetting it.
    #[inline(always)]
    fn needs_care(&self) -> bool {
        self.is_nested.get() || COUNTING.load(Relaxed)
    }

    /// The innermost call in progress that `audience` traces, other than `id` itself; or 0.
    #[inline(never)]
    fn ancestor(&self, id: u64, audience: Audience) -> u64 {
        let is_ancestor = |call: &Issued| call.id != id && call.shown_to(audience).is_some();
        let current = Some(self.innermost()).filter(is_ancestor);
        let found = current.or_else(|| self.outer.borrow().iter().copied().rfind(is_ancestor));
        found.map_or(0, |call| call.id)
    }

    /// The call in progress to which `listener` puts down work that starts now: the innermost that it
    /// traces, unless that is a call which a runtime makes for a call of its own.
    #[inline]
    fn starter(&self, listener: &Listener) -> Option<Issued> {
        let (outer, mut beneath) = (self.outer.borrow(), None);
        for call in std::iter::once(&self.innermost()).chain(outer.iter().rev()) {
            match call.shown_to(listener.audience).map(|shown| shown.layer) {
                None => {}
                Some(_) if listener.takes_innermost_id => return Some(*call),
                Some(Some(Layer::Foundation)) => beneath = beneath.or(Some(*call)),
                Some(Some(Layer::Annotation)) => return beneath.or(Some(*call)),
                Some(Some(Layer::Runtime) | None) => return Some(*call),
            }
        }
        beneath
    }

    #[inline(never)]
    fn share(&self, call: Issued) -> Arc<Reference> {
        let mut shared = self.shared.borrow_mut();
        let known = shared.iter().rfind(|reference| reference.0.id == call.id).cloned();
        known.unwrap_or_else(|| shared.push_mut(Arc::new(Reference(call))).clone())
    }

    pub(crate) fn after_fork(&self) {
        self.external.get().inspect(|registration| registration.mark_stale());
    }
}

/// The id of the call in progress to which `listener` puts down work that starts now, or 0.
#[inline(always)]
pub(crate) fn starter(thread: &Thread, listener: &Listener) -> u64 {
    #[inline(never)]
    fn search(state: &ThreadCorrelation, listener: &Listener) -> u64 {
        state.starter(listener).map_or(0, |call| call.id)
    }

    let state = &thread.correlation;
    match (state.current(), state.listeners.get()) {
        (0, _) => 0,
        (id, [Listener { audience, layer: Some(Layer::Runtime), .. }, ..])
            if *audience == listener.audience =>
        {
            id
        }
        _ => search(state, listener),
    }
}

/// The id for work that starts now, while no references are counted.
#[inline(always)]
pub(crate) fn uncounted_id(thread: &Thread, listener: &Listener) -> u64 {
    match starter(thread, listener) {
        0 => thread.correlation.fresh_id(),
        call => call,
    }
}

/// The id and the ancestor of a call that starts nothing, while no references are counted.
#[inline(always)]
pub(crate) fn unframed(thread: &Thread, listener: &Listener) -> (u64, u64) {
    let state = &thread.correlation;
    let ancestor = if state.current() == 0 { 0 } else { state.ancestor(0, listener.audience) };
    (state.fresh_id(), ancestor)
}

/// Gives each attendee of a call or range its id, and the ancestor that it would see alone.
#[inline]
pub(crate) fn identify(thread: &Thread, id: u64, attendees: &[Attendee]) {
    let state = &thread.correlation;
    for attendee in attendees {
        let is_outermost = state.current() == 0;
        let ancestor =
            if is_outermost { 0 } else { state.ancestor(id, attendee.listener.audience) };
        attendee.set_ids(id, ancestor);
    }
}

/// A call in progress. It costs no allocation unless asynchronous work outlives it.
pub(crate) struct Frame<'a> {
    thread: &'a Thread,
    id: u64,
}

impl<'a> Frame<'a> {
    #[inline(always)]
    pub(crate) fn enter(thread: &'a Thread, listeners: &'static [Listener]) -> Self {
        let state = &thread.correlation;
        let id = state.fresh_id();
        if state.current() != 0 {
            state.nest();
        }
        state.set_innermost(Issued { id, listeners });
        Self { thread, id }
    }

    /// The same for a sole listener, with the ancestor that it sees.
    #[inline(always)]
    pub(crate) fn enter_alone(thread: &'a Thread, listener: &'static Listener) -> (Self, u64) {
        #[inline(never)]
        fn nest(state: &ThreadCorrelation, audience: Audience) -> u64 {
            let around = state.innermost();
            state.outer.borrow_mut().push(around);
            state.is_nested.set(true);
            if around.shown_to(audience).is_some() {
                around.id
            } else {
                state.ancestor(0, audience)
            }
        }

        let state = &thread.correlation;
        let ancestor = if state.current() == 0 { 0 } else { nest(state, listener.audience) };
        let id = state.fresh_id();
        state.set_innermost(Issued { id, listeners: std::slice::from_ref(listener) });
        (Self { thread, id }, ancestor)
    }

    /// One that has been forgotten.
    #[inline(always)]
    pub(crate) fn recall(thread: &'a Thread, id: u64) -> Self {
        Self { thread, id }
    }

    /// As dropping it, and quicker, while the thread is busy.
    #[inline(always)]
    pub(crate) fn leave(self) {
        let frame = std::mem::ManuallyDrop::new(self);
        if frame.thread.correlation.needs_care() {
            leave(frame.thread)
        } else {
            frame.thread.correlation.current.set(0)
        }
    }

    #[inline(always)]
    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    /// As [`identify`], and quicker for the outermost call.
    #[inline(always)]
    pub(crate) fn identify(&self, attendees: &[Attendee]) {
        let state = &self.thread.correlation;
        for attendee in attendees {
            let ancestor = || state.ancestor(self.id, attendee.listener.audience);
            attendee.set_ids(self.id, if state.is_nested.get() { ancestor() } else { 0 });
        }
    }
}

impl Drop for Frame<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        let state = &self.thread.correlation;
        if state.needs_care() {
            leave_guarded(self.thread);
        } else {
            state.current.set(0);
        }
    }
}

/// A frame is also dropped when the program's exception passes through the call.
#[inline(never)]
fn leave_guarded(thread: &Thread) {
    thread.while_busy(true, || fault::contain(|| leave(thread)));
}

#[inline(never)]
fn leave(thread: &Thread) {
    let state = &thread.correlation;
    let call = state.innermost();
    let mut outer = state.outer.borrow_mut();
    state.set_innermost(outer.pop().unwrap_or_default());
    state.is_nested.set(!outer.is_empty());
    drop(outer);
    if COUNTING.load(Relaxed) {
        release(thread, call);
    }
}

#[inline(never)]
fn release(thread: &Thread, call: Issued) {
    let mut shared = thread.correlation.shared.borrow_mut();
    let position = shared.iter().rposition(|reference| reference.0.id == call.id);
    let reference = position.map(|position| shared.swap_remove(position));
    drop(shared);
    if reference.is_none() {
        retire(thread, call);
    }
}

fn retire(thread: &Thread, issued: Issued) {
    let Some(listeners) = listeners_cell(RETIREMENT).get() else { return };
    let record =
        RetirementRecord { head: Head::new(0), timestamp: thread.clock.now(), id: issued.id };
    for Listener { audience, buffer, .. } in listeners.each() {
        if issued.shown_to(*audience).is_some() || audience.traces_only_retirements() {
            buffer.inspect(|buffer| buffer.write_last(thread, record));
        }
    }
}

struct Reference(Issued);

impl Drop for Reference {
    fn drop(&mut self) {
        retire(thread::current(), self.0);
    }
}

/// A counted reference to correlation ids, which keeps them from retiring until it is dropped.
#[derive(Clone, Default)]
pub struct CorrelationRef(Option<Arc<Link>>);

/// Contexts that trace different calls give one kernel different ids.
struct Link {
    _reference: Arc<Reference>,
    _others: CorrelationRef,
}

impl CorrelationRef {
    /// A new id, for something that does not nest as calls do.
    #[inline]
    pub(crate) fn fresh(thread: &Thread, listeners: &'static [Listener]) -> (u64, Self) {
        let mut id_ref = Self::default();
        (id_ref.issue(thread, listeners), id_ref)
    }

    /// Gives each attendee the id for work that starts now: that of its call in progress, or else a new one.
    #[inline(always)]
    pub(crate) fn inherit(thread: &Thread, attendees: &[Attendee]) -> Self {
        let mut id_ref = Self::of_calls(thread, attendees);
        id_ref.fill_in(thread, attendees);
        id_ref
    }

    /// Gives each attendee that has a call in progress the id of that call.
    #[inline(always)]
    pub(crate) fn of_calls(thread: &Thread, attendees: &[Attendee]) -> Self {
        let (state, mut id_ref) = (&thread.correlation, Self::default());
        if state.current() == 0 {
            return id_ref;
        }
        for attendee in attendees {
            let Some(call) = state.starter(attendee.listener) else { continue };
            attendee.set_ids(call.id, 0);
            if COUNTING.load(Relaxed) {
                id_ref.add(state.share(call));
            }
        }
        id_ref
    }

    /// Gives a new id to each audience whose attendees have none.
    #[inline(always)]
    pub(crate) fn fill_in(&mut self, thread: &Thread, attendees: &[Attendee]) {
        for (position, attendee) in attendees.iter().enumerate().filter(|(_, each)| each.id() == 0)
        {
            let audience = attendee.listener.audience;
            let id = match attendees[..position].iter().find(|a| a.listener.audience == audience) {
                Some(fellow) => fellow.id(),
                None => self.issue(thread, std::slice::from_ref(attendee.listener)),
            };
            attendee.set_ids(id, 0);
        }
    }

    #[inline(always)]
    fn issue(&mut self, thread: &Thread, listeners: &'static [Listener]) -> u64 {
        let id = thread.correlation.fresh_id();
        if COUNTING.load(Relaxed) {
            self.add(Arc::new(Reference(Issued { id, listeners })));
        }
        id
    }

    #[inline(never)]
    fn add(&mut self, reference: Arc<Reference>) {
        self.0 = Some(Arc::new(Link { _reference: reference, _others: std::mem::take(self) }));
    }

    /// Dropping one that holds something may write a record, and so wait for a tool's callback.
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}
