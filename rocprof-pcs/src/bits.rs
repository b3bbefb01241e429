//! Fields of registers and records.

/// A run of bits in a register or a record.
#[derive(Clone, Copy)]
pub(crate) struct Bits {
    first: u32,
    width: u32,
}

impl Bits {
    pub(crate) const fn new(first: u32, width: u32) -> Self {
        Self { first, width }
    }

    #[inline(always)]
    pub(crate) const fn get(self, word: u64) -> u64 {
        (word >> self.first) & ((1 << self.width) - 1)
    }

    #[inline(always)]
    pub(crate) const fn place(self, value: u64) -> u64 {
        (value & ((1 << self.width) - 1)) << self.first
    }
}
