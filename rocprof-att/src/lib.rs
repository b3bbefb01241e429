//! Thread trace (SQTT) for AMD GPUs.
//!
//! Each shader engine of a GPU can write a stream of tokens that says when every wave started and
//! ended and, for one compute unit, when each instruction issued. This crate decodes such streams
//! from gfx9, gfx11 and gfx12 in safe Rust, with no GPU and no ROCm.
//!
//! - [`Totals`] sums hits, latency, stall and idle time for each instruction.
//! - [`decode`] hands over every [`Event`]: whole waves, occupancy, counters and notices.
//! - Both follow waves through the kernel's [`Code`], usually a set of [`CodeObjects`].
//! - [`collect`] records the streams in a running program. It needs Linux, and is a default feature.
//!
//! ```no_run
//! use rocprof_att::{CodeObject, CodeObjects, Totals};
//!
//! let mut code = CodeObjects::new();
//! code.insert(2, CodeObject::parse(std::fs::read("run_gfx942_code_object_id_2.out")?)?);
//! let stream = std::fs::read("run_17_shader_engine_0_1.att")?;
//! for (pc, cost) in Totals::of(&stream, &code)?.instructions() {
//!     println!("{pc}: {} hits, {} cycles", cost.hits, cost.latency);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod code;
#[cfg(feature = "collect")]
pub mod collect;
mod decode;

pub use code::{
    Architecture, Class, Code, CodeObject, CodeObjectError, CodeObjects, Instruction, Pc,
};
pub use decode::{
    Category, Change, ClockReading, Cost, CounterSample, DecodeError, Event, Executed, Notice,
    Occupancy, Problem, State, Totals, Wave, WaveSlot, decode,
};
