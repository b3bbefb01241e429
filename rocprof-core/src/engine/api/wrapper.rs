//! What stands in a runtime's table in place of each function.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::{MaybeUninit, transmute};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Relaxed, Release};

use rocprof_schema::{Domain, Operation};
use smallvec::SmallVec;

use super::{Payload, sole};
use crate::engine::context::{Listener, Listeners, Way, listeners_cell};
use crate::engine::correlation::Frame;
use crate::engine::event::Phase;
use crate::engine::fault::{guard, guard_rest};
use crate::engine::scope::{Attendee, Origin, Scope};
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
                        // More cases here would make a table of jumps, which takes longer.
                        Some(listeners) if listeners.way == Way::Buffer => Traced::<($($Type,)*), R>::timed::<false>($($name,)* listeners, next),
                        Some(listeners) if listeners.way == Way::Log => Traced::<($($Type,)*), R>::timed::<true>($($name,)* listeners, next),
                        Some(listeners) => Traced::<($($Type,)*), R>::choose($($name,)* listeners, next),
                    }
                }
            }
        }

        impl<$($Type: Copy,)* R: Copy> Traced<($($Type,)*), R> {
            #[inline(never)]
            #[allow(clippy::too_many_arguments)]
            unsafe fn timed<const LOGGED: bool>(
                $($name: $Type,)*
                listeners: &'static Listeners,
                next: unsafe extern "C-unwind" fn($($Type),*) -> R,
            ) -> R {
                // SAFETY: the program's own arguments go to the function that it meant to call. The word was zeroed.
                unsafe {
                    let Some(listener) = sole::listener(listeners) else { return Self::call($($name,)* listeners, next) };
                    let Some(call) = sole::begin::<LOGGED, Self>(thread::current(), listeners, listener) else { return next($($name),*) };
                    let result = next($($name),*);
                    call.end::<LOGGED, Self>(first_word(result).as_ptr().cast::<u32>().read());
                    result
                }
            }

            #[inline(never)]
            #[allow(clippy::too_many_arguments)]
            unsafe fn choose(
                $($name: $Type,)*
                listeners: &'static Listeners,
                next: unsafe extern "C-unwind" fn($($Type),*) -> R,
            ) -> R {
                // SAFETY: the arguments are passed on.
                unsafe {
                    match (listeners.way, sole::listener(listeners)) {
                        (Way::Callback, Some(listener)) => Self::whole::<true>($($name,)* listeners, next, listener),
                        (Way::Arguments, Some(listener)) => Self::whole::<false>($($name,)* listeners, next, listener),
                        _ => Self::call($($name,)* listeners, next),
                    }
                }
            }

            /// With the arguments, for a callback or else for a record.
            #[inline(never)]
            #[allow(clippy::too_many_arguments)]
            unsafe fn whole<const SHOWN: bool>(
                $($name: $Type,)*
                listeners: &'static Listeners,
                next: unsafe extern "C-unwind" fn($($Type),*) -> R,
                listener: &'static Listener,
            ) -> R {
                #[derive(Clone, Copy)]
                #[repr(C)]
                struct Arguments<$($Type),*>($($Type),*);

                let mut place = MaybeUninit::uninit();
                let payload = Payload::new(&mut place, listeners.shape, Arguments($($name),*));
                // SAFETY: the program's own arguments go to the function that it meant to call.
                let forward = move || unsafe { next($($name),*) };
                if SHOWN {
                    return sole::show(listeners, listener, payload, forward);
                }
                let Some(call) = sole::begin::<false, (Self,)>(thread::current(), listeners, listener) else { return forward() };
                let result = forward();
                payload.set_result(listeners.shape, result);
                call.end_with::<Self>(payload);
                result
            }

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
                    let (shape, mut place) = (listeners.shape, MaybeUninit::uninit());
                    let payload = Payload::new(&mut place, shape, arguments);
                    // SAFETY: the program's own arguments go to the function that it meant to call.
                    let forward = move || unsafe { next($($name),*) };
                    if size_of::<R>() <= size_of::<Word>() {
                        let word = trace_with_payload(listeners, payload, &mut move |_| first_word(forward()));
                        // SAFETY: the word holds the whole result.
                        return unsafe { word.as_ptr().cast::<R>().read() };
                    }
                    trace_with_payload(listeners, payload, &mut |payload| {
                        let result = *result.write(forward());
                        payload.set_result(shape, result);
                        first_word(result)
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

/// The start of a result. Passing it in a register lets the forwarding be little more than a jump.
pub(super) type Word = MaybeUninit<u64>;

#[inline(always)]
pub(super) fn first_word<R: Copy>(result: R) -> Word {
    let mut word = Word::zeroed();
    // SAFETY: it copies no more than either has.
    unsafe {
        word.as_mut_ptr().cast::<u8>().copy_from((&raw const result).cast(), size_of::<R>().min(8))
    };
    word
}

/// Only buffers listen, and none wants arguments.
#[inline(never)]
fn trace_plain(listeners: &'static Listeners, forward: &mut dyn FnMut()) {
    trace::<false, true, _>(listeners, None, |_| forward());
}

#[inline(always)]
fn trace_with_payload(
    listeners: &'static Listeners,
    payload: &mut Payload,
    forward: &mut dyn FnMut(&mut Payload) -> Word,
) -> Word {
    #[inline(never)]
    fn with<const CALLBACKS: bool, const TIMES: bool>(
        listeners: &'static Listeners,
        payload: &mut Payload,
        forward: &mut dyn FnMut(&mut Payload) -> Word,
    ) -> Word {
        trace::<CALLBACKS, TIMES, _>(listeners, Some(payload), |payload| {
            let Some(payload) = payload else { return Word::uninit() };
            let word = forward(payload);
            payload.set_result(listeners.shape, word);
            word
        })
    }
    if !listeners.wants_times {
        with::<true, false>(listeners, payload, forward)
    } else if listeners.wants_callbacks {
        with::<true, true>(listeners, payload, forward)
    } else {
        with::<false, true>(listeners, payload, forward)
    }
}

/// The usual case, one listener, gets a copy of the code that has no loops.
#[inline(always)]
fn trace<const CALLBACKS: bool, const TIMES: bool, T>(
    listeners: &'static Listeners,
    payload: Option<&mut Payload>,
    forward: impl FnOnce(Option<&mut Payload>) -> T,
) -> T {
    #[inline(never)]
    fn for_many<const CALLBACKS: bool, const TIMES: bool, T>(
        listeners: &'static Listeners,
        payload: Option<&mut Payload>,
        forward: impl FnOnce(Option<&mut Payload>) -> T,
    ) -> T {
        let each = listeners.each();
        let attendees: SmallVec<[_; 8]> = each.iter().map(Attendee::new).collect();
        trace_for::<CALLBACKS, TIMES, false, _>(listeners, each, &attendees, payload, forward)
    }
    match listeners.each() {
        each @ [only] => trace_for::<CALLBACKS, TIMES, true, _>(
            listeners,
            each,
            &[Attendee::new(only)],
            payload,
            forward,
        ),
        _ => for_many::<CALLBACKS, TIMES, _>(listeners, payload, forward),
    }
}

/// `ALONE` gives each caller guards of its own, since a guard that two share is not inlined.
#[inline(always)]
fn trace_for<const CALLBACKS: bool, const TIMES: bool, const ALONE: bool, T>(
    listeners: &'static Listeners,
    each: &'static [Listener],
    attendees: &[Attendee],
    mut payload: Option<&mut Payload>,
    forward: impl FnOnce(Option<&mut Payload>) -> T,
) -> T {
    let thread = thread::current();
    let begun = guard(thread, || {
        let frame = Frame::enter(thread, each);
        frame.identify(attendees);
        Scope::open(thread, listeners.operation, attendees);
        (frame, if CALLBACKS { 0 } else { thread.clock.now() })
    });
    let Some((frame, mut start)) = begun else {
        listeners.refuse(thread);
        return forward(payload);
    };
    let origin = Origin { operation: listeners.operation, thread_id: thread.id.get() };
    let (scope, mut end) = (Scope { thread, origin, attendees }, 0);
    let now = || guard_rest(thread, || thread.clock.now()).unwrap_or(0);
    if CALLBACKS && let Some(payload) = &mut payload {
        scope.notify(Phase::Enter, payload);
        scope.refresh_external_ids();
        start = if TIMES { now() } else { 0 };
    }
    let result = forward(payload.as_deref_mut());
    if CALLBACKS && let Some(payload) = &mut payload {
        end = if TIMES { now() } else { 0 };
        scope.notify(Phase::Exit, payload);
    }
    if TIMES {
        guard_rest(thread, move || {
            let end = if CALLBACKS { end } else { thread.clock.now() };
            scope.record_call(listeners, [start, end], payload.as_deref());
            frame.leave();
        });
    }
    result
}
