//! The hardware registers in a raw sample, for each generation of GPU.

use crate::sample::Bits;
use crate::{HardwareId as Id, InstructionType as Type, Issue, Pipes, StallReason as Reason};

pub(super) trait Generation {
    /// `position` is the word that holds the die and the wave's place in its workgroup.
    fn hardware_id(register: u64, position: u64) -> Id;

    /// Reads the three snapshot registers; `None` if they say that the sample is not valid.
    fn issue(snapshots: [u64; 3]) -> Option<Issue>;

    /// By how many bytes a stochastic sample's address is past its instruction.
    fn overshoot(_second_snapshot: u32) -> u64 {
        0
    }
}

#[inline(always)]
const fn bits(register: u64, first: u32, width: u32) -> u64 {
    Bits::new(first, width).get(register)
}

/// The set of pipes for every value of an arbiter's byte, given the pipe of each bit.
const fn pipe_table(order: [Pipes; 8]) -> [u16; 256] {
    let mut table = [0; 256];
    let mut byte: usize = 1;
    while byte < table.len() {
        table[byte] = table[byte & (byte - 1)] | order[byte.trailing_zeros() as usize].bits();
        byte += 1;
    }
    table
}

/// How one generation numbers instruction types, stall reasons and pipes.
struct Numbering {
    types: [Type; 16],
    reasons: [Reason; 8],
    pipes: [u16; 256],
}

impl Numbering {
    /// Every generation has the issued bit in the same place of the first snapshot register.
    #[inline(always)]
    fn outcome(&self, first_snapshot: u64, instruction_type: u64) -> u8 {
        let issued = Issue::ISSUED.place(bits(first_snapshot, 1, 1));
        (issued | Issue::TYPE.place(self.types[instruction_type as usize] as u64)) as u8
    }

    /// The arbiter's state is a byte of issuing pipes, then a byte of stalled ones.
    #[inline(always)]
    fn snapshot(&self, reason: u64, arbiter: u64) -> u32 {
        let pipes = |first| self.pipes[bits(arbiter, first, 8) as usize].into();
        let reason = Issue::REASON.place(self.reasons[reason as usize] as u64);
        (reason | Issue::ISSUING.place(pipes(0)) | Issue::STALLED.place(pipes(8))) as u32
    }
}

/// MI200 and MI300.
pub(super) struct Gfx9;

#[rustfmt::skip]
static GFX9: Numbering = Numbering {
    types: [
        Type::Valu, Type::Matrix, Type::Scalar, Type::Texture, Type::Lds, Type::Flat, Type::Export, Type::Message,
        Type::Barrier, Type::BranchNotTaken, Type::BranchTaken, Type::Jump, Type::Other, Type::NoInstruction,
        Type::Unknown, Type::Unknown,
    ],
    reasons: [
        Reason::NoInstruction, Reason::AluDependency, Reason::WaitCount, Reason::InternalInstruction,
        Reason::Barrier, Reason::LostArbitration, Reason::PipeStalled, Reason::OtherWait,
    ],
    pipes: pipe_table([
        Pipes::MISC, Pipes::EXPORT, Pipes::FLAT, Pipes::LDS, Pipes::VMEM_TEX, Pipes::SCALAR, Pipes::MATRIX, Pipes::VALU,
    ]),
};

impl Generation for Gfx9 {
    #[inline(always)]
    fn hardware_id(register: u64, position: u64) -> Id {
        Id(Id::CHIPLET.place(position >> 8)
            | Id::WAVE_SLOT.place(bits(register, 0, 4))
            | Id::SIMD.place(bits(register, 4, 2))
            | Id::PIPE.place(bits(register, 6, 2))
            | Id::COMPUTE_UNIT.place(bits(register, 8, 4))
            | Id::SHADER_ARRAY.place(bits(register, 12, 1))
            | Id::SHADER_ENGINE.place(bits(register, 13, 3))
            | Id::WORKGROUP_SLOT.place(bits(register, 16, 4))
            | Id::VM.place(bits(register, 20, 4))
            | Id::QUEUE.place(bits(register, 24, 3))
            | Id::MICROENGINE.place(bits(register, 30, 2)))
    }

