//! Reading the counters of all of a context's GPUs.

use rocprof_core::ContextHandle;
use rocprof_core::internal::service::services_of;

use super::DeviceCounting;
use crate::{Error, Result, Value};

mod sealed {
    pub trait Sealed {}
    impl Sealed for rocprof_core::ContextHandle {}
}

/// Reads the counters of a context that [counts devices](crate::Count::count_device).
///
/// Counts are totals since the context was last started. `tag` comes back in each value.
pub trait Sample: sealed::Sealed {
    /// Reads all its GPUs at once, and returns their values. They also go to its buffer, if it has one.
    fn sample_counters(&self, tag: u64) -> Result<Vec<Value>>;

    /// Has all its GPUs read, without waiting for them. The values go to its buffer.
    fn request_counter_sample(&self, tag: u64) -> Result<()>;
}

fn devices(context: ContextHandle) -> Result<Vec<&'static DeviceCounting>> {
    let devices: Vec<_> = services_of(context).collect();
    if devices.is_empty() { Err(Error::NoDeviceCounting) } else { Ok(devices) }
}

impl Sample for ContextHandle {
    fn sample_counters(&self, tag: u64) -> Result<Vec<Value>> {
        let devices = devices(*self)?;
        let mut reading = Vec::new();
        for device in &devices {
            let mut state = device.state();
            if device.begin_read(&mut state)? {
                reading.push((device, state));
            }
        }
        let mut values = Vec::new();
        for (device, mut state) in reading {
            let first = values.len();
            device.finish_read(&mut state, tag, &mut values)?;
            if device.buffer.is_some() {
                state.unwritten.extend_from_slice(&values[first..]);
            }
        }
        devices.iter().try_for_each(|device| device.deliver())?;
        Ok(values)
    }

    fn request_counter_sample(&self, tag: u64) -> Result<()> {
        devices(*self)?.into_iter().try_for_each(|device| device.request(tag))
    }
}
