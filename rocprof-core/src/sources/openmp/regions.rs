//! From OMPT's callbacks to instants, and to regions that begin in one callback and end in another.

use std::cell::{Cell, RefCell};
use std::ffi::CStr;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::sync::{Arc, Mutex, Weak};

use rocprof_os::fork::{self, PerProcess};
use rocprof_os::lock;
use rocprof_schema::{Domain, Operation, RuntimeName};

use super::other_tool;
use crate::engine::api::{Hook, Hooks, Payload, Shape, hooks};
use crate::engine::context::{Listeners, listeners};
use crate::engine::correlation::{self, CorrelationRef, Frame};
use crate::engine::event::Phase;
use crate::engine::fault::guard;
use crate::engine::scope::{Attendees, Origin, Scope};
use crate::engine::thread::{self, SourceState, Thread};
use crate::record::openmp::Number;
use crate::record::{Head, OpenMpRecord};

pub(super) static HOOKS: Hooks = hooks!(Callbacks, ompt_functions);

/// Bits of an `ompt_scope_endpoint_t`.
const BEGIN: u64 = 1;
const END: u64 = 2;
const DATA: &CStr = c"ompt_data_t*";
/// A runtime may never end a region, as for a loop that is cancelled. It ends with the one around it,
/// or when this many are open.
const DEEPEST: usize = 4096;

/// A region or an instant that somebody listens to.
struct Heard {
    origin: Origin,
    attendees: Attendees,
    start: u64,
    /// What it began with, for an end that the runtime does not report.
    payload: Payload,
    _id_ref: CorrelationRef,
}

/// The open regions of one thread, innermost last.
type Regions = Mutex<Vec<(Operation, Option<Box<Heard>>)>>;

static THREADS: PerProcess<Mutex<Vec<Weak<Regions>>>> = PerProcess::new();

#[derive(Default)]
struct State {
    /// With the generation of the process that opened them.
    regions: RefCell<Option<(u64, Arc<Regions>)>>,
    /// Those of offloading lie within one call of the runtime's, so they are calls in progress, to
    /// which kernels and copies are put down. Each is here with its place among the regions.
    frames: RefCell<Vec<(usize, ManuallyDrop<Frame<'static>>)>>,
    /// That of the latest target construct.
    device: Cell<u64>,
}

// SAFETY: it is this source's one state.
unsafe impl SourceState for State {
    const RUNTIME: RuntimeName = RuntimeName::OpenMp;
}

impl State {
    fn regions(&self) -> Arc<Regions> {
        let mut own = self.regions.borrow_mut();
        // Those that are open at a fork are the parent's.
        std::mem::forget(own.take_if(|(generation, _)| !fork::is_current(*generation)));
        let (_, regions) = own.get_or_insert_with(|| {
            let (regions, mut threads) = (Arc::default(), lock(THREADS.get()));
            threads.retain(|other| other.strong_count() > 0);
            threads.push(Arc::downgrade(&regions));
            (fork::generation(), regions)
        });
        regions.clone()
    }
}

struct Callbacks;

impl Hook for Callbacks {
    const DOMAIN: Domain = Domain::OpenMp;
    const FUNCTIONS: &[&str] = &[];

    /// A region that nobody hears must still be told from one around it.
    fn is_needed(_: Operation) -> bool {
        true
    }

