//! A tool's closure, which any thread may be calling when its context is dropped.
//!
//! A caller names it in its thread's hazard pointer, which takes no locked instruction. Whoever
//! revokes it pays instead, by having the kernel put a memory barrier into every thread.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, compiler_fence, fence};

use crate::cell::StaticCell;
use crate::{leak, local, tool_callback};

const LIVE: u8 = 0;
const REVOKED: u8 = 1;
/// Every thread knows that it is revoked, and every caller's hazard pointer can be seen.
const PUBLISHED: u8 = 2;
const GONE: u8 = 3;

/// A closure that can be taken away from its callers.
pub struct Revocable<T> {
    state: AtomicU8,
    /// Calls made inside another closure's, which has the thread's hazard pointer.
    inner_calls: AtomicUsize,
    closure: UnsafeCell<Option<T>>,
}

// SAFETY: it is shared by callers, and dropped by one thread when there are none.
unsafe impl<T: Send + Sync> Sync for Revocable<T> {}

/// A [`Revocable`] of any type.
pub trait Revoke: Sync {
    /// No call begins after this. The closure is dropped now, or else when the last call returns.
    fn revoke(&self);
}

impl<T: Send + Sync> Revoke for Revocable<T> {
    fn revoke(&self) {
        self.state.fetch_max(REVOKED, SeqCst);
        self.drop_if_unused();
    }
}

impl<T> Revocable<T> {
    /// One that can be called.
    pub fn new(closure: T) -> Self {
        let closure = UnsafeCell::new(Some(closure));
        Self { state: AtomicU8::new(LIVE), inner_calls: AtomicUsize::new(0), closure }
    }

    /// Whether it can still be called.
    #[inline]
    pub fn is_live(&self) -> bool {
        self.state.load(Relaxed) == LIVE
    }

    /// Gives `None` if the closure has been revoked, or panics, which revokes it.
    #[inline(always)]
    pub fn call<R>(&self, call: impl FnOnce(&T) -> R) -> Option<R> {
        let hazard = &local::current::<OwnHazard>().0.calling;
        let result = if hazard.load(Relaxed) == 0 {
            hazard.store(self.address(), Relaxed);
            compiler_fence(SeqCst);
            let result = self.call_if_live(call);
            hazard.store(0, Release);
            compiler_fence(SeqCst);
            result
        } else {
            self.call_inside_another(call)
        };
        if self.state.load(SeqCst) != LIVE {
            self.drop_if_unused();
        }
        result
    }

    #[inline(never)]
    fn call_inside_another<R>(&self, call: impl FnOnce(&T) -> R) -> Option<R> {
        self.inner_calls.fetch_add(1, SeqCst);
        let result = self.call_if_live(call);
        self.inner_calls.fetch_sub(1, SeqCst);
        result
    }

    #[inline(always)]
    fn call_if_live<R>(&self, call: impl FnOnce(&T) -> R) -> Option<R> {
        if self.state.load(SeqCst) != LIVE {
            return None;
        }
        // SAFETY: it was live after this call was made known, so it stays until the call is over.
        let closure = unsafe { (*self.closure.get()).as_ref().unwrap_unchecked() };
        tool_callback(|| call(closure)).or_else(|| {
            self.state.fetch_max(REVOKED, SeqCst);
            None
        })
    }

    fn address(&self) -> usize {
        ptr::from_ref(self) as usize
    }

    #[cold]
    fn drop_if_unused(&self) {
        if self.state.load(SeqCst) == REVOKED {
            // Without the kernel's help it can never be known to be unused, so it is kept.
            self.state.fetch_max(if fence_all_threads() { PUBLISHED } else { GONE }, SeqCst);
        }
        fence(SeqCst);
        if self.state.load(SeqCst) == PUBLISHED
            && self.inner_calls.load(SeqCst) == 0
            && hazards().all(|hazard| hazard.calling.load(Acquire) != self.address())
            && self.state.swap(GONE, SeqCst) == PUBLISHED
        {
            // SAFETY: no call is in progress, none can begin, and only one thread gets here.
            let closure = unsafe { (*self.closure.get()).take() };
            tool_callback(|| drop(closure));
        }
    }
}

fn fence_all_threads() -> bool {
    use rustix::thread::MembarrierCommand::*;
    use rustix::thread::membarrier;
    membarrier(RegisterPrivateExpedited).and_then(|()| membarrier(PrivateExpedited)).is_ok()
}

/// Aligned so that no two threads write to one cache line.
#[derive(Default)]
#[repr(align(128))]
struct Hazard {
    /// The address of the closure that its thread is calling, or 0.
    calling: AtomicUsize,
    taken: AtomicBool,
    next: StaticCell<Hazard>,
}

/// A list that only grows, and takes no lock that a forked child could inherit.
static HAZARDS: StaticCell<Hazard> = StaticCell::empty();

fn hazards() -> impl Iterator<Item = &'static Hazard> {
    std::iter::successors(HAZARDS.get(), |hazard| hazard.next.get())
}

/// A thread's hazard pointer, which passes to a later thread when this one ends.
struct OwnHazard(&'static Hazard);

crate::thread_state!(OwnHazard);

impl Default for OwnHazard {
    fn default() -> Self {
        let is_free =
            |hazard: &&Hazard| !hazard.taken.load(Relaxed) && !hazard.taken.swap(true, Acquire);
        Self(hazards().find(is_free).unwrap_or_else(|| {
            let fresh = leak(Hazard { taken: AtomicBool::new(true), ..Hazard::default() });
            HAZARDS.update(|first| {
                fresh.next.set(first);
                fresh
            });
            fresh
        }))
    }
}

impl Drop for OwnHazard {
    fn drop(&mut self) {
        self.0.calling.store(0, Release);
        self.0.taken.store(false, Release);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Barrier};

    use super::*;

    #[test]
    fn the_last_call_to_return_drops_it_even_from_inside_another() {
        let (state, steps) = (Arc::new(()), Barrier::new(2));
        let (outer, inner) = (Revocable::new(state.clone()), Revocable::new(state.clone()));
        std::thread::scope(|scope| {
            scope.spawn(|| outer.call(|_| inner.call(|_| [steps.wait(), steps.wait()])));
            steps.wait();
            outer.revoke();
            inner.revoke();
            let meanwhile = (outer.call(|_| ()), Arc::strong_count(&state));
            steps.wait();
            assert_eq!(meanwhile, (None, 3));
        });
        assert_eq!(Arc::strong_count(&state), 1);
    }

    #[test]
    fn it_is_dropped_once_and_never_under_a_racing_call() {
        struct Counted<'a>(&'a AtomicUsize);
        impl Drop for Counted<'_> {
            fn drop(&mut self) {
                self.0.fetch_add(1, SeqCst);
            }
        }
        for _ in 0..200 {
            let (drops, late_calls) = (AtomicUsize::new(0), AtomicUsize::new(0));
            let (closure, started) = (Revocable::new(Counted(&drops)), Barrier::new(3));
            let call = || {
                started.wait();
                while closure.call(|_| late_calls.fetch_add(drops.load(SeqCst), SeqCst)).is_some() {
                }
            };
            std::thread::scope(|scope| {
                scope.spawn(call);
                scope.spawn(call);
                started.wait();
                closure.revoke();
            });
            assert_eq!((drops.load(SeqCst), late_calls.load(SeqCst)), (1, 0));
        }
    }
}