    #[inline(always)]
    fn issue([first, second, _]: [u64; 3]) -> Option<Issue> {
        let (valid, error) = (bits(first, 0, 1) == 1, bits(first, 26, 1) == 1);
        (valid && !error).then(|| Issue {
            outcome: GFX9.outcome(first, bits(first, 3, 4)),
            has_memory_counters: false,
            wave_count: bits(second, 0, 6) as u32,
            snapshot: GFX9.snapshot(bits(first, 7, 3), bits(first, 10, 16))
                | Issue::DUAL_VALU.place(bits(first, 2, 1)) as u32,
            memory_counters: 0,
        })
    }
}

/// MI350, which can be caught in the second half of a fused pair of instructions.
pub(super) struct Gfx950;

impl Generation for Gfx950 {
    #[inline(always)]
    fn hardware_id(register: u64, position: u64) -> Id {
        Gfx9::hardware_id(register, position)
    }

    #[inline(always)]
    fn issue(snapshots: [u64; 3]) -> Option<Issue> {
        Gfx9::issue(snapshots)
    }

    #[inline(always)]
    fn overshoot(second_snapshot: u32) -> u64 {
        8 * bits(second_snapshot.into(), 31, 1)
    }
}

/// RDNA 4.
pub(super) struct Gfx12;

#[rustfmt::skip]
static GFX12: Numbering = Numbering {
    types: [
        Type::Valu, Type::Scalar, Type::Texture, Type::Lds, Type::LdsDirect, Type::Export, Type::Message,
        Type::Barrier, Type::BranchNotTaken, Type::BranchTaken, Type::Jump, Type::Other, Type::NoInstruction,
        Type::DualValu, Type::Flat, Type::Matrix,
    ],
    reasons: [
        Reason::NoInstruction, Reason::AluDependency, Reason::WaitCount, Reason::LostArbitration,
        Reason::Sleep, Reason::Barrier, Reason::OtherWait, Reason::InternalInstruction,
    ],
    pipes: pipe_table([
        Pipes::BRANCH_MESSAGE, Pipes::EXPORT, Pipes::LDS_DIRECT, Pipes::LDS, Pipes::VMEM_TEX, Pipes::SCALAR,
        Pipes::VALU, Pipes::empty(),
    ]),
};

impl Generation for Gfx12 {
    #[inline(always)]
    fn hardware_id(register: u64, _position: u64) -> Id {
        Id(Id::WAVE_SLOT.place(bits(register, 0, 5))
            | Id::QUEUE.place(bits(register, 5, 4))
            | Id::COMPUTE_UNIT.place(bits(register, 10, 4))
            | Id::SIMD.place(bits(register, 14, 2))
            | Id::SHADER_ARRAY.place(bits(register, 16, 1))
            | Id::MICROENGINE.place(bits(register, 17, 1))
            | Id::SHADER_ENGINE.place(bits(register, 18, 2))
            | Id::PIPE.place(bits(register, 20, 2))
            | Id::WORKGROUP_SLOT.place(bits(register, 23, 5))
            | Id::VM.place(bits(register, 28, 4)))
    }

    #[inline(always)]
    fn issue([first, second, third]: [u64; 3]) -> Option<Issue> {
        (bits(first, 0, 1) == 1).then(|| Issue {
            outcome: GFX12.outcome(first, bits(first, 2, 4)),
            has_memory_counters: true,
            wave_count: bits(second, 0, 6) as u32,
            snapshot: GFX12.snapshot(bits(first, 6, 3), bits(second, 6, 16)),
            memory_counters: third as u32,
        })
    }
}
