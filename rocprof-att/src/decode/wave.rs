//! The life of one traced wave.

use super::WaveSlot;
use crate::Pc;

/// A wave of the traced unit, with everything it executed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wave {
    /// Where it ran.
    pub slot: WaveSlot,
    /// Its first instruction, if the stream has it.
    pub entry: Option<Pc>,
    /// When it started, or was first seen.
    pub begin: u64,
    /// When it ended, or was last seen.
    pub end: u64,
    /// Whether the stream has both its start and its end.
    pub complete: bool,
    /// How often it was saved to memory or restored.
    pub context_switches: u32,
    /// What it executed, in order.
    pub instructions: Vec<Executed>,
}

/// One execution of an instruction by a wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Executed {
    /// Which instruction, unless the code is missing or does not fit the trace.
    pub pc: Option<Pc>,
    /// What the hardware reported.
    pub category: Category,
    /// When the wave first tried to execute it.
    pub time: u64,
    /// The cycles from then until it issued, or until a wait was over.
    pub stall: u32,
    /// The stall, and then the cycles of issue (gfx9) or execution (gfx11, gfx12).
    pub duration: u32,
    /// The cycles between the end of all earlier instructions and `time`.
    pub idle: u32,
}

/// What the hardware reported of an instruction. The numbers are those of AMD's tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Category {
    /// It issued, but the token that says more is missing.
    Unknown = 0,
    /// A scalar memory access.
    ScalarMemory = 1,
    /// Scalar arithmetic, a call or a return.
    ScalarAlu = 2,
    /// A vector memory access.
    VectorMemory = 3,
    /// A vector memory access by flat address.
    Flat = 4,
    /// An access to the local data share.
    Lds = 5,
    /// Vector arithmetic.
    VectorAlu = 6,
    /// A branch that was taken.
    BranchTaken = 7,
    /// A branch that was not taken.
    BranchNotTaken = 8,
    /// Handled without being issued: a wait or a no-op, for example.
    Immediate = 9,
    /// Not an instruction, but time spent in the trap handler or switched out.
    Trap = 10,
    /// A message, or the end of the program.
    Message = 11,
    /// A ray-tracing operation.
    RayTracing = 12,
}

/// What a wave is doing. The numbers are those of AMD's tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// Launched but not yet at its first instruction, or switched out.
    Idle = 1,
    /// Issuing or fetching instructions.
    Executing = 2,
    /// Waiting for memory, a barrier or its own end.
    Waiting = 3,
    /// Ready, but the unit that it needs is busy.
    Stalled = 4,
}

impl Wave {
    /// Its states from `begin` to `end`, each with its length in cycles.
    pub fn states(&self) -> Vec<(State, u64)> {
        let mut states: Vec<(State, u64)> = Vec::new();
        let mut now = self.begin;
        let mut stay = |state, until: u64| {
            let cycles = until.min(self.end).saturating_sub(now);
            now += cycles;
            match states.last_mut() {
                Some((last, length)) if *last == state => *length += cycles,
                _ if cycles > 0 => states.push((state, cycles)),
                _ => {}
            }
        };
        let mut between = State::Idle;
        for executed in &self.instructions {
            stay(between, executed.time);
            between = State::Executing;
            let (state, cycles) = match executed.category {
                Category::Immediate | Category::Message => (State::Waiting, executed.duration),
                Category::Trap => (State::Idle, executed.duration),
                _ => (State::Stalled, executed.stall),
            };
            stay(state, executed.time + u64::from(cycles));
        }
        stay(between, self.end);
        states
    }
}
