//! What stands in a runtime's table in place of each function.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::{MaybeUninit, transmute};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicUsize, fence};

use rocprof_schema::{Domain, Operation};
use smallvec::SmallVec;

use super::{Payload, sole};
use crate::engine::context::{CallPath, Listener, Listeners, listeners_cell};
use crate::engine::correlation::Frame;
use crate::engine::event::Phase;
use crate::engine::fault::{guard, guard_rest};
use crate::engine::scope::{Attendee, Origin, Scope};
use crate::engine::thread;

/// Where a wrapper sends its call.
struct Slot {
    /// One of the other two, so that a call which nobody listens to costs one jump.
    target: AtomicUsize,
    traced: AtomicUsize,
    next: AtomicUsize,
}

static SLOTS: [Slot; Operation::COUNT] = [const {
    Slot { target: AtomicUsize::new(0), traced: AtomicUsize::new(0), next: AtomicUsize::new(0) }
}; _];

/// Has the wrapper of `operation` call `function`, in place of what it called so far.
///
/// # Safety
/// `function` must have the operation's signature.
pub(crate) unsafe fn redirect(operation: Operation, function: *const ()) {
    SLOTS[operation.index()].next.store(function as usize, Release);
    aim(operation.index());
}

/// Call when an operation has got its first listener, or lost its last.
pub(crate) fn aim(index: usize) {
    let Slot { target, traced, next } = &SLOTS[index];
    // Another thread may be doing the same for another reason. The last to store looks once more.
    loop {
        fence(SeqCst);
        let wanted = listeners_cell(index).get().map_or(next, |_| traced).load(Acquire);
        if target.load(SeqCst) == wanted {
            return;
        }
        target.store(wanted, SeqCst);
    }
}

/// Goes on to the target of the slot at `INDEX`, whatever its signature.
#[cfg_attr(target_arch = "x86_64", unsafe(naked))]
pub(crate) unsafe extern "C-unwind" fn jump<const INDEX: usize>() {
    #[cfg(target_arch = "x86_64")]
    std::arch::naked_asm!(
        ".cfi_startproc",
        "jmp qword ptr [rip + {slots} + {offset}]",
        ".cfi_endproc",
        slots = sym SLOTS,
        offset = const INDEX * size_of::<Slot>() + std::mem::offset_of!(Slot, target),
    )
}

/// The address of a function that stands in for one of a runtime's.
pub(crate) struct Wrapper(pub(crate) *const ());

// SAFETY: it is the address of a function.
unsafe impl Sync for Wrapper {}

/// The wrappers of one domain's functions, in order. Declare one with [`table!`].
pub(crate) struct Table {
    pub(crate) domain: Domain,
    /// What goes in each slot, and where that leads while somebody listens.
    pub(crate) wrappers: &'static [[Wrapper; 2]],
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
        use $crate::engine::api::{Entry, Wrapper, jump};
        const FIRST: usize = DOMAIN.first_index();
        const { &[$({
            let traced = Entry::<($(passed::$class,)*), passed::$result, { FIRST + $number }>::traced as *const ();
            let first = if cfg!(target_arch = "x86_64") { jump::<{ FIRST + $number }> as *const () } else { traced };
            [Wrapper(first), Wrapper(traced)]
        }),*] }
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
        for (number, [wrapper, traced]) in self.wrappers.iter().take(length).enumerate() {
            // SAFETY: the slot is within the table. Other threads may be calling through it.
            let entry = unsafe { AtomicUsize::from_ptr(table.add(number)) };
            let (original, wrapper) = (entry.load(Relaxed), wrapper.0 as usize);
            if original != 0 && original != wrapper {
                let index = self.domain.first_index() + number;
                SLOTS[index].next.store(original, Release);
                SLOTS[index].traced.store(traced.0 as usize, Release);
                aim(index);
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
            pub(crate) unsafe extern "C-unwind" fn traced($($name: $Type),*) -> R {
                // SAFETY: `patch` stored a function of this signature before anything led here.
                unsafe {
                    let next: unsafe extern "C-unwind" fn($($Type),*) -> R = transmute(SLOTS[INDEX].next.load(Relaxed));
                    match listeners_cell(INDEX).get() {
                        None => next($($name),*),
                        Some(listeners) if listeners.path == CallPath::Buffer => Traced::<($($Type,)*), R>::timed($($name,)* listeners, next),
                        Some(listeners) => Traced::<($($Type,)*), R>::PATHS[listeners.path as usize]($($name,)* listeners, next),
                    }
                }
            }
        }

        impl<$($Type: Copy,)* R: Copy> Traced<($($Type,)*), R> {
            /// In the order of [`CallPath`].
            #[allow(clippy::type_complexity)]
            const PATHS: [unsafe fn($($Type,)* &'static Listeners, unsafe extern "C-unwind" fn($($Type),*) -> R) -> R; 5] =
                [Self::timed, Self::logged, Self::whole::<true>, Self::whole::<false>, Self::call];

            #[inline(never)]
            #[allow(clippy::too_many_arguments)]
            unsafe fn timed(
                $($name: $Type,)*
                listeners: &'static Listeners,
                next: unsafe extern "C-unwind" fn($($Type),*) -> R,
            ) -> R {
                // SAFETY: the program's own arguments go to the function that it meant to call.
                unsafe {
                    let Some(listener) = sole::listener(listeners) else { return Self::call($($name,)* listeners, next) };
                    sole::time(listeners, listener, || next($($name),*), |call, _| call.record(listener))
                }
            }

            #[allow(clippy::too_many_arguments)]
            unsafe fn logged(
                $($name: $Type,)*
                listeners: &'static Listeners,
                next: unsafe extern "C-unwind" fn($($Type),*) -> R,
            ) -> R {
                // SAFETY: as in `timed`. The word holds the whole result.
                unsafe {
                    match sole::listener(listeners) {
                        Some(listener @ Listener { log: Some(log), .. }) if size_of::<R>() <= size_of::<Word>() => {
                            let word = log.call(listeners, listener, &mut move || first_word(next($($name),*)));
                            word.as_ptr().cast::<R>().read()
                        }
                        _ => Self::call($($name,)* listeners, next),
                    }
                }
            }

            /// With the arguments, for a callback or else for a record.
            #[allow(clippy::too_many_arguments)]
            unsafe fn whole<const SHOWN: bool>(
                $($name: $Type,)*
                listeners: &'static Listeners,
                next: unsafe extern "C-unwind" fn($($Type),*) -> R,
            ) -> R {
                #[derive(Clone, Copy)]
                #[repr(C)]
                struct Arguments<$($Type),*>($($Type),*);

                // SAFETY: the arguments are passed on.
                let Some(listener) = sole::listener(listeners) else { return unsafe { Self::call($($name,)* listeners, next) } };
                let mut place = MaybeUninit::uninit();
                let payload = Payload::new(&mut place, listeners.shape, Arguments($($name),*));
                // SAFETY: the program's own arguments go to the function that it meant to call.
                let forward = move || unsafe { next($($name),*) };
                if SHOWN {
                    return sole::show(listeners, listener, payload, forward);
                }
                sole::time(listeners, listener, forward, |call, result| {
                    payload.set_result(listeners.shape, result);
                    call.record_with(listener, listeners.shape, listeners.text_words, payload);
                })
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
