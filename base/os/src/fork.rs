//! State that a forked child must not share with its parent.
//!
//! The child has none of our threads, and any lock may be held for ever. So it abandons such state,
//! without dropping it, and starts afresh at first use.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ptr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicPtr, AtomicU64};
use std::sync::{Once, OnceLock};

static GENERATION: AtomicU64 = AtomicU64::new(0);
static IN_CHILD: OnceLock<fn()> = OnceLock::new();

/// How many forks lie between the first process and this one.
#[inline]
pub fn generation() -> u64 {
    GENERATION.load(Relaxed)
}

/// Has `hook` called in each forked child, where it may neither lock nor allocate. Only the first call has an effect.
pub fn on_child(hook: fn()) {
    let _ = IN_CHILD.set(hook);
    watch();
}

/// Makes sure that forks from now on are counted.
pub fn watch() {
    extern "C" fn in_child() {
        GENERATION.fetch_add(1, Relaxed);
        IN_CHILD.get().inspect(|hook| hook());
    }
    static WATCHING: Once = Once::new();
    // SAFETY: the handler takes no lock and does not allocate.
    WATCHING.call_once(|| _ = unsafe { libc::pthread_atfork(None, None, Some(in_child)) });
}

/// A value made on first use, once in each process.
pub struct PerProcess<T>(AtomicPtr<(u64, T)>, PhantomData<T>);

impl<T: Default + 'static> PerProcess<T> {
    /// It holds no value yet.
    #[allow(clippy::new_without_default, reason = "it is for statics")]
    pub const fn new() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()), PhantomData)
    }

    /// This process's value.
    #[inline]
    pub fn get(&self) -> &'static T {
        let seen = self.0.load(Acquire);
        // SAFETY: a published value is never freed.
        match unsafe { seen.as_ref() } {
            Some((made_in, value)) if *made_in == generation() => value,
            _ => self.replace(seen),
        }
    }

    #[cold]
    fn replace(&self, stale: *mut (u64, T)) -> &'static T {
        watch();
        let fresh = Box::into_raw(Box::new((generation(), T::default())));
        if self.0.compare_exchange(stale, fresh, AcqRel, Acquire).is_err() {
            // SAFETY: another thread won, so ours was never shared.
            drop(unsafe { Box::from_raw(fresh) });
        }
        self.get()
    }
}
