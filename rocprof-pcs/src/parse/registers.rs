//! The hardware registers in a raw sample, for each generation of GPU.

use super::numbering::{Arbiter, Numbering, id_table, verdict_table};
use super::raw::Raw;
use crate::{HardwareId as Id, InstructionType as Type, Issue, Pipes, StallReason as Reason};

pub(super) trait Generation {
    fn hardware_id(raw: Raw<'_>) -> Id;

    /// `None` if the snapshot is unusable.
    fn issue(raw: Raw<'_>) -> Option<Issue>;

    /// By how many bytes a stochastic sample's address is past its instruction.
    fn overshoot(_: Raw<'_>) -> u64 {
        0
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
    arbiter: Arbiter {
        first_bit: 2,
        pipes: [
            Pipes::MISC, Pipes::EXPORT, Pipes::FLAT, Pipes::LDS, Pipes::VMEM_TEX, Pipes::SCALAR, Pipes::MATRIX,
            Pipes::VALU,
        ],
        error_bit: Some(18),
    }.table(),
};

impl Generation for Gfx9 {
    #[inline(always)]
    fn hardware_id(raw: Raw<'_>) -> Id {
        Id(Id::CHIPLET.place(raw.die().into()) | GFX9.hardware_id(raw))
    }

    #[inline(always)]
    fn issue(raw: Raw<'_>) -> Option<Issue> {
        let [_, arbiter @ ..] = raw.snapshot(0);
        GFX9.issue(raw, arbiter, None)
    }
}

/// MI350, which can be caught in the second half of a fused pair of instructions.
pub(super) struct Gfx950;

impl Generation for Gfx950 {
    #[inline(always)]
    fn hardware_id(raw: Raw<'_>) -> Id {
        Gfx9::hardware_id(raw)
    }

    #[inline(always)]
    fn issue(raw: Raw<'_>) -> Option<Issue> {
        Gfx9::issue(raw)
    }

    #[inline(always)]
    fn overshoot(raw: Raw<'_>) -> u64 {
        8 * u64::from(raw.snapshot(1)[3] >> 7)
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
    arbiter: Arbiter {
        first_bit: 6,
        pipes: [
            Pipes::BRANCH_MESSAGE, Pipes::EXPORT, Pipes::LDS_DIRECT, Pipes::LDS, Pipes::VMEM_TEX, Pipes::SCALAR,
            Pipes::VALU, Pipes::empty(),
        ],
        error_bit: None,
    }.table(),
};

impl Generation for Gfx12 {
    #[inline(always)]
    fn hardware_id(raw: Raw<'_>) -> Id {
        Id(GFX12.hardware_id(raw))
    }

    #[inline(always)]
    fn issue(raw: Raw<'_>) -> Option<Issue> {
        let [arbiter @ .., _] = raw.snapshot(1);
        GFX12.issue(raw, arbiter, Some(u32::from_le_bytes(*raw.snapshot(2))))
    }
}
