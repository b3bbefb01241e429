//! The operation codes in the instruction tokens of gfx11 and gfx12.

use crate::decode::{Architecture, Bits, Category};

pub(super) enum Operation {
    /// An instruction, and the cycles for which it occupies its unit.
    Plain(Category, u8),
    Jump,
    Barrier,
    Trap,
    ReturnFromTrap,
    /// Not an instruction of a traced wave: the neighbouring SIMD's use of a shared unit.
    Foreign,
}

pub(super) struct Operations {
    gfx12: bool,
    /// The cycles of a double-precision operation, which differ between products.
    double: u8,
    slow_double: u8,
}

impl Operations {
    pub(super) fn new(architecture: Architecture, header: Bits) -> Self {
        let double: u8 = 1 << header.small(28, 3).saturating_sub(1);
        Self {
            gfx12: architecture == Architecture::Gfx12,
            double,
            slow_double: double.saturating_mul(1 << header.small(33, 3)),
        }
    }

    /// The slot and the operation of an instruction token.
    #[inline]
    pub(super) fn read(&self, bits: Bits) -> (u8, Operation) {
        if self.gfx12 {
            (bits.small(7, 5), self.operation(bits.small(12, 8)))
        } else {
            (bits.small(8, 5), self.operation(bits.small(13, 7)))
        }
    }

    /// Codes come in runs, in which each takes one cycle more than the one before.
    fn operation(&self, code: u8) -> Operation {
        use Category::*;
        let (category, cycles) = match code {
            0 | 7 | 112..=114 | 135..=137 => (ScalarAlu, 1),
            1 | 2 | 150 | 151 => (ScalarMemory, 1),
            3 => (BranchTaken, 1),
            4 => (BranchNotTaken, 1),
            5 => return Operation::Jump,
            6 | 8 => return Operation::Trap,
            9 | 122 | 138 => (Message, 1),
            10 | 12 | 18 | 115 | 153 => (VectorAlu, 1),
            11 | 14 => (VectorAlu, 4),
            13 | 116 => (VectorAlu, 2),
            15 => (VectorAlu, 16),
            16 | 146 => (VectorAlu, self.double),
            17 | 147 => (VectorAlu, self.slow_double),
            19 if self.gfx12 => (Immediate, 1),
            19 => return Operation::Barrier,
            20 | 41 | 110 | 111 => (Lds, 1),
            28..=32 => (Flat, code - 26),
            33 | 34 => (VectorMemory, code - 32),
            35..=40 => (VectorMemory, code - 34),
            42..=46 => (Lds, code - 41),
            47 | 48 => (VectorMemory, code - 46),
            49..=54 => (VectorMemory, code - 48),
            55..=66 => (VectorMemory, code - 54),
            68..=71 => (VectorMemory, code - 67),
            72..=78 => (VectorMemory, code - 70),
            103 | 104 => (RayTracing, code - 95),
            105 | 106 => (RayTracing, code - 94),
            117 => return Operation::ReturnFromTrap,
            118 => (if self.gfx12 { RayTracing } else { Lds }, 6),
            121 => (RayTracing, 10),
            140..=143 => (VectorAlu, 8 << (code - 140)),
            152 => (ScalarAlu, 3),
            155 => (ScalarAlu, 2),
            156 => (ScalarAlu, 5),
            222.. => (VectorMemory, code - 221),
            79..=102 | 119 | 120 | 188..=221 => return Operation::Foreign,
            _ => (Unknown, 1),
        };
        Operation::Plain(category, cycles)
    }
}
