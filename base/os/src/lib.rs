//! What the `rocprof-*` crates need of the process that they live in, once each: locks, forks, threads,
//! the clock, the loader, the search for ROCm, warnings and the guard against panics.
//!
//! It is for those crates, and may change in any release. Its first modules build anywhere.

mod guard;
mod lock;
pub mod rocm;
mod warning;

pub use guard::{catch, catch_then};
pub use lock::{lock, wait, wait_at_most, wait_for};
pub use warning::{set_warning_hook, tool_callback, warn};

#[cfg(target_os = "linux")]
pub mod cell;
#[cfg(target_os = "linux")]
pub mod clock;
#[cfg(target_os = "linux")]
pub mod fork;
#[cfg(target_os = "linux")]
pub mod image;
#[cfg(target_os = "linux")]
pub mod intern;
#[cfg(target_os = "linux")]
pub mod kfd;
#[cfg(target_os = "linux")]
pub mod library;
#[cfg(target_os = "linux")]
pub mod local;
#[cfg(target_os = "linux")]
pub mod process;
#[cfg(target_os = "linux")]
pub mod revocable;
#[cfg(target_os = "linux")]
pub mod worker;

/// Keeps a value for the life of the process.
pub fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
