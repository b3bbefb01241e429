//! What the `rocprof-*` crates need of the process that they live in, once each: locks, forks, threads,
//! the clock, the loader, the search for ROCm, warnings and the guard against panics.
//!
//! It is for those crates, and may change in any release. Its first modules build anywhere.

mod guard;
mod lock;
#[doc(hidden)]
pub mod rocm;
mod warning;

use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;

#[doc(hidden)]
pub use guard::{catch, catch_then};
#[doc(hidden)]
pub use lock::{lock, wait, wait_at_most, wait_for};
pub use warning::set_warning_hook;
#[doc(hidden)]
pub use warning::{tool_callback, warn};

#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod cell;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod clock;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod descriptor;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod embedded;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod fork;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod heap;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod image;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod intern;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod kfd;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod last;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod library;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod local;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod process;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod revocable;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod shield;
#[cfg(target_os = "linux")]
#[doc(hidden)]
pub mod worker;

/// Keeps a value for the life of the process. It stays on a list, so that the program's leak checker
/// does not take it for lost.
#[doc(hidden)]
pub fn leak<T>(value: T) -> &'static T {
    #[used]
    static LATEST: AtomicPtr<()> = AtomicPtr::new(std::ptr::null_mut());
    let kept: &(AtomicPtr<()>, T) = Box::leak(Box::new((AtomicPtr::default(), value)));
    kept.0.store(LATEST.swap(std::ptr::from_ref(kept).cast_mut().cast(), Relaxed), Relaxed);
    &kept.1
}
