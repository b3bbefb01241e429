//! What the decoder needs to know of the traced program.
#![forbid(unsafe_code)]

mod class;
mod encoding;
mod objects;

use std::collections::BTreeMap;
use std::fmt;

pub use class::Class;
pub use objects::{CodeObject, CodeObjectError, CodeObjects};

/// A family of GPUs that share a trace format and an instruction encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Architecture {
    /// CDNA: MI200, MI300 and MI350.
    Gfx9,
    /// RDNA 3.
    Gfx11,
    /// RDNA 4.
    Gfx12,
}

impl Architecture {
    /// The number in its name: 9, 11 or 12.
    pub const fn major(self) -> u32 {
        match self {
            Self::Gfx9 => 9,
            Self::Gfx11 => 11,
            Self::Gfx12 => 12,
        }
    }
}

impl fmt::Display for Architecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "gfx{}", self.major())
    }
}

/// The place of an instruction, which stays the same wherever its code object is loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pc {
    /// The id of the code object, or 0 if the address lies in no known one.
    pub code_object: u64,
    /// The ELF virtual address, or the run-time address if it lies in no known code object.
    pub address: u64,
}

impl Pc {
    /// The place at `address` in the code object with this id.
    pub const fn new(code_object: u64, address: u64) -> Self {
        Self { code_object, address }
    }
}

impl fmt::Display for Pc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.code_object {
            0 => write!(f, "{:#x}", self.address),
            id => write!(f, "{:#x} in code object {id}", self.address),
        }
    }
}

/// One machine instruction, reduced to what following a wave takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    /// Its length in bytes.
    pub size: u8,
    /// What it does.
    pub class: Class,
    /// The ELF virtual address that a branch or direct call leads to.
    pub target: Option<u64>,
}

impl Instruction {
    /// Describes an instruction, for implementors of [`Code`].
    pub const fn new(size: u8, class: Class, target: Option<u64>) -> Self {
        Self { size, class, target }
    }
}

/// The traced program. The decoder asks for each known instruction at most once in a stream.
pub trait Code {
    /// The instruction that starts at `pc`, if it is known.
    fn instruction(&self, pc: Pc) -> Option<Instruction>;

    /// Where a run-time address lies. Asked only when the stream's own load markers do not say.
    fn locate(&self, _address: u64) -> Option<Pc> {
        None
    }
}

/// A listing, for code that is known only from a disassembler's output.
impl Code for BTreeMap<Pc, Instruction> {
    fn instruction(&self, pc: Pc) -> Option<Instruction> {
        self.get(&pc).copied()
    }
}
