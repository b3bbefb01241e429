//! Counting on a GPU of this machine.

mod aql;
mod builder;
mod device;
mod dispatch;
mod driver;
mod limiter;
mod problems;
mod record;
mod set;

pub use builder::{Count, CountIntoBuffer};
pub use device::{DeviceSample, Sample};
pub use problems::{Problem, diagnose};
pub use record::{CountedDispatch, Value};
pub use set::CounterSet;

/// Internal to the `rocprof-*` crates, and free to change in any release.
#[doc(hidden)]
pub mod internal {
    pub use super::device::DeviceCounting;
    pub use super::dispatch::DispatchCounting;
    pub use super::record::InstanceId;
}

/// A context may ask for counters after the program has made its queues.
#[used]
#[allow(unsafe_code, reason = "it only sets a flag")]
#[unsafe(link_section = ".init_array")]
static AT_LOAD: extern "C" fn() = rocprof_core::internal::service::expect_added_packets;
