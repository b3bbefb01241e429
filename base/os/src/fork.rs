//! State that a forked child must not share with its parent.
//!
//! The child has none of our threads, and any lock may be held for ever. So it abandons such state,
//! without dropping it, and starts afresh at first use.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ptr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, SeqCst};
use std::sync::atomic::{AtomicPtr, AtomicU64};

/// The kernel zeroes it in a child, which also tells of forks that run no handlers, such as `_Fork`.
#[repr(align(4096))]
struct WipedPage(AtomicU64);

static CURRENT: WipedPage = WipedPage(AtomicU64::new(0));
/// The same, but a child keeps its parent's.
static LATEST: AtomicU64 = AtomicU64::new(0);

/// The generation of a process that is no fork.
pub const FIRST: u64 = 1;

/// A number that is higher in a forked child than in its parent.
#[inline]
pub fn generation() -> u64 {
    match CURRENT.0.load(Relaxed) {
        0 => begin_generation(),
        known => known,
    }
}

/// Whether `known` came from [`generation`] in this very process.
#[inline(always)]
pub fn is_current(known: u64) -> bool {
    CURRENT.0.load(Relaxed) == known
}

#[cold]
fn begin_generation() -> u64 {
    let parent = LATEST.load(SeqCst);
    if CURRENT.0.compare_exchange(0, parent + 1, SeqCst, SeqCst).is_ok() && parent == 0 {
        extern "C" fn wipe() {
            CURRENT.0.store(0, SeqCst);
        }
        let _shield = crate::shield::Shield::raise();
        // Kernels before 4.14 wipe nothing.
        on_child(wipe);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the page holds nothing else.
        unsafe {
            let page = ptr::from_ref(&CURRENT).cast_mut().cast();
            libc::madvise(page, size_of::<WipedPage>(), libc::MADV_WIPEONFORK)
        };
    }
    let current = CURRENT.0.load(SeqCst);
    LATEST.fetch_max(current, SeqCst);
    current
}

/// Has `hook` called in each child of `fork`, where it may neither lock nor allocate.
pub fn on_child(hook: extern "C" fn()) {
    generation();
    // SAFETY: the handler is a plain function, which lives as long as this code does.
    unsafe { libc::pthread_atfork(None, None, Some(hook)) };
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
            Some((made_in, value)) if is_current(*made_in) => value,
            _ => self.replace(seen),
        }
    }

    #[cold]
    fn replace(&self, stale: *mut (u64, T)) -> &'static T {
        let fresh = ptr::from_ref(crate::leak((generation(), T::default()))).cast_mut();
        // Another thread may come first.
        let _ = self.0.compare_exchange(stale, fresh, AcqRel, Acquire);
        self.get()
    }
}
