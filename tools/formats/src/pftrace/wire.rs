//! Protobuf fields, put straight into bytes. Building `prost`'s messages for each event would take most of the time.

const NUMBER: u64 = 0;
const FIXED: u64 = 1;
const BYTES: u64 = 2;

#[derive(Default)]
pub(super) struct Fields(pub(super) Vec<u8>);

impl Fields {
    #[inline(always)]
    fn varint(&mut self, number: u64) {
        if number < 0x80 { self.0.push(number as u8) } else { self.long_varint(number) }
    }

    /// Spreads each seven bits to a byte, all at once.
    fn long_varint(&mut self, number: u64) {
        let spread = number & 0x0fff_ffff | (number << 4) & 0x0fff_ffff_0000_0000;
        let spread = spread & 0x0000_3fff_0000_3fff | (spread << 2) & 0x3fff_0000_3fff_0000;
        let spread = spread & 0x007f_007f_007f_007f | (spread << 1) & 0x7f00_7f00_7f00_7f00;
        if number >> 56 != 0 {
            self.0.extend_from_slice(&(spread | 0x8080_8080_8080_8080).to_le_bytes());
            return self.varint(number >> 56);
        }
        let unused = (spread | 1).leading_zeros() / 8;
        self.0.extend_from_slice(&(spread | 0x0080_8080_8080_8080 >> (8 * unused)).to_le_bytes());
        self.0.truncate(self.0.len() - unused as usize);
    }

    #[inline(always)]
    pub(super) fn number(&mut self, field: u64, number: u64) {
        if (field << 3 | number) < 0x80 {
            return self.0.extend_from_slice(&[(field << 3 | NUMBER) as u8, number as u8]);
        }
        self.varint(field << 3 | NUMBER);
        self.varint(number);
    }

    #[inline(always)]
    pub(super) fn fixed(&mut self, field: u64, bits: u64) {
        self.varint(field << 3 | FIXED);
        self.0.extend_from_slice(&bits.to_le_bytes());
    }

    #[inline(always)]
    pub(super) fn bytes(&mut self, field: u64, bytes: &[u8]) {
        self.varint(field << 3 | BYTES);
        self.varint(bytes.len() as u64);
        self.0.extend_from_slice(bytes);
    }

    /// A field, under 16, of what `fill` adds.
    #[inline(always)]
    pub(super) fn nested(&mut self, field: u64, fill: impl FnOnce(&mut Self)) {
        self.0.extend_from_slice(&[(field << 3 | BYTES) as u8, 0]);
        let start = self.0.len();
        fill(self);
        match self.0.len() - start {
            length @ ..0x80 => self.0[start - 1] = length as u8,
            length => self.widen(start, length),
        }
    }

    fn widen(&mut self, start: usize, length: usize) {
        self.varint(length as u64);
        let width = self.0.len() - start - length;
        let mut prefix = [0; 10];
        prefix[..width].copy_from_slice(&self.0[start + length..]);
        self.0.copy_within(start..start + length, start - 1 + width);
        self.0[start - 1..][..width].copy_from_slice(&prefix[..width]);
        self.0.pop();
    }
}

#[cfg(test)]
mod tests {
    use prost::encoding;

    use super::*;

    #[test]
    fn fields_are_those_that_prost_writes() {
        let (mut ours, mut theirs) = (Fields::default(), Vec::new());
        for number in
            (0..64).flat_map(|bit| [1 << bit, (1 << bit) - 1, 0x9e37_79b9_7f4a_7c15 >> bit])
        {
            let text = vec![number as u8; number as usize % 20_000];
            ours.number(11, number);
            ours.fixed(47, number);
            ours.bytes(60, &text);
            ours.nested(4, |it| it.0.extend(&text));
            encoding::uint64::encode(11, &number, &mut theirs);
            encoding::fixed64::encode(47, &number, &mut theirs);
            [60, 4]
                .into_iter()
                .for_each(|field| encoding::bytes::encode(field, &text, &mut theirs));
        }
        assert!(ours.0 == theirs);
    }
}
