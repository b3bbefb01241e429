//! gfx9's tokens: two to eight bytes each, the kind in the low four bits.

use crate::decode::header::Header;
use crate::decode::timing::STEP;
use crate::decode::{Bits, Problem, padded};

pub(super) const MISC: u8 = 0;
const TIMESTAMP: u8 = 1;
pub(super) const REGISTER: u8 = 2;
pub(super) const WAVE_START: u8 = 3;
pub(super) const COMPUTE_REGISTER: u8 = 5;
pub(super) const WAVE_END: u8 = 6;
pub(super) const REPORT: u8 = 10;
pub(super) const ADDRESS: u8 = 11;
pub(super) const ISSUE: u8 = 13;
pub(super) const COUNTERS: u8 = 14;
pub(super) const PRIVILEGED_COMPUTE_REGISTER: u8 = 15;

const SIZES: [u8; 16] = [2, 8, 8, 4, 2, 6, 2, 2, 2, 2, 2, 8, 6, 4, 8, 6];
/// Which bits, from bit 4 on, count the steps since the token before.
const DELTA_MASKS: [u8; 16] = [0xFF, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1];

/// What a `MISC` token announces, in its top three bits.
const TIME_PASSES: u8 = 0;
const TIME_RESET: u8 = 1;
pub(super) const TOKENS_LOST: u8 = 2;
pub(super) const SAVE_CONTEXT: u8 = 6;

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: u8,
    pub bits: Bits,
    pub offset: usize,
}

impl Token {
    #[inline]
    fn announces(self, what: u8) -> bool {
        self.bits.0 & 0xE00F == u64::from(what) << 13 | u64::from(MISC)
    }

    #[inline(always)]
    pub(super) fn only_keeps_time(self) -> bool {
        self.announces(TIME_PASSES)
    }

    /// It must be of that `kind`, for which a constant spares looking anything up.
    #[inline(always)]
    pub(super) fn pass(self, kind: u8, now: &mut u64, rest: &mut &[u8]) {
        *now += STEP * u64::from(self.bits.small(4, 8) & DELTA_MASKS[usize::from(kind)]);
        *rest = &rest[usize::from(SIZES[usize::from(kind)])..];
    }
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub stream: &'a [u8],
    pub offset: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(stream: &'a [u8]) -> Self {
        Self { stream, offset: Header::SIZE }
    }

    /// Why the iterator has stopped, unless it is at the end.
    pub(super) fn problem(&self) -> Option<Problem> {
        (self.offset < self.stream.len()).then_some(Problem::CutOff)
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        let offset = self.offset;
        let rest = self.stream.get(offset..)?;
        let bits = Bits(u64::from_le_bytes(padded(rest)));
        let kind = bits.small(0, 4);
        let size = usize::from(SIZES[usize::from(kind)]);
        (size <= rest.len()).then(|| {
            self.offset += size;
            Token { kind, bits, offset }
        })
    }
}

/// The shader clock. Tokens advance it, and after a long quiet it must be set from a timestamp.
#[derive(Default)]
pub(super) struct Clock {
    pub now: u64,
    /// The hardware's own count at time 0.
    origin: Option<u64>,
}

impl Clock {
    #[inline]
    pub(super) fn advance(&mut self, token: Token, rest: &Tokens) -> u64 {
        self.now += STEP * u64::from(token.bits.small(4, 8) & DELTA_MASKS[usize::from(token.kind)]);
        if token.announces(TIME_RESET) {
            self.reset(rest.clone());
        }
        self.now
    }

    /// The timestamp has a low priority, so it comes some tokens after the reset that it dates.
    #[cold]
    fn reset(&mut self, rest: Tokens) {
        let mut until_next_reset = rest.take_while(|token| !token.announces(TIME_RESET));
        let Some(stamp) = until_next_reset.find(|token| token.kind == TIMESTAMP) else { return };
        let count = stamp.bits.field(16, 48);
        let origin = *self.origin.get_or_insert(count.wrapping_sub(self.now).wrapping_add(STEP));
        self.now = Bits(count.wrapping_sub(origin)).field(0, 48) / STEP * STEP;
    }
}
