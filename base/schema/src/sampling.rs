//! The ways in which program counters are sampled, and what a sample can say of its wave.

use std::ffi::CStr;
use std::fmt;

use crate::function::c_text;

/// How waves are sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Method {
    /// The driver interrupts a wave. The address may be an instruction or two past the costly one.
    HostTrap,
    /// The hardware takes a snapshot of a wave: exact, and with the reason for a stall.
    Stochastic,
}

/// What the interval between samples counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Unit {
    /// Instructions issued.
    Instructions,
    /// Cycles of the shader clock.
    Cycles,
    /// Microseconds.
    Time,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::HostTrap => "host_trap",
            Self::Stochastic => "stochastic",
        })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Instructions => "instructions",
            Self::Cycles => "cycles",
            Self::Time => "time",
        })
    }
}

macro_rules! sdk_enum {
    ($(#[$doc:meta])* $name:ident $prefix:literal { $($(#[$about:meta])* $variant:ident = $value:literal $suffix:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$about])* $variant = $value,)*
        }

        impl $name {
            /// Every value, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The value that has this number in the C interface. `as u32` goes the other way.
            pub fn from_raw(raw: u32) -> Option<Self> {
                Self::ALL.get(raw as usize).copied()
            }

            /// The name in the C interface, which rocprofv3 also prints.
            pub fn sdk_name(self) -> &'static CStr {
                match self {
                    $(Self::$variant => const { c_text(concat!($prefix, $suffix, "\0")) },)*
                }
            }
        }
    };
}

sdk_enum! {
    /// The kind of instruction that a wave issued.
    InstructionType "ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_" {
        /// A value that the hardware does not define.
        Unknown = 0 "NONE",
        /// Vector arithmetic.
        Valu = 1 "VALU",
        /// Matrix arithmetic.
        Matrix = 2 "MATRIX",
        /// Scalar arithmetic or memory.
        Scalar = 3 "SCALAR",
        /// Buffer or image memory.
        Texture = 4 "TEX",
        /// Local data share.
        Lds = 5 "LDS",
        /// A direct read of the local data share.
        LdsDirect = 6 "LDS_DIRECT",
        /// Flat, global or scratch memory.
        Flat = 7 "FLAT",
        /// An export.
        Export = 8 "EXPORT",
        /// A message.
        Message = 9 "MESSAGE",
        /// A barrier.
        Barrier = 10 "BARRIER",
        /// A branch that fell through.
        BranchNotTaken = 11 "BRANCH_NOT_TAKEN",
        /// A branch that was taken.
        BranchTaken = 12 "BRANCH_TAKEN",
        /// A jump, call or return.
        Jump = 13 "JUMP",
        /// Any other instruction.
        Other = 14 "OTHER",
        /// Nothing was issued.
        NoInstruction = 15 "NO_INST",
        /// Two vector operations at once.
        DualValu = 16 "DUAL_VALU",
    }
}

sdk_enum! {
    /// Why a wave did not issue its instruction.
    StallReason "ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_" {
        /// A value that the hardware does not define.
        Unknown = 0 "NONE",
        /// The instruction had not been fetched yet.
        NoInstruction = 1 "NO_INSTRUCTION_AVAILABLE",
        /// It needed the result of earlier arithmetic.
        AluDependency = 2 "ALU_DEPENDENCY",
        /// It was waiting for memory, at an `s_waitcnt`.
        WaitCount = 3 "WAITCNT",
        /// It ran an instruction that needs no pipe, such as `s_nop`.
        InternalInstruction = 4 "INTERNAL_INSTRUCTION",
        /// It was waiting for the rest of its workgroup.
        Barrier = 5 "BARRIER_WAIT",
        /// Another wave was chosen.
        LostArbitration = 6 "ARBITER_NOT_WIN",
        /// It was chosen, but the pipe was busy.
        PipeStalled = 7 "ARBITER_WIN_EX_STALL",
        /// It was waiting for something else.
        OtherWait = 8 "OTHER_WAIT",
        /// It was asleep.
        Sleep = 9 "SLEEP_WAIT",
    }
}

impl fmt::Display for StallReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unknown => "unknown",
            Self::NoInstruction => "instruction fetch",
            Self::AluDependency => "ALU dependency",
            Self::WaitCount => "memory wait",
            Self::InternalInstruction => "internal instruction",
            Self::Barrier => "barrier",
            Self::LostArbitration => "not chosen",
            Self::PipeStalled => "pipe busy",
            Self::OtherWait => "other wait",
            Self::Sleep => "sleep",
        })
    }
}
