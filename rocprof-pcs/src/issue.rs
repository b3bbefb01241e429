//! What stochastic sampling adds: whether a wave issued its instruction, and why not.

use std::fmt;

use crate::bits::Bits;
use crate::{InstructionType, StallReason};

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
