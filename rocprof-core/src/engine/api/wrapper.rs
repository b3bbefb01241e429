//! What stands in a runtime's table in place of each function.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::{MaybeUninit, transmute};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Relaxed, Release};

use rocprof_schema::{Domain, Operation};
use smallvec::SmallVec;

use super::Payload;
use crate::engine::context::{Listener, Listeners, listeners_cell};
use crate::engine::correlation::Frame;
use crate::engine::event::Phase;
use crate::engine::scope::{Attendee, Scope};
use crate::engine::thread;

/// Where a wrapper sends its call.
pub(crate) struct Slot {
    next: AtomicUsize,
}

impl Slot {
    /// Puts `function` between the wrapper and what it called so far, whose address is returned.
    ///
    /// # Safety
    /// `function` must have the slot's signature.
    pub(crate) unsafe fn redirect(&self, function: *const ()) -> *const () {
        self.next.swap(function as usize, Release) as *const ()
    }
}

static SLOTS: [Slot; Operation::COUNT] =
    [const { Slot { next: AtomicUsize::new(0) } }; Operation::COUNT];

pub(crate) fn slot(operation: Operation) -> &'static Slot {
    &SLOTS[operation.index()]
}

/// The address of a function that stands in for one of a runtime's.
pub(crate) struct Wrapper(pub(crate) *const ());

// SAFETY: it is the address of a function.
unsafe impl Sync for Wrapper {}

/// The wrappers of one domain's functions, in order. Declare one with [`table!`].
pub(crate) struct Table {
    pub(crate) domain: Domain,
    pub(crate) wrappers: &'static [Wrapper],
}

/// The [`Table`] of a domain, given the schema's macro that lists its functions.
macro_rules! table {
    ($domain:ident, $functions:ident) => {{
        use $crate::engine::api::wrappers;
        const DOMAIN: rocprof_schema::Domain = rocprof_schema::Domain::$domain;
        $crate::engine::api::Table {
            domain: DOMAIN,
            wrappers: rocprof_schema::$functions!(wrappers),
        }
    }};
}
pub(crate) use table;

macro_rules! wrappers {
    ($($number:literal $name:ident($($parameter:ident: $class:ident $c_type:literal),*) -> $result:ident;)*) => {{
        use rocprof_schema::function::passed;
        use $crate::engine::api::{Entry, Wrapper};
        const FIRST: usize = DOMAIN.first_index();
        &[$(Wrapper(Entry::<($(passed::$class,)*), passed::$result, { FIRST + $number }>::call as *const ())),*]
    }};
}
pub(crate) use wrappers;

impl Table {
    /// Wraps the functions in `table`, leaving alone empty slots, slots that are wrapped already and
    /// slots that this release does not know.
    ///
    /// # Safety
    /// `table` must be `length` writable slots that hold the domain's functions, in order.
    pub(crate) unsafe fn patch(&self, table: *mut usize, length: usize) {
        let slots = &SLOTS[self.domain.first_index()..];
        for (index, (wrapper, slot)) in self.wrappers.iter().zip(slots).take(length).enumerate() {
            // SAFETY: the index is within the table. Other threads may be calling through it.
            let entry = unsafe { AtomicUsize::from_ptr(table.add(index)) };
            let (original, wrapper) = (entry.load(Relaxed), wrapper.0 as usize);
            if original != 0 && original != wrapper {
                slot.next.store(original, Relaxed);
                entry.store(wrapper, Release);
            }
        }
    }
}

/// The wrapper of the function at `INDEX`, which takes `Parameters` and returns `R`.
pub(crate) struct Entry<Parameters, R, const INDEX: usize>(PhantomData<(Parameters, R)>);

/// The traced path, shared by all functions of one signature.
struct Traced<Parameters, R>(PhantomData<(Parameters, R)>);

/// Calls the macro `$one` with the names and types of each number of parameters that a function may have.
macro_rules! for_each_arity {
    ($one:ident) => { for_each_arity!($one: a A b B c C d D e E f F g G h H i I j J k K l L m M n N); };
    ($one:ident:) => { $one!(); };
    ($one:ident: $first:ident $First:ident $($rest:ident)*) => {
        $one!($first $First $($rest)*);
        for_each_arity!($one: $($rest)*);
    };
}
pub(crate) use for_each_arity;

