//! Protobuf fields, put straight into bytes. Building `prost`'s messages for each event would take most of the time.

const NUMBER: u64 = 0;
const FIXED: u64 = 1;
const BYTES: u64 = 2;

#[derive(Default)]
pub(super) struct Fields(pub(super) Vec<u8>);

/// Up to 16 bytes, and how many.
type Short = (u128, usize);

/// The varint of a number's low 56 bits. Each seven are spread to a byte, all at once.
#[inline(always)]
fn low_varint(number: u64) -> Short {
    if number < 0x80 {
        return (number.into(), 1);
    }
    let spread = number & 0x0fff_ffff | (number << 4) & 0x0fff_ffff_0000_0000;
    let spread = spread & 0x0000_3fff_0000_3fff | (spread << 2) & 0x3fff_0000_3fff_0000;
    let spread = spread & 0x007f_007f_007f_007f | (spread << 1) & 0x7f00_7f00_7f00_7f00;
    let last = (spread | 1).ilog2() / 8;
    ((spread | 0x0080_8080_8080_8080 >> (56 - 8 * last)).into(), last as usize + 1)
}

impl Fields {
    #[inline(always)]
    fn put(&mut self, (bytes, length): Short) {
        let end = self.0.len() + length;
        self.0.extend_from_slice(&bytes.to_le_bytes());
        self.0.truncate(end);
    }

    fn varint(&mut self, number: u64) {
        prost::encoding::encode_varint(number, &mut self.0);
    }

    /// For a field under 16.
    #[inline(always)]
    pub(super) fn number(&mut self, field: u64, number: u64) {
        if number >> 56 != 0 {
            return [field << 3 | NUMBER, number].into_iter().for_each(|it| self.varint(it));
        }
        if number < 0x80 {
            return self.0.extend_from_slice(&[(field << 3 | NUMBER) as u8, number as u8]);
        }
        let (bytes, length) = low_varint(number);
        self.put((bytes << 8 | u128::from(field << 3 | NUMBER), length + 1));
    }

    /// A field that holds two numbers, each after its own field. All the fields are under 16.
    #[inline(always)]
    pub(super) fn pair(&mut self, field: u64, [(first, small), (second, number)]: [(u64, u64); 2]) {
        if small >> 7 | number >> 56 != 0 {
            return self.nested::<1>(field, |it| {
                [first << 3, small, second << 3, number]
                    .into_iter()
                    .for_each(|each| it.varint(each))
            });
        }
        let (bytes, length) = low_varint(number);
        let head = field << 3
            | BYTES
            | (length as u64 + 3) << 8
            | first << 19
            | small << 24
            | second << 35;
        self.put((bytes << 40 | u128::from(head), length + 5));
    }

    #[inline(always)]
    pub(super) fn fixed(&mut self, field: u64, bits: u64) {
        let (key, length) = low_varint(field << 3 | FIXED);
        self.put((u128::from(bits) << (8 * length) | key, length + 8));
    }

    #[inline(always)]
    pub(super) fn bytes(&mut self, field: u64, bytes: &[u8]) {
        self.put(low_varint(field << 3 | BYTES));
        self.put(low_varint(bytes.len() as u64));
        self.0.extend_from_slice(bytes);
    }

    /// A field, under 16, of what `fill` adds. Its length takes at least `WIDTH` bytes, which is 1 or 2.
    #[inline(always)]
    pub(super) fn nested<const WIDTH: usize>(&mut self, field: u64, fill: impl FnOnce(&mut Self)) {
        self.0.extend_from_slice(&[(field << 3 | BYTES) as u8, 0, 0][..=WIDTH]);
        let start = self.0.len();
        fill(self);
        match (self.0.len() - start, WIDTH) {
            (length @ ..0x80, 1) => self.0[start - 1] = length as u8,
            (length @ ..0x4000, 2) => self.0[start - 2..start]
                .copy_from_slice(&[length as u8 | 0x80, (length >> 7) as u8]),
            (length, _) => self.widen(start - WIDTH..start, length),
        }
    }

    #[cold]
    fn widen(&mut self, place: std::ops::Range<usize>, length: usize) {
        let mut prefix = Self::default();
        prefix.varint(length as u64);
        self.0.splice(place, prefix.0);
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
            ours.pair(4, [(1, number % 200), (4, number)]);
            ours.fixed(47, number);
            ours.bytes(60, &text);
            let fill = |it: &mut Fields| it.0.extend(&text);
            if text.len() < 0x80 || number % 2 == 0 {
                ours.nested::<1>(4, fill)
            } else {
                ours.nested::<2>(4, fill)
            }
            encoding::uint64::encode(11, &number, &mut theirs);
            let mut pair = Vec::new();
            encoding::uint64::encode(1, &(number % 200), &mut pair);
            encoding::uint64::encode(4, &number, &mut pair);
            encoding::bytes::encode(4, &pair, &mut theirs);
            encoding::fixed64::encode(47, &number, &mut theirs);
            [60, 4]
                .into_iter()
                .for_each(|field| encoding::bytes::encode(field, &text, &mut theirs));
        }
        assert!(ours.0 == theirs);
    }
}