    unsafe fn around(
        operation: Operation,
        payload: &mut Payload,
        forward: &mut dyn FnMut() -> bool,
    ) {
        forward();
        let (thread, mut copies) = (thread::current(), [0; 4]);
        if other_tool::exists() {
            // SAFETY: the runtime passes words that last for the call.
            point_to(&mut copies, operation, payload, |address| unsafe { read(address) });
        }
        // SAFETY: the payload is the runtime's.
        if guard(thread, || unsafe { observe(thread, operation, payload) }).is_none() {
            listeners(operation).inspect(|listeners| listeners.refuse(thread));
        }
    }
}

/// Has the payload's words for a tool's data be `copies`, whose values come from the old addresses.
fn point_to(
    copies: &mut [u64; 4],
    operation: Operation,
    payload: &mut Payload,
    value: impl Fn(u64) -> u64,
) {
    let mut copies = copies.iter_mut();
    payload.replace(operation, DATA, |address| {
        copies.next().filter(|_| address != 0).map_or(0, |copy| {
            *copy = value(address);
            std::ptr::from_mut(copy) as u64
        })
    });
}

/// # Safety
/// `address` must be 0 or that of a word.
unsafe fn read(address: u64) -> u64 {
    // SAFETY: by the contract.
    unsafe { (address as *const u64).as_ref() }.copied().unwrap_or(0)
}

/// # Safety
/// The payload's words for a tool's data must be alive.
unsafe fn observe(thread: &'static Thread, operation: Operation, payload: &mut Payload) {
    let (call, state) = (payload.call(operation), thread.state::<State>());
    // A lock's regions need not nest.
    let Some(endpoint) = call.word("endpoint").filter(|_| operation.name() != "omp_nest_lock")
    else {
        // SAFETY: by the contract.
        return unsafe { instant(thread, operation, payload) };
    };
    call.word("device_num").inspect(|device| state.device.set(*device));
    let regions = state.regions();
    if endpoint & BEGIN != 0 {
        let depth = lock(&regions).len();
        let heard = listeners(operation).map(|listeners| {
            let is_offloading = operation.is_offloading();
            let frame = is_offloading.then(|| Frame::enter(thread, listeners.each()));
            let mut heard = Box::new(Heard::new(thread, listeners, frame.as_ref(), payload));
            state.frames.borrow_mut().extend(frame.map(|it| (depth, ManuallyDrop::new(it))));
            heard.notify(thread, Phase::Enter, payload);
            heard.scope(thread).refresh_external_ids();
            heard.start = thread.clock.now();
            heard
        });
        lock(&regions).push((operation, heard));
    }
    let mut open = lock(&regions);
    let own = open.iter().rposition(|(open, _)| endpoint & END != 0 && *open == operation);
    let Some(depth) = own.or((open.len() > DEEPEST).then_some(DEEPEST / 2)) else { return };
    let ended = open.split_off(depth);
    drop(open);
    for (above, (_, heard)) in ended.into_iter().enumerate().rev() {
        match heard {
            // SAFETY: by the contract.
            Some(heard) if above == 0 && own.is_some() => unsafe { heard.end(thread, payload) },
            Some(heard) => heard.end_unreported(thread),
            None => {}
        }
        let frame = state.frames.borrow_mut().pop_if(|(place, _)| *place >= depth + above);
        drop(frame.map(|(_, frame)| ManuallyDrop::into_inner(frame)));
    }
}

/// # Safety
/// The payload's words for a tool's data must be alive.
unsafe fn instant(thread: &Thread, operation: Operation, payload: &mut Payload) {
    if let Some(listeners) = listeners(operation) {
        let heard = Heard::new(thread, listeners, None, payload);
        heard.notify(thread, Phase::Instant, payload);
        // SAFETY: by the contract.
        unsafe { heard.record(thread, heard.start, payload) };
    }
}

/// Shows callbacks the runtime's functions for asking about its state.
pub(super) fn show_inquiries(functions: [usize; 16]) {
    let (thread, mut place) = (thread::current(), MaybeUninit::uninit());
    let payload = Payload::new(&mut place, Shape::of(Domain::OpenMp), functions);
    let listeners = Domain::OpenMp.operations().last().and_then(listeners);
    guard(thread, || {
        listeners
            .map(|it| Heard::new(thread, it, None, payload).notify(thread, Phase::Instant, payload))
    });
}

/// The runtime ends a worker's last regions, and the program's first, only as it shuts down.
pub(super) fn end_all() {
    let threads = Vec::from_iter(lock(THREADS.get()).iter().filter_map(Weak::upgrade));
    for regions in threads {
        let open = Vec::from_iter(lock(&regions).iter_mut().filter_map(|(_, heard)| heard.take()));
        open.into_iter().rev().for_each(|heard| heard.end_unreported(thread::current()));
    }
}

impl Heard {
    fn new(
        thread: &Thread,
        listeners: &'static Listeners,
        frame: Option<&Frame<'_>>,
        payload: &Payload,
    ) -> Self {
        let (id, id_ref) = frame.map_or_else(
            || CorrelationRef::fresh(thread, listeners.each()),
            |it| (it.id(), CorrelationRef::default()),
        );
        let attendees = listeners.attendees();
        correlation::identify(thread, id, &attendees);
        let origin = Scope::open(thread, listeners.operation, &attendees).origin;
        Self {
            origin,
            attendees,
            start: thread.clock.now(),
            payload: payload.clone(),
            _id_ref: id_ref,
        }
    }

    fn scope<'a>(&'a self, thread: &'a Thread) -> Scope<'a> {
        Scope { thread, origin: self.origin, attendees: &self.attendees }
    }

    fn notify(&self, thread: &Thread, phase: Phase, payload: &mut Payload) {
        self.scope(thread).notify_within_guard(phase, payload);
    }

    /// # Safety
    /// The payload's words for a tool's data must be alive.
    unsafe fn end(&self, thread: &Thread, payload: &mut Payload) {
        // Another thread's clock may be a little behind.
        let end = thread.clock.now().max(self.start);
        self.notify(thread, Phase::Exit, payload);
        // SAFETY: by the contract.
        unsafe { self.record(thread, end, payload) };
    }

    fn end_unreported(&self, thread: &Thread) {
        let (operation, mut payload, mut zeros) =
            (self.origin.operation, self.payload.clone(), [0; 4]);
        payload.replace(operation, c"ompt_scope_endpoint_t", |_| END);
        point_to(&mut zeros, operation, &mut payload, |_| 0);
        // SAFETY: its words are those above.
        unsafe { self.end(thread, &mut payload) };
    }

    /// # Safety
    /// The payload's words for a tool's data must be alive.
    unsafe fn record(&self, thread: &Thread, end: u64, payload: &Payload) {
        let (Origin { operation, thread_id }, device) =
            (self.origin, thread.state::<State>().device.get());
        // SAFETY: only those words are read.
        let details =
            OpenMpRecord::details_of(payload.call(operation), device, |word| unsafe { read(word) });
        let (head, start) = (Head::new(Number(operation.number())), self.start);
        self.scope(thread).record(|correlation| OpenMpRecord {
            head,
            correlation,
            start,
            end,
            thread_id,
            details,
        });
    }
}