macro_rules! entries {
    ($($name:ident $Type:ident)*) => {
        #[allow(dead_code, reason = "not every number of parameters occurs")]
        impl<$($Type: Copy,)* R: Copy, const INDEX: usize> Entry<($($Type,)*), R, INDEX> {
            pub(crate) unsafe extern "C-unwind" fn call($($name: $Type),*) -> R {
                // SAFETY: `patch` stored a function of this signature before publishing the wrapper.
                unsafe {
                    let next: unsafe extern "C-unwind" fn($($Type),*) -> R = transmute(SLOTS[INDEX].next.load(Relaxed));
                    match listeners_cell(INDEX).get() {
                        None => next($($name),*),
                        Some(listeners) => Traced::<($($Type,)*), R>::call($($name,)* listeners, next),
                    }
                }
            }
        }

        impl<$($Type: Copy,)* R: Copy> Traced<($($Type,)*), R> {
            #[inline(never)]
            #[allow(clippy::too_many_arguments)]
            unsafe fn call(
                $($name: $Type,)*
                listeners: &'static Listeners,
                next: unsafe extern "C-unwind" fn($($Type),*) -> R,
            ) -> R {
                #[derive(Clone, Copy)]
                #[repr(C)]
                struct Arguments<$($Type),*>($($Type),*);

                let (arguments, result) = (Arguments($($name),*), &mut MaybeUninit::uninit());
                if listeners.wants_payload {
                    let (shape, result) = (listeners.shape, &mut *result);
                    trace_with_payload(listeners, Payload::new(&mut MaybeUninit::uninit(), shape, arguments), &mut move |payload| {
                        // SAFETY: the program's own arguments go to the function that it meant to call.
                        payload.set_result(shape, *result.write(unsafe { next($($name),*) }));
                    });
                } else {
                    // SAFETY: as above.
                    trace_plain(listeners, &mut || _ = result.write(unsafe { next($($name),*) }));
                }
                // SAFETY: the closure was called exactly once.
                unsafe { result.assume_init() }
            }
        }
    };
}

for_each_arity!(entries);

/// Only buffers listen, and none wants arguments.
#[inline(never)]
fn trace_plain(listeners: &'static Listeners, forward: &mut dyn FnMut()) {
    trace::<false, true>(listeners, None, |_| forward());
}

#[inline(always)]
fn trace_with_payload(
    listeners: &'static Listeners,
    payload: &mut Payload,
    forward: &mut dyn FnMut(&mut Payload),
) {
    #[inline(never)]
    fn with<const CALLBACKS: bool, const TIMES: bool>(
        listeners: &'static Listeners,
        payload: &mut Payload,
        forward: &mut dyn FnMut(&mut Payload),
    ) {
        trace::<CALLBACKS, TIMES>(listeners, Some(payload), |payload| _ = payload.map(forward));
    }
    match (listeners.wants_callbacks, listeners.wants_times) {
        (true, false) => with::<true, false>(listeners, payload, forward),
        (true, true) => with::<true, true>(listeners, payload, forward),
        (false, _) => with::<false, true>(listeners, payload, forward),
    }
}

/// The usual case, one listener, gets a copy of the code that has no loops.
#[inline(always)]
fn trace<const CALLBACKS: bool, const TIMES: bool>(
    listeners: &'static Listeners,
    payload: Option<&mut Payload>,
    forward: impl FnOnce(Option<&mut Payload>),
) {
    #[inline(never)]
    fn for_many<const CALLBACKS: bool, const TIMES: bool>(
        listeners: &'static Listeners,
        payload: Option<&mut Payload>,
        forward: impl FnOnce(Option<&mut Payload>),
    ) {
        let each = listeners.each();
        let attendees: SmallVec<[_; 8]> = each.iter().map(Attendee::new).collect();
        trace_for::<CALLBACKS, TIMES>(listeners, each, &attendees, payload, forward);
    }
    match listeners.each() {
        each @ [only] => {
            trace_for::<CALLBACKS, TIMES>(listeners, each, &[Attendee::new(only)], payload, forward)
        }
        _ => for_many::<CALLBACKS, TIMES>(listeners, payload, forward),
    }
}

#[inline(always)]
fn trace_for<const CALLBACKS: bool, const TIMES: bool>(
    listeners: &'static Listeners,
    each: &'static [Listener],
    attendees: &[Attendee],
    mut payload: Option<&mut Payload>,
    forward: impl FnOnce(Option<&mut Payload>),
) {
    let thread = thread::current();
    let frame = Frame::enter(thread, each);
    frame.identify(attendees);
    let scope = Scope::open(thread, listeners.operation, attendees);
    if CALLBACKS && let Some(payload) = &mut payload {
        scope.notify(Phase::Enter, payload);
        scope.refresh_external_ids();
    }
    let start = if TIMES { thread.clock.now() } else { 0 };
    forward(payload.as_deref_mut());
    let end = if TIMES { thread.clock.now() } else { 0 };
    if CALLBACKS && let Some(payload) = &mut payload {
        scope.notify(Phase::Exit, payload);
    }
    if TIMES {
        scope.record_call(listeners, [start, end], payload.as_deref());
    }
}
