//! What stochastic sampling adds: whether a wave issued its instruction, and why not.

use std::ffi::CStr;
use std::fmt;

use crate::sample::Bits;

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
                    $(Self::$variant => const { terminated(concat!($prefix, $suffix, "\0")) },)*
                }
            }
        }
    };
}

const fn terminated(text: &str) -> &CStr {
    match CStr::from_bytes_with_nul(text.as_bytes()) {
        Ok(text) => text,
        Err(_) => c"",
    }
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

bitflags::bitflags! {
    /// Execution pipes of a SIMD.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Pipes: u16 {
        /// Vector arithmetic.
        const VALU = 1;
        /// Matrix arithmetic (gfx9).
        const MATRIX = 1 << 1;
        /// Local data share.
        const LDS = 1 << 2;
        /// Direct reads of the local data share (gfx12).
        const LDS_DIRECT = 1 << 3;
        /// Scalar arithmetic and memory.
        const SCALAR = 1 << 4;
        /// Vector memory and textures.
        const VMEM_TEX = 1 << 5;
        /// Flat memory (gfx9).
        const FLAT = 1 << 6;
        /// Exports.
        const EXPORT = 1 << 7;
        /// Everything else (gfx9).
        const MISC = 1 << 8;
        /// Branches and messages (gfx12).
        const BRANCH_MESSAGE = 1 << 9;
    }
}

/// The state of a wave and of its SIMD's arbiter in the sampled cycle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Issue {
    // Each field holds what the C record does.
    pub(crate) outcome: u8,
    pub(crate) wave_count: u32,
    pub(crate) snapshot: u32,
    pub(crate) memory_counters: Option<u32>,
}

impl Issue {
    // In `outcome`.
    pub(crate) const ISSUED: Bits = Bits::new(0, 1);
    pub(crate) const TYPE: Bits = Bits::new(1, 5);
    // In `snapshot`.
    pub(crate) const REASON: Bits = Bits::new(0, 4);
    pub(crate) const ISSUING: Bits = Bits::new(5, 10);
    pub(crate) const STALLED: Bits = Bits::new(16, 10);
    pub(crate) const DUAL_VALU: Bits = Bits::new(27, 1);

    /// Whether the wave issued its instruction.
    pub fn issued(&self) -> bool {
        Self::ISSUED.get(self.outcome.into()) != 0
    }

    /// The kind of instruction. It has a meaning only if the wave [`issued`](Self::issued).
    pub fn instruction_type(&self) -> InstructionType {
        InstructionType::from_raw(Self::TYPE.get(self.outcome.into()) as u32)
            .unwrap_or(InstructionType::Unknown)
    }

    /// Why the wave stalled. It has a meaning only if the wave has not [`issued`](Self::issued).
    pub fn stall_reason(&self) -> StallReason {
        StallReason::from_raw(Self::REASON.get(self.snapshot.into()) as u32)
            .unwrap_or(StallReason::Unknown)
    }

    /// The number of waves that were active on the compute unit.
    pub fn wave_count(&self) -> u32 {
        self.wave_count
    }

    /// The pipes to which the arbiter issued, from any wave.
    pub fn issuing_pipes(&self) -> Pipes {
        Pipes::from_bits_truncate(Self::ISSUING.get(self.snapshot.into()) as u16)
    }

    /// The pipes that could not take what the arbiter issued.
    pub fn stalled_pipes(&self) -> Pipes {
        Pipes::from_bits_truncate(Self::STALLED.get(self.snapshot.into()) as u16)
    }

    /// Whether two vector instructions were issued at once (gfx9).
    pub fn dual_valu(&self) -> bool {
        Self::DUAL_VALU.get(self.snapshot.into()) != 0
    }

    /// The wave's unfinished memory operations (gfx12).
    pub fn memory_counters(&self) -> Option<MemoryCounters> {
        let counters = self.memory_counters?;
        let count = |first, width| Bits::new(first, width).get(counters.into()) as u8;
        Some(MemoryCounters {
            loads: count(0, 6),
            stores: count(6, 6),
            bvh: count(12, 3),
            samples: count(15, 6),
            lds: count(21, 6),
            scalar: count(27, 5),
        })
    }
}

impl fmt::Debug for Issue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Issue")
            .field("issued", &self.issued())
            .field("instruction_type", &self.instruction_type())
            .field("stall_reason", &self.stall_reason())
            .field("wave_count", &self.wave_count)
            .field("issuing_pipes", &self.issuing_pipes())
            .field("stalled_pipes", &self.stalled_pipes())
            .field("dual_valu", &self.dual_valu())
            .field("memory_counters", &self.memory_counters())
            .finish()
    }
}

/// How many memory operations of each kind a wave had issued and not finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryCounters {
    /// Vector loads.
    pub loads: u8,
    /// Vector stores.
    pub stores: u8,
    /// Ray-tracing queries.
    pub bvh: u8,
    /// Texture samples.
    pub samples: u8,
    /// Operations on the local data share.
    pub lds: u8,
    /// Scalar loads and messages.
    pub scalar: u8,
}
