//! Tables that turn the hardware's bits into a record's, a byte at a time.

use super::raw::Raw;
use crate::bits::Bits;
use crate::{InstructionType, Issue, Pipes, StallReason};

/// What each value of each byte of a register adds to a word.
type ByteTables<const BYTES: usize> = [[u64; 256]; BYTES];

// A state is a record's outcome, its snapshot, and a flag for an unusable sample.
const SNAPSHOT: Bits = Bits::new(32, 32);
const INVALID: u64 = 1 << 63;

/// How one generation numbers its units, instruction types, stall reasons and pipes.
pub(super) struct Numbering {
    pub(super) ids: ByteTables<4>,
    pub(super) verdicts: [u64; 1024],
    pub(super) arbiter: ByteTables<3>,
}

impl Numbering {
    #[inline(always)]
    pub(super) fn hardware_id(&self, raw: Raw<'_>) -> u64 {
        look_up(&self.ids, raw.hardware_id())
    }

    #[inline(always)]
    pub(super) fn issue(
        &self,
        raw: Raw<'_>,
        arbiter: &[u8; 3],
        memory_counters: Option<u32>,
    ) -> Option<Issue> {
        let verdict = usize::from(raw.verdict()) % self.verdicts.len();
        let state = self.verdicts[verdict] | look_up(&self.arbiter, arbiter);
        (state & INVALID == 0).then_some(Issue {
            outcome: state as u8,
            wave_count: u32::from(raw.snapshot(1)[0] & 0x3f),
            snapshot: SNAPSHOT.get(state) as u32,
            memory_counters,
        })
    }
}

#[inline(always)]
fn look_up<const BYTES: usize>(tables: &ByteTables<BYTES>, bytes: &[u8; BYTES]) -> u64 {
    tables.iter().zip(bytes).fold(0, |word, (table, &byte)| word | table[usize::from(byte)])
}

/// `meanings` has what each bit of the register adds.
const fn byte_tables<const BYTES: usize>(meanings: &[u64]) -> ByteTables<BYTES> {
    let mut tables = [[0; 256]; BYTES];
    let mut entry = 0;
    while entry < BYTES * 256 {
        let (byte, value) = (entry / 256, entry % 256);
        if value != 0 {
            let lowest = meanings[8 * byte + value.trailing_zeros() as usize];
            tables[byte][value] = lowest | tables[byte][value & (value - 1)];
        }
        entry += 1;
    }
    tables
}

/// Takes each field's place in a record's id, and its first bit and width in the register.
pub(super) const fn id_table(fields: [(Bits, usize, usize); 10]) -> ByteTables<4> {
    let mut meanings = [0; 32];
    let mut field = 0;
    while field < fields.len() {
        let (place, first, mut width) = fields[field];
        while width > 0 {
            width -= 1;
            meanings[first + width] = place.place(1 << width);
        }
        field += 1;
    }
    byte_tables(&meanings)
}

/// The state for each value of the low ten bits of the first snapshot register. Types and reasons
/// come with their first bit and in the hardware's order; `dual_valu` is the mask of that bit, if
/// there is one.
pub(super) const fn verdict_table(
    types: (u32, [InstructionType; 16]),
    reasons: (u32, [StallReason; 8]),
    dual_valu: u64,
) -> [u64; 1024] {
    let (valid, issued) = (Bits::new(0, 1), Bits::new(1, 1));
    let mut table = [INVALID; 1024];
    let mut register = 0;
    while register < table.len() as u64 {
        let kind = types.1[Bits::new(types.0, 4).get(register) as usize];
        let reason = reasons.1[Bits::new(reasons.0, 3).get(register) as usize];
        let outcome = Issue::ISSUED.place(issued.get(register)) | Issue::TYPE.place(kind as u64);
        let snapshot = Issue::DUAL_VALU.place((register & dual_valu != 0) as u64)
            | Issue::REASON.place(reason as u64);
        if valid.get(register) == 1 {
            table[register as usize] = outcome | SNAPSHOT.place(snapshot);
        }
        register += 1;
    }
    table
}

/// The three bytes that hold the arbiter's state: a bit for each issuing pipe, then for each stalled one.
pub(super) struct Arbiter {
    pub(super) first_bit: usize,
    pub(super) pipes: [Pipes; 8],
    /// Set when the snapshot is unusable.
    pub(super) error_bit: Option<usize>,
}

impl Arbiter {
    pub(super) const fn table(self) -> ByteTables<3> {
        let mut meanings = [0; 24];
        let mut bit = 0;
        while bit < self.pipes.len() {
            let pipe = self.pipes[bit].bits() as u64;
            meanings[self.first_bit + bit] = SNAPSHOT.place(Issue::ISSUING.place(pipe));
            meanings[self.first_bit + self.pipes.len() + bit] =
                SNAPSHOT.place(Issue::STALLED.place(pipe));
            bit += 1;
        }
        if let Some(bit) = self.error_bit {
            meanings[bit] = INVALID;
        }
        byte_tables(&meanings)
    }
}
