//! Writes streams by hand, for what no capture shows. All waves run on the traced SIMD.

use rocprof_att::Architecture::{self, Gfx9, Gfx11, Gfx12};

pub(crate) const ARCHITECTURES: [Architecture; 3] = [Gfx9, Gfx11, Gfx12];

/// What a wave does next.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Salu,
    Valu,
    Taken,
    NotTaken,
    Message,
    Jump,
    Trap,
    Return,
    Immediate,
}

pub(crate) struct Stream {
    architecture: Architecture,
    nibbles: Vec<u8>,
}

impl Stream {
    pub(crate) fn new(architecture: Architecture) -> Self {
        let mut stream = Self { architecture, nibbles: Vec::new() };
        let header = stream.pick([0x000F_8011, 0x6890_0191, 0x0913_1008_6870_0211]);
        stream.token(header, 64);
        stream
    }

    fn pick<T: Copy>(&self, values: [T; 3]) -> T {
        values[ARCHITECTURES.iter().position(|&known| known == self.architecture).unwrap()]
    }

    pub(crate) fn token(&mut self, value: u64, bits: u32) -> &mut Self {
        self.nibbles.extend((0..bits / 4).map(|n| (u128::from(value) >> (4 * n)) as u8 & 15));
        self
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.nibbles.chunks(2).map(|pair| pair[0] | pair.get(1).unwrap_or(&0) << 4).collect()
    }

    /// Lets a multiple of four cycles pass, up to 1,020.
    pub(crate) fn wait(&mut self, cycles: u64) -> &mut Self {
        let long = 1 | cycles << 12;
        let (token, bits) = self.pick([((cycles / 4) << 4, 16), (long, 48), (long, 64)]);
        self.token(token, bits)
    }

    pub(crate) fn lose_tokens(&mut self) -> &mut Self {
        let (token, bits) = self.pick([(2 << 13, 16), (0x101, 48), (0x101, 64)]);
        self.token(token, bits)
    }

    fn load_marker_field(&mut self, field: u64, value: u64) -> &mut Self {
        let write = self.pick([0x8C82, 9, 9]) | 0xC342 << 16;
        self.token(write | (4 | field << 8) << 32, 64).token(write | value << 32, 64)
    }

    fn id(&mut self, id: u64, flags: u64) -> &mut Self {
        match id {
            ..0x4000_0000 => self.load_marker_field(0, id << 2 | flags),
            _ => self
                .load_marker_field(5, id)
                .load_marker_field(6, id >> 32)
                .load_marker_field(0, flags),
        }
    }

    pub(crate) fn load(&mut self, id: u64, address: u64, before_trace: bool) -> &mut Self {
        self.load_marker_field(2, address)
            .load_marker_field(3, address >> 32)
            .load_marker_field(1, 0x1_0000)
            .load_marker_field(4, 0);
        self.id(id, u64::from(before_trace) << 1)
    }

    pub(crate) fn unload(&mut self, id: u64) -> &mut Self {
        self.id(id, 1)
    }

    pub(crate) fn start(&mut self, slot: u64, address: u64) -> &mut Self {
        for (register, value) in [(0xC, address >> 8 & 0xFFFF_FFFF), (0xD, address >> 40)] {
            match self.architecture {
                Gfx9 => self.token(0x8F | register << 9 | value << 16, 48),
                _ => self.token(0x8009 | register << 16 | value << 32, 64),
            };
        }
        self.launch(slot, 64)
    }

    /// Launches a save or a restore.
    pub(crate) fn switch(&mut self, slot: u64) -> &mut Self {
        self.launch(slot, 66)
    }

    fn launch(&mut self, slot: u64, count: u64) -> &mut Self {
        let rdna = 0b01100 | count << 25;
        self.token(
            self.pick([3 | slot << 10 | count << 22, rdna | slot << 13, rdna | slot << 15]),
            32,
        )
    }

    pub(crate) fn address(&mut self, slot: u64, address: u64) -> &mut Self {
        let rdna = 0b010_0001 | slot << 11;
        let token = self.pick([11 | slot << 5, rdna, rdna]) | (address >> 2) << 16;
        self.token(token, self.pick([64, 64, 72]))
    }

    /// Executes each step, eight cycles after the one before.
    pub(crate) fn run(&mut self, slot: u64, steps: &[Step]) -> &mut Self {
        for step in steps {
            self.wait(8);
            let codes = match step {
                Step::Salu => Some((1, 0)),
                Step::Valu => Some((5, 10)),
                Step::Taken => Some((12, 3)),
                Step::NotTaken => Some((13, 4)),
                Step::Message => Some((15, 9)),
                Step::Jump => Some((7, 5)),
                Step::Trap => Some((29, 6)),
                Step::Return => Some((7, 117)),
                Step::Immediate => None,
            };
            match (self.architecture, codes) {
                (Gfx9, None) => self.issue(slot, 3),
                (Gfx9, Some((code, _))) => self.issue(slot, 2).report(slot, code),
                (_, None) => self.token(0b1101 | slot << 7, 12),
                (Gfx11, Some((_, code))) => self.token(0b010 | slot << 8 | code << 13, 20),
                (_, Some((_, code))) => self.token(0b010 | slot << 7 | code << 12, 20),
            };
        }
        self
    }

    /// gfx9: a slot stalled (1), issued (2) or finished an immediate (3).
    pub(crate) fn issue(&mut self, slot: u64, status: u64) -> &mut Self {
        self.token(13 | status << (8 + 2 * slot), 32)
    }

    /// gfx9: what the oldest issue was.
    pub(crate) fn report(&mut self, slot: u64, code: u64) -> &mut Self {
        self.token(10 | slot << 5 | code << 11, 16)
    }

    /// Executes `s_endpgm`.
    pub(crate) fn end(&mut self, slot: u64) -> &mut Self {
        match self.architecture {
            Gfx9 => self.run(slot, &[Step::Message]).leave(slot),
            _ => self.wait(8).leave(slot),
        }
    }

    pub(crate) fn leave(&mut self, slot: u64) -> &mut Self {
        match self.architecture {
            Gfx9 => self.token(6 | slot << 10, 16),
            _ => self.token(0b10101 | slot << 15, 20),
        }
    }
}
