//! The counter blocks of each generation, with the ids, limits and registers that aqlprofile uses.

use Scope::{Array, Die, Engine, Wgp};

use super::{Block, Scope};
use crate::Generation;

/// A block's counters: the register that selects each one's event, and the one with its low half.
#[derive(Clone, Copy, Debug)]
pub(super) struct Registers {
    pub(super) select: (u16, &'static [u16]),
    pub(super) result: (u16, &'static [u16]),
}

const DENSE: &[u16] = &[0, 1, 2, 3, 4, 5, 6, 7];
const PAIRS: &[u16] = &[0, 2, 4, 6, 8, 10, 12, 14];
const CACHE: &[u16] = &[0, 2, 4, 5];

const fn at(select: u16, steps: &'static [u16], result: u16) -> Option<Registers> {
    Some(Registers { select: (select, steps), result: (result, PAIRS) })
}

/// Blocks whose counters hardware reaches indirectly get made-up registers that only the stand-in knows.
const INDIRECT: Option<Registers> = None;

const fn block(
    id: u32,
    name: &'static str,
    counters: u32,
    instances: u32,
    scope: Scope,
    registers: Option<Registers>,
) -> Block {
    let made_up = 0xE000 + 32 * id as u16;
    let registers = match registers {
        Some(registers) => registers,
        None => Registers { select: (made_up, DENSE), result: (made_up + 16, PAIRS) },
    };
    Block { id, name, counters, instances, scope, registers }
}

const CPC: Block = block(
    0,
    "CPC",
    2,
    1,
    Die,
    Some(Registers { select: (0xD803, &[6, 0]), result: (0xD004, &[2, 0]) }),
);
const CPF: Block = block(
    1,
    "CPF",
    2,
    1,
    Die,
    Some(Registers { select: (0xD805, &[2, 0]), result: (0xD008, &[2, 0]) }),
);
const GDS: Block = block(2, "GDS", 4, 1, Die, at(0xDA80, DENSE, 0xD280));
const GRBM: Block = block(
    3,
    "GRBM",
    2,
    1,
    Die,
    Some(Registers { select: (0xD840, DENSE), result: (0xD040, &[0, 3]) }),
);
const SPI: Block = block(5, "SPI", 6, 1, Engine, at(0xD980, &[0, 1, 2, 3, 8, 9], 0xD181));
const SX: Block = block(9, "SX", 4, 1, Engine, at(0xDA40, DENSE, 0xD240));
const TA: Block = block(10, "TA", 2, 16, Engine, at(0xDAC0, PAIRS, 0xD2C0));
const TCP: Block = block(13, "TCP", 4, 16, Engine, at(0xDB40, CACHE, 0xD340));
const TD: Block = block(14, "TD", 2, 16, Engine, at(0xDB00, PAIRS, 0xD300));
const GCR: Block = block(30, "GCR", 2, 1, Die, at(0xDD60, PAIRS, 0xD520));
const RDNA_SQ: Block = block(6, "SQ", 8, 1, Wgp, at(0xD9C0, PAIRS, 0xD1C0));

const fn gfx9(l2_channels: u32, io_dies: u32) -> [Block; 19] {
    [
        CPC,
        CPF,
        GDS,
        GRBM,
        block(4, "GRBM_SE", 4, 1, Die, at(0xD842, DENSE, 0xD045)),
        SPI,
        block(6, "SQ", 8, 1, Engine, at(0xD9C0, DENSE, 0xD1C0)),
        block(7, "SQ_CS", 8, 1, Engine, at(0xD9C0, DENSE, 0xD1C0)),
        SX,
        TA,
        block(11, "TCA", 4, 32, Die, at(0xDB90, CACHE, 0xD390)),
        block(12, "TCC", 4, l2_channels, Die, at(0xDB80, CACHE, 0xD380)),
        TCP,
        TD,
        block(19, "MCVML2", 8, 1, Die, INDIRECT),
        block(21, "ATC", 4, io_dies, Die, INDIRECT),
        block(22, "ATCL2", 2, 1, Die, INDIRECT),
        block(23, "GCEA", 2, 32, Die, INDIRECT),
        block(24, "RPB", 4, io_dies, Die, INDIRECT),
    ]
}

const GFX11: &[Block] = &[
    CPC,
    CPF,
    GDS,
    GRBM,
    SPI,
    RDNA_SQ,
    SX,
    TA,
    Block { scope: Array, ..TCP },
    block(23, "GCEA", 2, 16, Die, INDIRECT),
    block(26, "GL1A", 4, 4, Array, at(0xDDC0, &[0, 2, 3, 4], 0xD5C0)),
    block(27, "GL1C", 4, 4, Array, at(0xDBA0, &[0, 2, 3, 4], 0xD3A0)),
    block(28, "GL2A", 4, 32, Die, at(0xDB90, CACHE, 0xD390)),
    block(29, "GL2C", 4, 32, Die, at(0xDB80, CACHE, 0xD380)),
    GCR,
    block(31, "GUS", 2, 1, Die, INDIRECT),
];

const GFX12: &[Block] = &[
    CPC,
    CPF,
    GRBM,
    block(5, "SPI", 6, 1, Engine, at(0xD980, DENSE, 0xD181)),
    RDNA_SQ,
    Block { instances: 2, scope: Wgp, ..TA },
    block(13, "TCP", 4, 2, Wgp, at(0xDB40, CACHE, 0xD340)),
    Block { instances: 2, scope: Wgp, ..TD },
    block(23, "GCEA", 2, 18, Die, at(0xDA00, PAIRS, 0xD260)),
    block(24, "RPB", 4, 1, Die, INDIRECT),
    block(25, "SDMA", 2, 2, Die, at(0xDE24, PAIRS, 0xD662)),
    block(26, "GL1A", 4, 1, Array, at(0xDDC0, PAIRS, 0xD5C0)),
    block(27, "GL1C", 4, 4, Array, at(0xDBA0, PAIRS, 0xD3A0)),
    block(28, "GL2A", 4, 4, Die, at(0xDB90, PAIRS, 0xD390)),
    block(29, "GL2C", 4, 16, Die, at(0xDB80, PAIRS, 0xD380)),
    GCR,
    block(
        40,
        "CPG",
        2,
        1,
        Die,
        Some(Registers { select: (0xD800, &[2, 0]), result: (0xD000, &[2, 0]) }),
    ),
    block(41, "RLC", 2, 1, Die, at(0xDCC1, DENSE, 0xD480)),
    block(42, "CHA", 4, 1, Die, at(0xDDE0, PAIRS, 0xD600)),
    block(43, "CHC", 4, 2, Die, at(0xDBC0, PAIRS, 0xD3C0)),
    block(47, "GC_UTCL1", 4, 2, Engine, at(0xDDA0, DENSE, 0xD5A0)),
    block(48, "GC_UTCL2", 4, 1, Die, INDIRECT),
    block(49, "GC_VML2", 8, 1, Die, INDIRECT),
    block(50, "GC_VML2_SPM", 2, 1, Die, INDIRECT),
    block(51, "GCEA_SE", 2, 8, Engine, at(0xDA20, PAIRS, 0xD270)),
    block(52, "GRBMH", 2, 1, Engine, at(0xD8F8, DENSE, 0xD0FA)),
    block(53, "SQG", 8, 1, Engine, at(0xD9D0, DENSE, 0xD1E4)),
];

impl crate::Chip {
    /// The chip's counter blocks.
    #[doc(hidden)]
    pub fn blocks(&self) -> &'static [Block] {
        match self.generation {
            Generation::Gfx9 if self.xccs > 1 => const { &gfx9(16, 4) },
            Generation::Gfx9 => const { &gfx9(32, 1) },
            Generation::Gfx11 => GFX11,
            Generation::Gfx12 => GFX12,
        }
    }
}
