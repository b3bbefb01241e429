//! State that a forked child must not share with its parent.

use std::sync::OnceLock;

use crate::system::forks;

/// A value for each process of a line of forks. A child never touches its parent's, whose locks may
/// be held for ever.
pub(crate) struct PerProcess<T>(OnceLock<Box<(u64, T, PerProcess<T>)>>);

impl<T: Default> PerProcess<T> {
    pub(crate) const fn new() -> Self {
        Self(OnceLock::new())
    }

    pub(crate) fn get(&self) -> &T {
        let mut link = self;
        loop {
            let (owner, value, next) =
                &**link.0.get_or_init(|| Box::new((forks(), T::default(), Self::new())));
            if *owner == forks() {
                return value;
            }
            link = next;
        }
    }
}
