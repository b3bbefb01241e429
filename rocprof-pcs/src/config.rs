//! The ways in which a GPU can be sampled.

use std::fmt;
use std::ops::RangeInclusive;

use crate::{Method, Unit};

/// A method and a unit that a GPU offers, with the intervals that it accepts for them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Configuration {
    /// The method.
    pub method: Method,
    /// The unit of the intervals.
    pub unit: Unit,
    /// The shortest and the longest interval. While another process samples the GPU, both are its interval.
    pub intervals: RangeInclusive<u64>,
    /// Whether the interval must also be a power of two.
    pub power_of_two: bool,
}

impl Configuration {
    /// Whether `interval` may be used.
    pub fn accepts(&self, interval: u64) -> bool {
        interval != 0
            && self.intervals.contains(&interval)
            && (!self.power_of_two || interval.is_power_of_two())
    }
}

impl fmt::Display for Configuration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { method, unit, intervals, power_of_two } = self;
        write!(
            f,
            "method {method}, unit {unit}, interval {} to {}",
            intervals.start(),
            intervals.end()
        )?;
        if *unit == Unit::Time {
            f.write_str(" microseconds")?;
        }
        if *power_of_two {
            f.write_str(" (a power of two)")?;
        }
        Ok(())
    }
}

/// How to sample one GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    pub(crate) method: Method,
    pub(crate) unit: Unit,
    pub(crate) interval: u64,
    pub(crate) capacity: usize,
}

impl Sampling {
    /// Samples every `interval` units. [`configurations`](crate::configurations) says what a GPU accepts.
    pub fn new(method: Method, unit: Unit, interval: u64) -> Self {
        Self { method, unit, interval, capacity: 1 << 17 }
    }

    /// The method.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Sets how many samples the GPU can hold until they are next collected, which is every 10 ms.
    /// More than that are lost, and counted.
    ///
    /// The default is 131,072, and the value is kept between 16 and 4,194,304. Each takes 128 bytes
    /// on the GPU and 256 on the host. Before ROCm 7.0 it is 32,768 at most.
    #[must_use]
    pub fn capacity(self, samples: usize) -> Self {
        Self { capacity: samples.clamp(1 << 4, 1 << 22), ..self }
    }
}

impl fmt::Display for Sampling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "method {}, unit {}, interval {}", self.method, self.unit, self.interval)
    }
}
