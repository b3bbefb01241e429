//! The tokens of gfx11 and gfx12: prefix codes, packed at four-bit boundaries.

use crate::decode::header::Header;
use crate::decode::{Architecture, Bits, Problem, padded};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Instruction,
    VectorAlu,
    Immediate,
    Immediates,
    Ready,
    Address,
    WaveStart,
    ExtendedWaveStart,
    WaveEnd,
    Register,
    Misc,
    ShortTime,
    LongTime,
    /// It only moves the clock, as far as we are concerned.
    Other,
    Invalid,
}

#[derive(Clone, Copy)]
struct Layout {
    kind: Kind,
    nibbles: u8,
    /// The lowest bit and the width of the cycles since the token before.
    delta: (u8, u8),
}

/// What the first byte of a token says, for the kinds that need no more to be passed over.
/// Any other has the kind [`Kind::Invalid`] here.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Brief {
    kind: Kind,
    nibbles: u8,
    cycles: u8,
    only_keeps_time: bool,
}

/// A short time counts from this.
pub(super) const LEAST_SHORT_TIME: u8 = 4;

/// A prefix, its length, and the kind, bits and delta of the tokens that start with it.
type Row = (u8, u32, Kind, u8, (u8, u8));

const MISC_DELTA: (u8, u8) = (7, 9);

const GFX11: &[Row] = &[
    (0b0000, 4, Kind::Other, 4, (0, 0)), // padding
    (0b010, 3, Kind::Instruction, 20, (4, 3)),
    (0b011, 3, Kind::VectorAlu, 12, (3, 3)),
    (0b1000, 4, Kind::ShortTime, 8, (4, 4)),
    (0b1001, 4, Kind::Register, 64, (4, 3)),
    (0b1101, 4, Kind::Immediate, 12, (4, 3)),
    (0b1110, 4, Kind::Other, 8, (4, 2)), // arithmetic reached its unit
    (0b1111, 4, Kind::Other, 8, (4, 2)), // a memory access reached its unit
    (0b0_0100, 5, Kind::Immediates, 24, (5, 3)),
    (0b1_0100, 5, Kind::Ready, 24, (5, 3)),
    (0b0_1100, 5, Kind::WaveStart, 32, (5, 2)),
    (0b1_1100, 5, Kind::WaveStart, 48, (5, 2)),
    (0b0_0101, 5, Kind::Other, 20, (5, 3)), // export space allocated
    (0b1_0101, 5, Kind::WaveEnd, 20, (5, 3)),
    (0b0_0110, 5, Kind::Other, 52, (5, 3)), // s_ttracedata
    (0b1_0110, 5, Kind::Other, 28, (5, 3)), // s_ttracedata_imm
    (0b000_0001, 7, Kind::LongTime, 48, (12, 36)),
    (0b001_0001, 7, Kind::Other, 64, (0, 0)), // a repeated header
    (0b010_0001, 7, Kind::Address, 64, (8, 3)),
    (0b011_0001, 7, Kind::Other, 48, (7, 2)), // utilisation counters
    (0b101_0001, 7, Kind::Misc, 24, MISC_DELTA),
    (0b111_0001, 7, Kind::Other, 64, (7, 3)),  // a dispatch
    (0b0110_0001, 8, Kind::Other, 24, (8, 3)), // a pipeline event
    (0b1110_0001, 8, Kind::Other, 32, (8, 3)), // a synchronising pipeline event
];

const GFX12_CHANGES: &[Row] = &[
    (0b010, 3, Kind::Instruction, 20, (3, 3)),
    (0b1_1100, 5, Kind::ExtendedWaveStart, 40, (5, 2)),
    (0b0_0101, 5, Kind::Other, 24, (5, 3)),
    (0b01_0110, 6, Kind::Other, 48, (6, 3)), // active lanes of three waves
    (0b000_0110, 7, Kind::Other, 56, (7, 3)), // s_ttracedata
    (0b100_0110, 7, Kind::Other, 32, (7, 3)), // s_ttracedata_imm
    (0b110_0110, 7, Kind::Other, 24, (7, 3)), // active lanes of one wave
    (0b000_0001, 7, Kind::LongTime, 64, (12, 52)),
    (0b010_0001, 7, Kind::Address, 72, (8, 3)),
];

/// The bytes that the hardware writes at once.
const LINE: usize = 32;

/// The layout of a token by its first byte.
type Layouts = [Layout; 256];

const fn with_rows(mut layouts: Layouts, mut rows: &[Row]) -> Layouts {
    while let [(prefix, length, kind, bits, delta), rest @ ..] = rows {
        let mut byte = *prefix as usize;
        while byte < layouts.len() {
            layouts[byte] = Layout { kind: *kind, nibbles: *bits / 4, delta: *delta };
            byte += 1 << *length;
        }
        rows = rest;
    }
    layouts
}

