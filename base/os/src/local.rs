//! State of each thread that is still there after the thread's destructors have run.
//!
//! Calls arrive that late, so the thread-local is a bare pointer and a pthread key frees what it points
//! to. A call after that makes a new state, which is freed in the next round.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::OnceLock;
use std::thread::LocalKey;

/// A type of which each thread has one value. Implement it with [`thread_state!`](crate::thread_state).
pub trait ThreadState: Default + 'static {
    /// Where a thread keeps the address of its value.
    #[doc(hidden)]
    const ADDRESS: LocalKey<Cell<*const Self>>;

    /// The key whose destructor frees the values.
    #[doc(hidden)]
    fn key() -> &'static OnceLock<Option<libc::pthread_key_t>>;
}

/// Implements [`ThreadState`](crate::local::ThreadState) for a type that is not `Sync`.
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

#[cold]
fn create<T: ThreadState>() -> &'static T {
    unsafe extern "C" fn destroy<T: ThreadState>(state: *mut c_void) {
        const { &T::ADDRESS }.set(std::ptr::null());
        // SAFETY: the key holds the box leaked below, and the pointer to it was just cleared.
        drop(unsafe { Box::from_raw(state.cast::<T>()) });
    }

    let key = T::key().get_or_init(|| {
        let mut key = 0;
        // SAFETY: the pointer is to a local.
        (unsafe { libc::pthread_key_create(&mut key, Some(destroy::<T>)) } == 0).then_some(key)
    });
    let state = crate::leak(T::default());
    const { &T::ADDRESS }.set(state);
    if let Some(key) = key {
        // SAFETY: the key was created above.
        unsafe { libc::pthread_setspecific(*key, std::ptr::from_ref(state).cast()) };
    }
    state
}
