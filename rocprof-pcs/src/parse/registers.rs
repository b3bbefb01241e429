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
    fn overshoot(_second_snapshot: u64) -> u64 {
        0
    }
}

#[inline(always)]
const fn bits(register: u64, first: u32, width: u32) -> u64 {
    Bits::new(first, width).get(register)
}

/// What each value of the arbiter's two bytes, of issuing and of stalled pipes, adds to a record's
/// snapshot, given the pipe of each bit.
const fn pipe_table(order: [Pipes; 8]) -> [[u32; 256]; 2] {
    let mut table = [[0; 256]; 2];
    let mut byte: usize = 1;
    while byte < 256 {
        let (lowest, others) =
            (order[byte.trailing_zeros() as usize].bits() as u64, byte & (byte - 1));
        table[0][byte] = table[0][others] | Issue::ISSUING.place(lowest) as u32;
        table[1][byte] = table[1][others] | Issue::STALLED.place(lowest) as u32;
        byte += 1;
    }
    table
}

/// A record's outcome, and its snapshot but for the pipes, for each value of the low ten bits of the
/// first snapshot register. Types and reasons come with their first bit and in the hardware's order;
/// `dual_valu` is the mask of that bit, if there is one.
const fn verdict_table(
    types: (u32, [Type; 16]),
    reasons: (u32, [Reason; 8]),
    dual_valu: u64,
) -> [(u8, u32); 1024] {
    let mut table = [(0, 0); 1024];
    let mut register = 0;
    while register < table.len() as u64 {
        let outcome = Issue::ISSUED.place(bits(register, 1, 1))
            | Issue::TYPE.place(types.1[bits(register, types.0, 4) as usize] as u64);
        let snapshot = Issue::DUAL_VALU.place((register & dual_valu != 0) as u64)
            | Issue::REASON.place(reasons.1[bits(register, reasons.0, 3) as usize] as u64);
        table[register as usize] = (outcome as u8, snapshot as u32);
        register += 1;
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
    verdicts: [(u8, u32); 1024],
    pipes: [[u32; 256]; 2],
}

impl Numbering {
    #[inline(always)]
    fn hardware_id(&self, register: u32) -> u64 {
        self.ids
            .iter()
            .zip(register.to_le_bytes())
            .fold(0, |id, (table, byte)| id | table[usize::from(byte)])
    }

    #[inline(always)]
    fn issue(
        &self,
        [first, second, _]: [u64; 3],
        arbiter: u64,
        memory_counters: Option<u32>,
    ) -> Issue {
        let (outcome, verdict) = self.verdicts[bits(first, 0, 10) as usize];
        Issue {
            outcome,
            has_memory_counters: memory_counters.is_some(),
            wave_count: bits(second, 0, 6) as u32,
            snapshot: verdict
                | self.pipes[0][bits(arbiter, 0, 8) as usize]
                | self.pipes[1][bits(arbiter, 8, 8) as usize],
            memory_counters: memory_counters.unwrap_or(0),
        }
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
    verdicts: verdict_table(
        (3, [
            Type::Valu, Type::Matrix, Type::Scalar, Type::Texture, Type::Lds, Type::Flat, Type::Export, Type::Message,
            Type::Barrier, Type::BranchNotTaken, Type::BranchTaken, Type::Jump, Type::Other, Type::NoInstruction,
            Type::Unknown, Type::Unknown,
        ]),
        (7, [
            Reason::NoInstruction, Reason::AluDependency, Reason::WaitCount, Reason::InternalInstruction,
            Reason::Barrier, Reason::LostArbitration, Reason::PipeStalled, Reason::OtherWait,
        ]),
        1 << 2,
    ),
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
    fn issue(snapshots: [u64; 3]) -> Issue {
        GFX9.issue(snapshots, bits(snapshots[0], 10, 16), None)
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
    fn overshoot(second_snapshot: u64) -> u64 {
        8 * bits(second_snapshot, 31, 1)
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
    verdicts: verdict_table(
        (2, [
            Type::Valu, Type::Scalar, Type::Texture, Type::Lds, Type::LdsDirect, Type::Export, Type::Message,
            Type::Barrier, Type::BranchNotTaken, Type::BranchTaken, Type::Jump, Type::Other, Type::NoInstruction,
            Type::DualValu, Type::Flat, Type::Matrix,
        ]),
        (6, [
            Reason::NoInstruction, Reason::AluDependency, Reason::WaitCount, Reason::LostArbitration,
            Reason::Sleep, Reason::Barrier, Reason::OtherWait, Reason::InternalInstruction,
        ]),
        0,
    ),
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
    fn issue(snapshots: [u64; 3]) -> Issue {
        GFX12.issue(snapshots, bits(snapshots[1], 6, 16), Some(snapshots[2] as u32))
    }
}
