//! Code of a source's around some functions of a table, which reads their arguments by name.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::{MaybeUninit, transmute};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use rocprof_schema::{Domain, Operation};

use super::wrapper::{first_word, for_each_arity};
use super::{Payload, Shape, Wrapper};

/// What is put around the functions. [`hooks!`] makes the code for each.
pub(crate) trait Hook {
    const DOMAIN: Domain;
    /// The names of the functions; none for all of them.
    const FUNCTIONS: &[&str];

    /// Whether this call needs more than forwarding. Marking it `#[inline]` would export the listeners'
    /// table, which costs every call a load.
    fn is_needed(operation: Operation) -> bool;

    /// Calls `forward` once, which tells whether the function returned 0. Changing the payload does not
    /// change what the function gets.
    ///
    /// # Safety
    /// The payload must hold the arguments of a call of `operation` that is in progress.
    unsafe fn around(
        operation: Operation,
        payload: &mut Payload,
        forward: &mut dyn FnMut() -> bool,
    );
}

/// Where each hook sends its call, if anywhere. A function has at most one.
static NEXT: [AtomicUsize; Operation::COUNT] = [const { AtomicUsize::new(0) }; Operation::COUNT];

/// Has the hook of `operation` forward to `function`.
///
/// # Safety
/// It must have the operation's signature, or be 0 if that returns nothing.
pub(crate) unsafe fn forward_to(operation: Operation, function: usize) {
    NEXT[operation.index()].store(function, Release);
}

/// What the hook of `operation` forwards to, or 0.
#[inline(always)]
pub(crate) fn behind_hook(operation: Operation) -> usize {
    NEXT[operation.index()].load(Acquire)
}

/// The code that stands in for each function of a domain that a [`Hook`] names.
pub(crate) struct Hooks {
    pub(crate) domain: Domain,
    pub(crate) entries: &'static [Option<Wrapper>],
}

impl Hooks {
    /// Puts them in the slots that are filled.
    ///
    /// # Safety
    /// `slots` must hold the domain's functions, in order, and this must be called once.
    pub(crate) unsafe fn install(&self, slots: &[AtomicUsize]) {
        for ((operation, slot), entry) in self.domain.operations().zip(slots).zip(self.entries) {
            if let (Some(Wrapper(entry)), original @ 1..) = (entry, slot.load(Relaxed)) {
                // SAFETY: the caller vouches for the slot.
                unsafe { forward_to(operation, original) };
                slot.store(*entry as usize, Release);
            }
        }
    }
}

/// The [`Hooks`] of a [`Hook`], given the schema's macro that lists its domain's functions.
macro_rules! hooks {
    ($hook:ty, $functions:ident) => {{
        use $crate::engine::api::{Hook, Hooks, hook_entries};
        type Chosen = $hook;
        Hooks {
            domain: <Chosen as Hook>::DOMAIN,
            entries: rocprof_schema::$functions!(hook_entries),
        }
    }};
}
pub(crate) use hooks;

macro_rules! hook_entries {
    ($($number:literal $name:ident($($parameter:ident: $class:ident $c_type:literal),*) -> $result:ident;)*) => {{
        use rocprof_schema::function::passed;
        use $crate::engine::api::{Hooked, Wrapper, is_chosen};
        const { &[$(if is_chosen(stringify!($name), <Chosen as Hook>::FUNCTIONS) {
            Some(Wrapper(Hooked::<Chosen, ($(passed::$class,)*), passed::$result, $number>::call as *const ()))
        } else {
            None
        }),*] }
    }};
}
pub(crate) use hook_entries;

pub(crate) const fn is_chosen(name: &str, mut chosen: &[&str]) -> bool {
    let is_all = chosen.is_empty();
    while let [first, rest @ ..] = chosen {
        if first.eq_ignore_ascii_case(name) {
            return true;
        }
        chosen = rest;
    }
    is_all
}

/// `H` around function `NUMBER`, which takes `Parameters` and returns `R`.
pub(crate) struct Hooked<H, Parameters, R, const NUMBER: u32>(PhantomData<(H, Parameters, R)>);

macro_rules! hooked {
    ($($name:ident $Type:ident)*) => {
        #[allow(dead_code, reason = "not every number of parameters occurs")]
        impl<Around: Hook, $($Type: Copy,)* R: Copy, const NUMBER: u32> Hooked<Around, ($($Type,)*), R, NUMBER> {
            const OPERATION: Operation = Operation::new(Around::DOMAIN, NUMBER);

            pub(crate) unsafe extern "C-unwind" fn call($($name: $Type),*) -> R {
                // SAFETY: the program's own arguments go to the function that it meant to call.
                unsafe {
                    if Around::is_needed(Self::OPERATION) { Self::watch($($name),*) } else { Self::forward($($name),*) }
                }
            }

            #[inline(always)]
            #[allow(clippy::too_many_arguments)]
            unsafe fn forward($($name: $Type),*) -> R {
                // SAFETY: by the contract of `forward_to`. Zeros are valid for any result.
                unsafe {
                    let next: Option<unsafe extern "C-unwind" fn($($Type),*) -> R> = transmute(behind_hook(Self::OPERATION));
                    next.map_or_else(|| std::mem::zeroed(), |next| next($($name),*))
                }
            }

            /// Apart, and with the same convention, so that `call` needs no frame.
            #[inline(never)]
            unsafe extern "C-unwind" fn watch($($name: $Type),*) -> R {
                #[derive(Clone, Copy)]
                #[repr(C)]
                struct Arguments<$($Type),*>($($Type),*);

                let (mut place, mut result) = (MaybeUninit::uninit(), MaybeUninit::uninit());
                let payload = Payload::new(&mut place, Shape::of(Around::DOMAIN), Arguments($($name),*));
                // SAFETY: as in `call`; and `around` calls the closure once.
                unsafe {
                    let forward = &mut || first_word(*result.write(Self::forward($($name),*))).assume_init() == 0;
                    Around::around(Self::OPERATION, payload, forward);
                    result.assume_init()
                }
            }
        }
    };
}

for_each_arity!(hooked);
