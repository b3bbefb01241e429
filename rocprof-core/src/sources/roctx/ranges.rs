//! Pairs the calls that open and close a range, so that listeners see the range as one operation.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ffi::{CStr, c_int};
use std::mem::{ManuallyDrop, MaybeUninit};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use rocprof_os::fork::PerProcess;
use rocprof_os::{lock, warn_once};
use rocprof_schema::{Domain, MarkerOperation, RuntimeName};

use super::span::Span;
use super::table::{CALLS, Text};
use crate::engine::api::{LoggedRanges, Payload, PlainCall, Shape, sole};
use crate::engine::context::{
    CallPath, Listeners, listeners_cell, range_popped, range_pushed, ranges_matter,
};
use crate::engine::correlation::{self, CorrelationRef, Frame};
use crate::engine::fault::{guard, guard_rest};
use crate::engine::thread::{self, SourceState, Thread};

#[inline(always)]
fn listeners(operation: MarkerOperation) -> Option<&'static Listeners> {
    listeners_cell(const { Domain::MarkerRange.first_index() } + operation as usize).get()
}

/// The ranges that one thread has pushed.
#[derive(Default)]
struct ThreadRanges {
    logged: LoggedRanges,
    /// The others that are traced, innermost last. They lie within those.
    traced: RefCell<Vec<Pushed>>,
    has_traced: Cell<bool>,
    /// The ranges that stand among the calls in progress, as ancestors of what happens inside them,
    /// and whether each is still open. One that is popped inside a later call has to outstay that call.
    frames: RefCell<Vec<(ManuallyDrop<Frame<'static>>, bool)>>,
    /// Room for messages, so that a push seldom allocates.
    spare: RefCell<Vec<Vec<u8>>>,
}

/// The address of a copy in `room`, or 0: the program may reuse its string long before the range ends.
fn keep(message: Option<&CStr>, room: &mut Vec<u8>) -> u64 {
    room.clear();
    message.map_or(0, |message| {
        room.extend_from_slice(message.to_bytes_with_nul());
        room.as_ptr() as u64
    })
}

// SAFETY: it is this source's one state.
unsafe impl SourceState for ThreadRanges {
    const RUNTIME: RuntimeName = RuntimeName::Roctx;
}

struct Pushed {
    depth: c_int,
    span: Span,
    message: Vec<u8>,
    /// The id of a range that was pushed inside a call, as by a tool's callback, and may outlast it.
    apart: Option<CorrelationRef>,
}

impl ThreadRanges {
    #[inline(always)]
    fn deepen(&self) -> c_int {
        self.logged.depth.replace(self.logged.depth.get().wrapping_add(1) & c_int::MAX)
    }

    #[inline(always)]
    fn surface(&self) -> c_int {
        let level = self.logged.depth.get() - 1;
        self.logged.depth.set(level.max(0));
        level
    }

