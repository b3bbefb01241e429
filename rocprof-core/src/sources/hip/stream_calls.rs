//! A layer around each HIP function that creates, destroys or works on a stream.

use std::marker::PhantomData;
use std::mem::{MaybeUninit, transmute};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_schema::function::passed;

use super::streams::{self, PER_THREAD};
use crate::engine::api::{Wrapper, for_each_arity};

/// What a function has to do with streams, and the position of the parameter that says which.
#[derive(Clone, Copy)]
enum Role {
    None,
    Creates(usize),
    Destroys(usize),
    Uses(usize),
    /// The stream is a member of the launch configuration that the parameter points to.
    UsesConfigured(usize),
    /// The `_spt` functions, for which the default stream is the thread's own.
    UsesPerThread(Option<usize>),
}

impl Role {
    const fn of(name: &str, types: &[&str]) -> Self {
        let (mut position, mut stream) = (0, None);
        while position < types.len() {
            match types[position].as_bytes() {
                b"hipStream_t*" => return Self::Creates(position),
                b"const hipLaunchConfig_t*" | b"const HIP_LAUNCH_CONFIG*" => {
                    return Self::UsesConfigured(position);
                }
                b"hipStream_t" => stream = Some(position),
                _ => {}
            }
            position += 1;
        }
        match (name.as_bytes(), stream) {
            (b"hipStreamDestroy", Some(position)) => Self::Destroys(position),
            (b"hipGetDriverEntryPoint_spt" | b"hipGetProcAddress_spt", _) => Self::None,
            ([.., b'_', b's', b'p', b't'], _) => Self::UsesPerThread(stream),
            (_, Some(position)) => Self::Uses(position),
            (_, None) => Self::None,
        }
    }
}

macro_rules! functions {
    ($($number:literal $name:ident($($parameter:ident: $class:ident $c_type:literal),*) -> $result:ident;)*) => {
        const ROLES: &[Role] = &[$(Role::of(stringify!($name), &[$($c_type),*])),*];
        static LAYERS: [Option<Wrapper>; ROLES.len()] = [$(match ROLES[$number] {
            Role::None => None,
            _ => Some(Wrapper(Layer::<($(passed::$class,)*), passed::$result, $number>::call as *const ())),
        }),*];
    };
}

rocprof_schema::hip_runtime_functions!(functions);

static NEXT: [AtomicUsize; ROLES.len()] = [const { AtomicUsize::new(0) }; ROLES.len()];

/// # Safety
/// `slots` must be those of HIP's runtime table, and this must be called once.
pub(super) unsafe fn install(slots: &[AtomicUsize]) {
    for ((slot, layer), next) in slots.iter().zip(&LAYERS).zip(&NEXT) {
        if let Some(Wrapper(layer)) = layer {
            super::insert(slot, *layer, next);
        }
    }
}

/// The layer of function `NUMBER`, which takes `Parameters` and returns `R`.
struct Layer<Parameters, R, const NUMBER: usize>(PhantomData<(Parameters, R)>);

macro_rules! layers {
    ($($name:ident $Type:ident)*) => {
        #[allow(dead_code, reason = "not every number of parameters occurs")]
        impl<$($Type: Copy,)* R: Copy, const NUMBER: usize> Layer<($($Type,)*), R, NUMBER> {
            unsafe extern "C-unwind" fn call($($name: $Type),*) -> R {
                let is_use = !matches!(ROLES[NUMBER], Role::Creates(_) | Role::Destroys(_));
                // SAFETY: the program's own arguments go to the function that it meant to call.
                unsafe {
                    let target = if is_use && !streams::use_matters() { Self::next() } else { Self::watch };
                    target($($name),*)
                }
            }

            #[inline(always)]
            fn next() -> unsafe extern "C-unwind" fn($($Type),*) -> R {
                // SAFETY: `install` stored a function of this signature before publishing the layer.
                unsafe { transmute(NEXT[NUMBER].load(Relaxed)) }
            }

            /// Apart, and with the same convention, so that `call` needs no frame.
            #[inline(never)]
            unsafe extern "C-unwind" fn watch($($name: $Type),*) -> R {
                // SAFETY: as in `call`.
                unsafe {
                    match ROLES[NUMBER] {
                        Role::Uses(position) if !streams::is_use_shown() => {
                            let words: &[u64] = &[$(word($name)),*];
                            let _restore = streams::enter(words[position]);
                            Self::next()($($name),*)
                        }
                        _ => Self::watch_any($($name),*),
                    }
                }
            }

            #[inline(never)]
            unsafe extern "C-unwind" fn watch_any($($name: $Type),*) -> R {
                let mut result = MaybeUninit::uninit();
                // SAFETY: as in `call`; the role is this function's, and `around` calls the closure once.
                unsafe {
                    let forward = &mut || word(*result.write(Self::next()($($name),*))) == 0;
                    around(ROLES[NUMBER], &[$(word($name)),*], forward);
                    result.assume_init()
                }
            }
        }
    };
}

for_each_arity!(layers);

/// A pointer or status as a number. Nothing else is looked at.
#[inline(always)]
fn word<T: Copy>(value: T) -> u64 {
    // SAFETY: the types that arguments are passed as have no padding.
    unsafe {
        match size_of::<T>() {
            4 => std::mem::transmute_copy::<T, u32>(&value).into(),
            8 => std::mem::transmute_copy(&value),
            _ => 0,
        }
    }
}

/// Calls `forward` once, which tells whether the call succeeded.
///
/// # Safety
/// `arguments` must be those of a call that has this `role`.
#[inline(never)]
unsafe fn around(role: Role, arguments: &[u64], forward: &mut dyn FnMut() -> bool) {
    match role {
        Role::None => _ = forward(),
        Role::Creates(position) => {
            if forward() {
                // SAFETY: HIP has just written the new stream there.
                streams::created(unsafe { (arguments[position] as *const u64).read() });
            }
        }
        Role::Destroys(position) => streams::destroy(arguments[position], forward),
        Role::Uses(position) => streams::work_on(arguments[position], forward),
        Role::UsesConfigured(position) => {
            // SAFETY: the pointer is null or to a configuration. Both kinds have the stream as their fifth word.
            let configuration = unsafe { (arguments[position] as *const [u64; 5]).as_ref() };
            streams::work_on(configuration.map_or(0, |[.., stream]| *stream), forward);
        }
        Role::UsesPerThread(position) => {
            let named =
                position.map(|position| arguments[position]).filter(|handle| *handle > PER_THREAD);
            streams::work_on(named.unwrap_or(PER_THREAD), forward);
        }
    }
}
