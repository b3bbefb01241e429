//! PC sampling for AMD GPUs.
#![deny(unsafe_code)]

mod config;
mod issue;
pub mod parse;
mod profile;
mod record;
mod sample;

pub use config::{Configuration, Method, Unit};
pub use issue::{InstructionType, Issue, MemoryCounters, Pipes, StallReason};
pub use profile::{Counts, HotFunction, HotInstruction, HotLine, Profile, Report};
pub use record::RecordKind;
pub use sample::{DispatchIds, HardwareId, Pc, Sample};
