//! What a stream says. Times are shader clock cycles from the start of the stream.

use super::{Notice, Wave};
use crate::Pc;

/// One finding of [`decode`](crate::decode).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A wave started or ended, anywhere on the shader engine.
    Occupancy(Occupancy),
    /// A wave of the traced unit is over, or the stream is.
    Wave(Wave),
    /// Performance counters were read (gfx9).
    Counters(CounterSample),
    /// The GPU's constant-rate clock was read.
    Clock(ClockReading),
    /// Something was lost or not understood. Notices come last.
    Notice(Notice),
}

/// Where on a shader engine a wave runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct WaveSlot {
    /// The shader array.
    pub array: u8,
    /// The compute unit (gfx9) or workgroup processor within the array.
    pub cu: u8,
    /// The SIMD within that.
    pub simd: u8,
    /// The slot within the SIMD.
    pub slot: u8,
}

impl WaveSlot {
    /// Array and unit in one number, as AMD's tools give them: the array is the top bit.
    pub const fn unit(self) -> u8 {
        self.array << 7 | self.cu
    }
}

/// A slot was filled or freed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occupancy {
    /// When.
    pub time: u64,
    /// Where.
    pub slot: WaveSlot,
    /// Which of the two.
    pub change: Change,
    /// The wave's first instruction, if the stream has it.
    pub entry: Option<Pc>,
}

/// What happened to a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// A wave started.
    Started,
    /// A wave ended.
    Ended,
    /// A wave is about to end whose start is not in the stream. The time is that at which the
    /// slot was last known to be free, or 0, so this event is out of order.
    AlreadyRunning,
}

/// Four counters of one compute unit, counted since the sample before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CounterSample {
    /// When they were read.
    pub time: u64,
    /// The compute unit.
    pub cu: u8,
    /// Bank `n` holds counters `4n` to `4n + 3`, in the order in which they were configured.
    pub bank: u8,
    /// The counts.
    pub values: [u16; 4],
}

/// One moment on two clocks, by which engines are aligned and cycles turned into seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClockReading {
    /// The shader clock.
    pub time: u64,
    /// The constant-rate clock.
    pub ticks: u64,
    /// Its rate, if the stream has stated it.
    pub ticks_per_second: Option<u64>,
}
