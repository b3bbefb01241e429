//! State of each thread that is still there after the thread's destructors have run.
//!
//! Calls arrive that late, so the thread-local is a bare pointer and a pthread key frees what it points
//! to. A call after that makes a new state, which is freed in the next round or, after the last, by a
//! later thread.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::collections::HashMap;
use std::ffi::c_void;
use std::sync::{Mutex, OnceLock};
use std::thread::LocalKey;

use crate::fork::PerProcess;
use crate::shield::Shield;
use crate::{lock, process};

/// A type of which each thread has one value, which another may drop once that thread has gone. Implement it with [`thread_state!`](crate::thread_state).
pub trait ThreadState: Default + 'static {
    /// Where a thread keeps the address of its value.
    #[doc(hidden)]
    const ADDRESS: LocalKey<Cell<*const Self>>;

    /// The key whose destructor frees the values.
    #[doc(hidden)]
    fn key() -> &'static OnceLock<Option<libc::pthread_key_t>>;
}

/// Implements [`ThreadState`](crate::local::ThreadState) for a type that is not `Sync`.
#[doc(hidden)]
#[macro_export]
macro_rules! thread_state {
    ($type:ty) => {
        const _: () = {
            use std::{cell::Cell, sync::OnceLock, thread::LocalKey};
            thread_local!(static ADDRESS: Cell<*const $type> = const { Cell::new(std::ptr::null()) });
            impl $crate::local::ThreadState for $type {
                const ADDRESS: LocalKey<Cell<*const Self>> = ADDRESS;
                fn key() -> &'static OnceLock<Option<u32>> {
                    static KEY: OnceLock<Option<u32>> = OnceLock::new();
                    &KEY
                }
            }
        };
    };
}

/// The calling thread's value, if it has one. It must not be kept beyond the call that asked for it.
#[inline(always)]
pub fn existing<T: ThreadState>() -> Option<&'static T> {
    // SAFETY: the value is freed only by the key's destructor, when no call of ours is in progress.
    unsafe { const { &T::ADDRESS }.get().as_ref() }
}

/// The same, made at first use.
#[inline(always)]
pub fn current<T: ThreadState>() -> &'static T {
    existing().unwrap_or_else(create)
}

type Free = unsafe fn(usize);

/// The values that have not been freed, by address, each with its thread.
#[derive(Default)]
struct Living {
    states: HashMap<usize, (u64, Free)>,
    after_last_sweep: usize,
}

static LIVING: PerProcess<Mutex<Living>> = PerProcess::new();

impl Living {
    /// Takes out the values of threads that have gone, whenever there are twice as many as there were.
    fn sweep(&mut self) -> Vec<(usize, (u64, Free))> {
        if self.states.len() < 2 * self.after_last_sweep + 32 {
            return Vec::new();
        }
        let gone = self.states.extract_if(|_, (thread, _)| !process::has_thread(*thread)).collect();
        self.after_last_sweep = self.states.len();
        gone
    }
}

#[cold]
fn create<T: ThreadState>() -> &'static T {
    unsafe fn free<T>(state: usize) {
        // SAFETY: it is the box leaked below, which its thread uses no more.
        crate::catch(|| drop(unsafe { Box::from_raw(state as *mut T) }));
    }
    unsafe extern "C" fn destroy<T: ThreadState>(state: *mut c_void) {
        let _shield = Shield::against_signals();
        const { &T::ADDRESS }.set(std::ptr::null());
        lock(LIVING.get()).states.remove(&(state as usize));
        // SAFETY: the key holds the box, and the pointer to it was just cleared.
        unsafe { free::<T>(state as usize) };
    }

    let _shield = Shield::against_signals();
    // A signal's handler may have come first.
    if let Some(state) = existing() {
        return state;
    }
    let key = T::key().get_or_init(|| {
        let mut key = 0;
        // SAFETY: the pointer is to a local.
        (unsafe { libc::pthread_key_create(&mut key, Some(destroy::<T>)) } == 0).then_some(key)
    });
    let state = &*Box::leak(Box::<T>::default());
    const { &T::ADDRESS }.set(state);
    if let Some(key) = key {
        // SAFETY: the key was created above.
        unsafe { libc::pthread_setspecific(*key, std::ptr::from_ref(state).cast()) };
    }
    let mut living = lock(LIVING.get());
    living.states.insert(std::ptr::from_ref(state) as usize, (process::thread_id(), free::<T>));
    let gone = living.sweep();
    drop(living);
    // SAFETY: their threads have ended, and they are out of the list.
    gone.into_iter().for_each(|(state, (_, free))| unsafe { free(state) });
    state
}