const INVALID: Layout = Layout { kind: Kind::Invalid, nibbles: 1, delta: (0, 0) };
static GFX11_TABLES: Tables = Tables::new(with_rows([INVALID; 256], GFX11));
static GFX12_TABLES: Tables = Tables::new(with_rows(GFX11_TABLES.layouts, GFX12_CHANGES));

struct Tables {
    layouts: Layouts,
    briefs: [Brief; 256],
}

impl Tables {
    const fn new(layouts: Layouts) -> Self {
        let (mut briefs, mut byte) = (
            [Brief { kind: Kind::Invalid, nibbles: 0, cycles: 0, only_keeps_time: false }; 256],
            0,
        );
        while byte < briefs.len() {
            let Layout { kind, nibbles, delta: (low, width) } = layouts[byte];
            let cycles = Bits(byte as u64).field(low as u32, width as u32) as u8;
            let only_keeps_time = matches!(kind, Kind::Other | Kind::ShortTime);
            let cycles = match kind {
                Kind::Misc => Some(0),
                _ if low + width > 8 => None,
                Kind::ExtendedWaveStart | Kind::Invalid => None,
                Kind::ShortTime => Some(cycles + LEAST_SHORT_TIME),
                _ => Some(cycles),
            };
            if let Some(cycles) = cycles {
                briefs[byte] = Brief { kind, nibbles, cycles, only_keeps_time };
            }
            byte += 1;
        }
        Self { layouts, briefs }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: Kind,
    /// Its first 64 bits. Those past its end belong to the next token.
    pub bits: Bits,
    pub delta: u64,
    pub offset: usize,
}

pub(super) struct Tokens<'a> {
    stream: &'a [u8],
    tables: &'static Tables,
    nibble: usize,
    /// Why the iterator has stopped, unless it is at the end.
    pub problem: Option<Problem>,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(stream: &'a [u8], architecture: Architecture) -> Self {
        let tables = match architecture {
            Architecture::Gfx12 => &GFX12_TABLES,
            _ => &GFX11_TABLES,
        };
        Self { stream, tables, nibble: 2 * Header::SIZE, problem: None }
    }

    pub(super) fn offset(&self) -> usize {
        self.nibble / 2
    }

    /// Goes through the tokens that need no care, as nearly all do, from the time `now`. `read` is given
    /// those that do more than keep time, each with its offset and time. Returns the time after them.
    #[inline(always)]
    pub(super) fn read_brief(
        &mut self,
        mut now: u64,
        mut read: impl FnMut(Kind, Bits, usize, u64),
    ) -> u64 {
        let (stream, briefs, mut nibble) = (self.stream, &self.tables.briefs, self.nibble);
        while let offset = nibble / 2
            && let Some(bytes) = stream.get(offset..offset + 9)
        {
            let shift = nibble as u32 % 2 * 4;
            let bits = Bits(u64::from_le_bytes(padded(bytes)) >> shift);
            let brief = &briefs[usize::from(bits.0 as u8)];
            now += u64::from(brief.cycles);
            nibble += usize::from(brief.nibbles);
            if brief.only_keeps_time {
                continue;
            }
            let bits = match brief.kind {
                Kind::Invalid => break,
                Kind::Register => Bits(bits.0 | u64::from(bytes[8]) << 60 << (4 - shift)),
                Kind::Misc => {
                    now += bits.field(MISC_DELTA.0.into(), MISC_DELTA.1.into());
                    bits
                }
                _ => bits,
            };
            read(brief.kind, bits, offset, now);
        }
        self.nibble = nibble;
        now
    }

    fn low_bit_at(&self, nibble: usize) -> bool {
        self.stream.get(nibble / 2).is_some_and(|byte| byte >> (nibble % 2 * 4) & 1 == 1)
    }

    fn stop(&mut self, problem: Problem) -> Option<Token> {
        self.problem = Some(problem);
        None
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        let offset = self.offset();
        let rest = self.stream.get(offset..).filter(|rest| !rest.is_empty())?;
        let bits = Bits((u128::from_le_bytes(padded(rest)) >> (self.nibble % 2 * 4)) as u64);
        let Layout { kind, nibbles, delta: (low, width) } =
            self.tables.layouts[usize::from(bits.0 as u8)];
        let mut end = self.nibble + usize::from(nibbles);
        // An extended start goes on for as long as the next byte has bit 0 set.
        while kind == Kind::ExtendedWaveStart && self.low_bit_at(end) {
            end += 2;
        }
        if kind == Kind::Invalid {
            return self.stop(Problem::Corrupt);
        } else if end > 2 * self.stream.len() {
            // The hardware stops at the end of a line, usually while it is just keeping time.
            let idling =
                matches!(kind, Kind::ShortTime | Kind::LongTime | Kind::Misc | Kind::Other);
            let stopped = idling && self.stream.len().is_multiple_of(LINE);
            return if stopped { None } else { self.stop(Problem::CutOff) };
        }
        self.nibble = end;
        Some(Token { kind, bits, delta: bits.field(low.into(), width.into()), offset })
    }
}
