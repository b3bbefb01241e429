//! Values that are kept for ever, but only once each.

use std::collections::HashSet;
use std::ffi::CStr;
use std::hash::Hash;
use std::sync::Mutex;

use crate::fork::PerProcess;
use crate::lock;

/// The values of one type that have been kept.
pub struct Interner<T: ?Sized + 'static>(PerProcess<Mutex<HashSet<&'static T>>>);

impl<T: ?Sized + Eq + Hash> Interner<T> {
    /// It has kept nothing yet.
    #[allow(clippy::new_without_default, reason = "it is for statics")]
    pub const fn new() -> Self {
        Self(PerProcess::new())
    }

    /// A copy of `value` that lives for ever.
    pub fn keep<'a>(&self, value: &'a T) -> &'static T
    where
        Box<T>: From<&'a T>,
    {
        let mut kept = lock(self.0.get());
        kept.get(value).copied().unwrap_or_else(|| {
            let copy = &**crate::leak(Box::<T>::from(value));
            kept.insert(copy);
            copy
        })
    }
}

impl<T: Copy + Eq + Hash> Interner<[T]> {
    /// The same for a value that has a size.
    pub fn keep_copy(&self, value: T) -> &'static T {
        &self.keep(&[value])[0]
    }
}

/// C tools keep the pointers to names that they are shown.
pub fn keep_text(text: &CStr) -> &'static CStr {
    static TEXTS: Interner<CStr> = Interner::new();
    TEXTS.keep(text)
}
