//! What stands in a runtime's table in place of each function.

use std::marker::PhantomData;
use std::mem::{MaybeUninit, transmute};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Relaxed, Release};

use super::{Call, Payload, functions};
use crate::context::{Listeners, listeners_cell};
use crate::correlation::Frame;
use crate::event::Phase;
use crate::scope::{Attendee, Scope};
use crate::thread::{self, Thread};
use crate::{Domain, Operation};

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

/// Wraps the functions in `table`, leaving alone empty slots, slots that are wrapped already and
/// slots that this release does not know.
///
/// # Safety
/// `table` must be `length` writable slots that hold the functions of `domain`, in order.
pub(crate) unsafe fn patch(domain: Domain, table: *mut usize, length: usize) {
    let slots = &SLOTS[domain.first_index()..];
    for (index, (function, slot)) in functions(domain).iter().zip(slots).take(length).enumerate() {
        // SAFETY: the index is within the table. Other threads may be calling through it.
        let entry = unsafe { AtomicUsize::from_ptr(table.add(index)) };
        let (original, wrapper) = (entry.load(Relaxed), function.wrapper.0 as usize);
        if original != 0 && original != wrapper {
            slot.next.store(original, Relaxed);
            entry.store(wrapper, Release);
        }
    }
}

/// The wrapper of the function at `INDEX`, which takes `Parameters` and returns `R`.
pub(super) struct Entry<Parameters, R, const INDEX: usize>(PhantomData<(Parameters, R)>);

/// The traced path, shared by all functions of one signature.
struct Traced<Parameters, R>(PhantomData<(Parameters, R)>);

macro_rules! arities {
    () => { arities!(@one); };
    ($first:ident $First:ident $($name:ident $Type:ident)*) => {
        arities!(@one $first $First $($name $Type)*);
        arities!($($name $Type)*);
    };
    (@one $($name:ident $Type:ident)*) => {
        #[allow(dead_code, reason = "not every number of parameters occurs")]
        impl<$($Type: Copy,)* R: Copy, const INDEX: usize> Entry<($($Type,)*), R, INDEX> {
            pub(super) unsafe extern "C-unwind" fn call($($name: $Type),*) -> R {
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

                let shape = listeners.shape;
                let mut payload = MaybeUninit::uninit();
                let payload = listeners.wants_payload.then(|| payload.write(Payload::new(shape, Arguments($($name),*))));
                let mut result = MaybeUninit::uninit();
                trace(listeners, payload, &mut |payload| {
                    // SAFETY: the program's own arguments go to the function that it meant to call.
                    let value = *result.write(unsafe { next($($name),*) });
                    if let Some(payload) = payload {
                        payload.set_result(shape, value);
                    }
                });
                // SAFETY: `trace` calls the closure exactly once.
                unsafe { result.assume_init() }
            }
        }
    };
}

arities!(a A b B c C d D e E f F g G h H i I j J k K l L m M n N);

type Forward<'a> = dyn FnMut(Option<&mut Payload>) + 'a;

#[inline(never)]
fn trace(listeners: &'static Listeners, payload: Option<&mut Payload>, forward: &mut Forward) {
    let thread = thread::current();
    match listeners.each() {
        [only] => trace_for(thread, listeners, &[Attendee::new(only)], payload, forward),
        _ => trace_for_many(thread, listeners, payload, forward),
    }
}

#[inline(never)]
fn trace_for_many(
    thread: &Thread,
    listeners: &'static Listeners,
    payload: Option<&mut Payload>,
    forward: &mut Forward,
) {
    trace_for(thread, listeners, &listeners.attendees(), payload, forward);
}

#[inline(always)]
fn trace_for(
    thread: &Thread,
    listeners: &'static Listeners,
    attendees: &[Attendee],
    mut payload: Option<&mut Payload>,
    forward: &mut Forward,
) {
    let operation = listeners.operation;
    let frame = Frame::enter(thread);
    let scope = Scope::open(thread, operation, frame.id(), frame.ancestor(), attendees);
    if let Some(payload) = &mut payload {
        scope.notify(Phase::Enter, payload);
        scope.refresh_external_ids();
    }
    let start = if listeners.wants_times { thread.clock.now() } else { 0 };
    forward(payload.as_deref_mut());
    let end = if listeners.wants_times { thread.clock.now() } else { 0 };
    let call = payload.map(|payload| {
        scope.notify(Phase::Exit, payload);
        // SAFETY: the program's strings live until its call returns.
        unsafe { Call::from_raw(operation, payload.unions()) }
    });
    if listeners.wants_times {
        scope.record_call(listeners.buffer_kind, start, end, call);
    }
}