    /// Leaves the frames of closed ranges, and tells whether no call is in progress inside the rest.
    fn settle(&self, thread: &Thread) -> bool {
        loop {
            let current = thread.correlation.current();
            let closed =
                self.frames.borrow_mut().pop_if(|(frame, open)| !*open && frame.id() == current);
            match closed {
                Some((frame, _)) => drop(ManuallyDrop::into_inner(frame)),
                None => {
                    return self
                        .frames
                        .borrow()
                        .last()
                        .map_or(self.logged.innermost(), |(frame, _)| frame.id())
                        == current;
                }
            }
        }
    }
}

impl Drop for ThreadRanges {
    fn drop(&mut self) {
        if !self.traced.get_mut().is_empty() || self.logged.innermost() != 0 {
            warn_once!("a thread ended inside a ROCTx range, which is therefore not recorded");
        }
        // Retiring an id would need the thread's state, which is being freed.
        self.traced.get_mut().drain(..).for_each(|pushed| std::mem::forget(pushed.apart));
    }
}

pub(super) extern "C-unwind" fn deepen(_: Text) -> c_int {
    thread::current().state::<ThreadRanges>().deepen()
}

pub(super) extern "C-unwind" fn surface() -> c_int {
    thread::current().state::<ThreadRanges>().surface()
}

pub(super) extern "C-unwind" fn fresh_id(_: Text) -> u64 {
    // Above the ids that a ROCTx library gave out before it came to us, and within an `int`.
    static LAST: AtomicU64 = AtomicU64::new(1 << 30);
    LAST.fetch_add(1, Relaxed) + 1
}

pub(super) unsafe extern "C-unwind" fn store_thread_id(place: *mut u64) -> c_int {
    // SAFETY: by the function's contract the pointer is null or writable.
    let Some(place) = (unsafe { place.as_mut() }) else { return -1 };
    *place = thread::thread_id();
    0
}

/// Traces a call that is a whole operation. `forward` gives its result.
fn trace_instant(
    operation: MarkerOperation,
    argument: u64,
    forward: impl FnOnce() -> c_int,
) -> c_int {
    let Some(listeners) = listeners(operation) else { return forward() };
    let thread = thread::current();
    let begun = guard(thread, || {
        let frame = Frame::enter(thread, listeners.each());
        (Span::begin(thread, listeners, frame.id(), argument), frame)
    });
    let result = forward();
    match begun {
        None => listeners.refuse(thread),
        Some((mut span, frame)) => {
            span.result = result as u64;
            guard_rest(thread, move || (span.end(thread), drop(frame)));
        }
    }
    result
}

pub(super) unsafe extern "C-unwind" fn mark(message: Text) {
    trace_instant(MarkerOperation::Mark, message as u64, || {
        // SAFETY: by the function's contract the message is null or a string.
        unsafe { (CALLS.mark)(message) };
        0
    });
}

pub(super) unsafe extern "C-unwind" fn thread_id(place: *mut u64) -> c_int {
    // SAFETY: the caller's argument goes to a function with the same contract.
    trace_instant(MarkerOperation::ThreadId, place as u64, || unsafe { (CALLS.thread_id)(place) })
}

const PUSH: usize = Domain::Marker.first_index() + 1;
const POP: usize = Domain::Marker.first_index() + 2;

/// Traces the call at `INDEX` if it can take a fast path, which saves looking the thread up twice more.
/// A push has its `result` recorded.
#[inline(always)]
fn call<const INDEX: usize>(
    thread: &'static Thread,
    listeners: &'static Listeners,
    message: Text,
    result: c_int,
) -> Option<()> {
    const SHAPE: Shape = Shape::of(Domain::Marker);
    let has_message = INDEX == PUSH && listeners.path == CallPath::Arguments;
    let is_fast =
        (has_message || listeners.path == CallPath::Buffer) && !correlation::is_counting();
    let listener = sole::listener(listeners).filter(|_| is_fast)?;
    guard(thread, || {
        let call = PlainCall::brief(thread, listeners, listener);
        if has_message {
            let mut place = MaybeUninit::uninit();
            let payload = Payload::new(&mut place, SHAPE, message);
            payload.set_result(SHAPE, result);
            call.record_with(listener, SHAPE, 1, payload);
        } else {
            call.record(listener);
        }
    })
}

pub(super) unsafe extern "C-unwind" fn push(message: Text) -> c_int {
    #[inline(never)]
    unsafe fn with_call(listeners: &'static Listeners, message: Text) -> c_int {
        let thread = thread::current();
        let ranges = thread.state::<ThreadRanges>();
        // SAFETY: the caller vouches for the message.
        unsafe {
            let traced = call::<PUSH>(thread, listeners, message, ranges.logged.depth.get());
            let depth = traced.map_or_else(|| (CALLS.push)(message), |()| ranges.deepen());
            open(thread, ranges, depth, message)
        }
    }

    #[inline(never)]
    unsafe fn without_call(message: Text) -> c_int {
        let thread = thread::current();
        let ranges = thread.state::<ThreadRanges>();
        // SAFETY: the caller vouches for the message.
        unsafe { open(thread, ranges, ranges.deepen(), message) }
    }

    // SAFETY: by the function's contract the message is null or a string.
    unsafe {
        listeners_cell(PUSH)
            .get()
            .map_or_else(|| without_call(message), |it| with_call(it, message))
    }
}

/// Begins the range that has been pushed at `depth`, and returns that.
#[inline(always)]
unsafe fn open(
    thread: &'static Thread,
    ranges: &ThreadRanges,
    depth: c_int,
    message: Text,
) -> c_int {
    let listeners = listeners(MarkerOperation::ThreadRange);
    let is_fast =
        |it: &&Listeners| it.path == CallPath::Log && !ranges_matter() && !ranges.has_traced.get();
    // SAFETY: the caller vouches for the message.
    unsafe {
        if let Some(listeners) = listeners.filter(is_fast)
            && let Some(listener) = sole::listener(listeners)
            && let Some(log) = listener.log
            && log.push(thread, &ranges.logged, listeners, listener, message)
        {
            return depth;
        }
        if listeners.is_some() || ranges_matter() {
            note_push(listeners, depth, message);
        }
    }
    depth
}

#[inline(never)]
unsafe fn note_push(listeners: Option<&'static Listeners>, depth: c_int, message: Text) {
    let thread = thread::current();
    // SAFETY: the caller vouches for the message.
    let message = (!message.is_null()).then(|| unsafe { CStr::from_ptr(message) });
    let pushed = guard(thread, || {
        range_pushed(thread, || message.unwrap_or_default());
        listeners.inspect(|listeners| open_pushed(thread, listeners, depth, message));
    });
    listeners.filter(|_| pushed.is_none()).inspect(|listeners| listeners.refuse(thread));
}

fn open_pushed(
    thread: &'static Thread,
    listeners: &'static Listeners,
    depth: c_int,
    message: Option<&CStr>,
) {
    let ranges = thread.state::<ThreadRanges>();
    let is_inside_call = !ranges.settle(thread);
    let (id, apart) =
        is_inside_call.then(|| CorrelationRef::fresh(thread, listeners.each())).unzip();
    let id = id.unwrap_or_else(|| {
        let frame = Frame::enter(thread, listeners.each());
        let id = frame.id();
        ranges.frames.borrow_mut().push((ManuallyDrop::new(frame), true));
        id
    });
    let mut copy = ranges.spare.borrow_mut().pop().unwrap_or_default();
    let mut span = Span::begin(thread, listeners, id, keep(message, &mut copy));
    span.result = depth as u64;
    ranges.has_traced.set(true);
    ranges.traced.borrow_mut().push(Pushed { depth, span, message: copy, apart });
}

pub(super) extern "C-unwind" fn pop() -> c_int {
    #[inline(never)]
    fn with_call(listeners: &'static Listeners) -> c_int {
        let thread = thread::current();
        let ranges = close(thread);
        let traced = call::<POP>(thread, listeners, std::ptr::null(), 0);
        traced.map_or_else(|| (CALLS.pop)(), |()| ranges.surface())
    }

    #[inline(never)]
    fn without_call() -> c_int {
        close(thread::current()).surface()
    }

    listeners_cell(POP).get().map_or_else(without_call, with_call)
}

/// Ends the range that is about to be popped.
#[inline(always)]
fn close(thread: &'static Thread) -> &'static ThreadRanges {
    let ranges = thread.state::<ThreadRanges>();
    if ranges.has_traced.get() || ranges_matter() {
        note_pop(thread);
    }
    if let Some(log) = ranges.logged.log()
        && let id @ 1.. = log.pop(thread, &ranges.logged)
    {
        outstay(thread, ranges, id);
    }
    ranges
}

#[cold]
fn outstay(thread: &'static Thread, ranges: &ThreadRanges, id: u64) {
    guard(thread, || {
        let frame = ManuallyDrop::new(Frame::recall(thread, id));
        ranges.frames.borrow_mut().insert(0, (frame, false));
        ranges.settle(thread);
    });
}

#[inline(never)]
fn note_pop(thread: &Thread) {
    guard(thread, || {
        close_pushed(thread);
        range_popped(thread);
    });
}

fn close_pushed(thread: &Thread) {
    let ranges = thread.state::<ThreadRanges>();
    let innermost =
        ranges.traced.borrow_mut().pop_if(|pushed| pushed.depth >= ranges.logged.depth.get() - 1);
    let Some(pushed) = innermost else { return };
    ranges.has_traced.set(!ranges.traced.borrow().is_empty());
    pushed.span.end(thread);
    ranges.spare.borrow_mut().push(pushed.message);
    if pushed.apart.is_none() {
        if let Some((_, open)) = ranges.frames.borrow_mut().iter_mut().rfind(|(_, open)| *open) {
            *open = false;
        }
        ranges.settle(thread);
    }
}

/// A range, with its message and its id.
type Started = (Span, Vec<u8>, CorrelationRef);

/// The traced ranges that have been started and not stopped.
static STARTED: PerProcess<Mutex<HashMap<u64, Started>>> = PerProcess::new();
/// At least as many as that, so that stopping takes no lock while nobody listens.
static STARTED_COUNT: AtomicUsize = AtomicUsize::new(0);

pub(super) unsafe extern "C-unwind" fn start(message: Text) -> u64 {
    // SAFETY: by the function's contract the message is null or a string.
    let range = unsafe { (CALLS.start)(message) };
    if let Some(listeners) = listeners(MarkerOperation::ProcessRange) {
        let thread = thread::current();
        // SAFETY: as above.
        let message = (!message.is_null()).then(|| unsafe { CStr::from_ptr(message) });
        let started = guard(thread, || {
            let ((id, id_ref), mut copy) =
                (CorrelationRef::fresh(thread, listeners.each()), Vec::new());
            let mut span = Span::begin(thread, listeners, id, keep(message, &mut copy));
            span.result = range;
            STARTED_COUNT.fetch_add(1, Relaxed);
            lock(STARTED.get()).insert(range, (span, copy, id_ref));
        });
        started.unwrap_or_else(|| listeners.refuse(thread));
    }
    range
}

pub(super) extern "C-unwind" fn stop(range: u64) {
    if STARTED_COUNT.load(Relaxed) != 0 {
        let thread = thread::current();
        guard(thread, || {
            let started = lock(STARTED.get()).remove(&range);
            if let Some((span, ..)) = &started {
                STARTED_COUNT.fetch_sub(1, Relaxed);
                span.end(thread);
            }
        });
    }
    (CALLS.stop)(range);
}
