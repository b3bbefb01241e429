//! References to what lives for ever, which can be replaced without a lock.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};

/// One such reference, or none.
pub struct StaticCell<T: 'static>(AtomicPtr<T>, PhantomData<&'static T>);

impl<T> StaticCell<T> {
    /// One with none.
    pub const fn empty() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()), PhantomData)
    }

    /// What it holds now.
    #[inline(always)]
    pub fn get(&self) -> Option<&'static T> {
        // SAFETY: only static references are stored.
        unsafe { self.0.load(Acquire).as_ref() }
    }

    /// Replaces what it holds.
    pub fn set(&self, value: Option<&'static T>) {
        self.0.store(value.map_or(ptr::null_mut(), pointer), Release);
    }

    /// Replaces it by what `next` makes of it, which is asked again if another thread came first.
    pub fn update(&self, next: impl Fn(Option<&'static T>) -> &'static T) {
        // SAFETY: as in `get`.
        let next = |seen: *mut T| Some(pointer(next(unsafe { seen.as_ref() })));
        let _ = self.0.fetch_update(AcqRel, Acquire, next);
    }
}

impl<T> Default for StaticCell<T> {
    fn default() -> Self {
        Self::empty()
    }
}

/// One that is never empty.
pub struct FilledCell<T: 'static>(StaticCell<T>);

impl<T> FilledCell<T> {
    /// One that holds `value`.
    pub fn new(value: &'static T) -> Self {
        Self(StaticCell(AtomicPtr::new(pointer(value)), PhantomData))
    }

    /// What it holds now.
    #[inline(always)]
    pub fn get(&self) -> &'static T {
        // SAFETY: nothing empties it.
        unsafe { self.0.get().unwrap_unchecked() }
    }

    /// Replaces what it holds.
    pub fn set(&self, value: &'static T) {
        self.0.set(Some(value));
    }
}

fn pointer<T>(value: &'static T) -> *mut T {
    ptr::from_ref(value).cast_mut()
}
