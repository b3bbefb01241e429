//! Locks that outlive a panic. None guards an invariant across a tool's code.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

/// Locks whether or not a holder panicked.
#[inline]
pub fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    #[cold]
    fn contended<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
        shielded(|| mutex.lock()).unwrap_or_else(PoisonError::into_inner)
    }
    match mutex.try_lock() {
        Ok(guard) => guard,
        Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
        Err(TryLockError::WouldBlock) => contended(mutex),
    }
}

/// Waiting changes `errno`.
fn shielded<T>(wait: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    let _shield = crate::shield::Shield::raise();
    wait()
}

/// Waits for a notification, or for no reason.
pub fn wait<'a, T>(signal: &Condvar, guard: MutexGuard<'a, T>) -> MutexGuard<'a, T> {
    shielded(|| signal.wait(guard)).unwrap_or_else(PoisonError::into_inner)
}

/// The same, for no longer than `limit`.
pub fn wait_for<'a, T>(
    signal: &Condvar,
    guard: MutexGuard<'a, T>,
    limit: Duration,
) -> MutexGuard<'a, T> {
    shielded(|| signal.wait_timeout(guard, limit)).unwrap_or_else(PoisonError::into_inner).0
}

/// Waits while `must_wait` holds, and tells whether the time ran out first.
pub fn wait_at_most<'a, T>(
    signal: &Condvar,
    guard: MutexGuard<'a, T>,
    limit: Duration,
    must_wait: impl FnMut(&mut T) -> bool,
) -> (MutexGuard<'a, T>, bool) {
    let waited = shielded(|| signal.wait_timeout_while(guard, limit, must_wait));
    let (guard, timeout) = waited.unwrap_or_else(PoisonError::into_inner);
    (guard, timeout.timed_out())
}
