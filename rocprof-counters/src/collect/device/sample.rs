//! Reading the counters of all of a context's GPUs.

use rocprof_core::ContextHandle;
use rocprof_core::internal::service::services_of;

use super::DeviceCounting;
use super::session::Span;
use crate::{Error, Result, Value};

mod sealed {
    pub trait Sealed {}
    impl Sealed for rocprof_core::ContextHandle {}
}

/// What a context's GPUs counted between two times, in nanoseconds of `CLOCK_BOOTTIME`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeviceSample {
    /// When the span began on the first GPU.
    pub start: u64,
    /// When the last GPU had been read.
    pub end: u64,
    /// Each GPU's values in turn.
    pub values: Vec<Value>,
}

/// Reads the counters of a context that [counts devices](crate::Count::count_device).
///
/// Counts are totals since the context was last started, except those of `sample_changes`. `tag` comes
/// back in each value.
pub trait Sample: sealed::Sealed {
    /// Reads all its GPUs at once, and returns their values. They also go to its buffer, if it has one.
    fn sample_counters(&self, tag: u64) -> Result<Vec<Value>>;

    /// The same, with the times between which they were counted.
    fn sample_totals(&self, tag: u64) -> Result<DeviceSample>;

    /// What was counted since the last call of this, or else since the start. Formulas are applied to the
    /// differences of their events, so a ratio is that of the span. Nothing goes to the buffer.
    fn sample_changes(&self, tag: u64) -> Result<DeviceSample>;

    /// Has all its GPUs read, without waiting for them. The values go to its buffer.
    fn request_counter_sample(&self, tag: u64) -> Result<()>;
}

fn devices(context: ContextHandle) -> Result<Vec<&'static DeviceCounting>> {
    let devices: Vec<_> = services_of(context).collect();
    if devices.is_empty() { Err(Error::NoDeviceCounting) } else { Ok(devices) }
}

fn sample(context: ContextHandle, span: Span, tag: u64) -> Result<DeviceSample> {
    let devices = devices(context)?;
    let mut reading = Vec::new();
    for device in &devices {
        let mut state = device.state();
        if device.begin_read(&mut state)? {
            reading.push((device, state));
        }
    }
    let (mut start, mut values) = (u64::MAX, Vec::new());
    for (device, mut state) in reading {
        let first = values.len();
        start = start.min(device.finish_read(&mut state, span, tag, &mut values)?);
        if device.buffer.is_some() && span == Span::Total {
            state.unwritten.extend_from_slice(&values[first..]);
        }
    }
    let end = rocprof_core::timestamp();
    devices.iter().for_each(|device| device.deliver());
    Ok(DeviceSample { start: start.min(end), end, values })
}

impl Sample for ContextHandle {
    fn sample_counters(&self, tag: u64) -> Result<Vec<Value>> {
        Ok(self.sample_totals(tag)?.values)
    }

    fn sample_totals(&self, tag: u64) -> Result<DeviceSample> {
        sample(*self, Span::Total, tag)
    }

    fn sample_changes(&self, tag: u64) -> Result<DeviceSample> {
        sample(*self, Span::Change, tag)
    }

    fn request_counter_sample(&self, tag: u64) -> Result<()> {
        devices(*self)?.into_iter().try_for_each(|device| device.request(tag))
    }
}
