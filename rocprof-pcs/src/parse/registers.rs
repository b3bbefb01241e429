//! The hardware registers in a raw sample, for each generation of GPU.

use crate::sample::Bits;
use crate::{HardwareId as Id, InstructionType as Type, Issue, Pipes, StallReason as Reason};

pub(super) trait Generation {
    /// `position` is the word that holds the die and the wave's place in its workgroup.
    fn hardware_id(register: u32, position: u32) -> Id;

    fn is_valid(first_snapshot: u64) -> bool;

    /// Reads the three snapshot registers.
    fn issue(snapshots: [u64; 3]) -> Issue;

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

/// What each value of each byte of the hardware id register adds to a record's id, given the place
/// of each field in the record and its first bit and width in the register.
const fn id_table(fields: [(Bits, u32, u32); 10]) -> [[u64; 256]; 4] {
    let mut table = [[0; 256]; 4];
    let mut step = 0;
    while step < 4 * 256 * fields.len() {
        let (byte, value, (place, first, width)) =
            (step % 4, step / 4 % 256, fields[step / (4 * 256)]);
        table[byte][value] |= place.place(bits((value as u64) << (8 * byte), first, width));
        step += 1;
    }
    table
}

/// How one generation numbers its units, instruction types, stall reasons and pipes.
struct Numbering {
    ids: [[u64; 256]; 4],
    types: [Type; 16],
    reasons: [Reason; 8],
    pipes: [u16; 256],
}

impl Numbering {
    #[inline(always)]
    fn hardware_id(&self, register: u32) -> u64 {
        self.ids
            .iter()
            .zip(register.to_le_bytes())
            .fold(0, |id, (table, byte)| id | table[usize::from(byte)])
    }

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
    ids: id_table([
        (Id::WAVE_SLOT, 0, 4), (Id::SIMD, 4, 2), (Id::PIPE, 6, 2), (Id::COMPUTE_UNIT, 8, 4),
        (Id::SHADER_ARRAY, 12, 1), (Id::SHADER_ENGINE, 13, 3), (Id::WORKGROUP_SLOT, 16, 4), (Id::VM, 20, 4),
        (Id::QUEUE, 24, 3), (Id::MICROENGINE, 30, 2),
    ]),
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
    fn hardware_id(register: u32, position: u32) -> Id {
        Id(Id::CHIPLET.place(u64::from(position >> 8)) | GFX9.hardware_id(register))
    }

    #[inline(always)]
    fn is_valid(first_snapshot: u64) -> bool {
        let (valid, error) = (bits(first_snapshot, 0, 1), bits(first_snapshot, 26, 1));
        valid == 1 && error == 0
    }

    #[inline(always)]
    fn issue([first, second, _]: [u64; 3]) -> Issue {
        Issue {
            outcome: GFX9.outcome(first, bits(first, 3, 4)),
            has_memory_counters: false,
            wave_count: bits(second, 0, 6) as u32,
            snapshot: GFX9.snapshot(bits(first, 7, 3), bits(first, 10, 16))
                | Issue::DUAL_VALU.place(bits(first, 2, 1)) as u32,
            memory_counters: 0,
        }
    }
}

/// MI350, which can be caught in the second half of a fused pair of instructions.
pub(super) struct Gfx950;

impl Generation for Gfx950 {
    #[inline(always)]
    fn hardware_id(register: u32, position: u32) -> Id {
        Gfx9::hardware_id(register, position)
    }

    #[inline(always)]
    fn is_valid(first_snapshot: u64) -> bool {
        Gfx9::is_valid(first_snapshot)
    }

    #[inline(always)]
    fn issue(snapshots: [u64; 3]) -> Issue {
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
    ids: id_table([
        (Id::WAVE_SLOT, 0, 5), (Id::QUEUE, 5, 4), (Id::COMPUTE_UNIT, 10, 4), (Id::SIMD, 14, 2),
        (Id::SHADER_ARRAY, 16, 1), (Id::MICROENGINE, 17, 1), (Id::SHADER_ENGINE, 18, 2), (Id::PIPE, 20, 2),
        (Id::WORKGROUP_SLOT, 23, 5), (Id::VM, 28, 4),
    ]),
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
    fn hardware_id(register: u32, _position: u32) -> Id {
        Id(GFX12.hardware_id(register))
    }

    #[inline(always)]
    fn is_valid(first_snapshot: u64) -> bool {
        bits(first_snapshot, 0, 1) == 1
    }

    #[inline(always)]
    fn issue([first, second, third]: [u64; 3]) -> Issue {
        Issue {
            outcome: GFX12.outcome(first, bits(first, 2, 4)),
            has_memory_counters: true,
            wave_count: bits(second, 0, 6) as u32,
            snapshot: GFX12.snapshot(bits(first, 6, 3), bits(second, 6, 16)),
            memory_counters: third as u32,
        }
    }
}
