//! Encodes thread-trace tokens. Every wave runs on the unit that is traced in detail.

use rocprof_sim_model::Generation::{self, Gfx9, Gfx11, Gfx12};

use super::path::Report;

/// Cycles for which waves wait to begin, and stall at the hot instruction.
const PAUSE: u64 = 400;

/// Tokens packed at four-bit boundaries, low bits first.
pub(super) struct Stream {
    generation: Generation,
    bytes: Vec<u8>,
    ends_mid_byte: bool,
    /// The compute unit, or on RDNA the workgroup processor.
    unit: u64,
    simd: u64,
}

impl Stream {
    /// `target` is the register that chooses the unit and its SIMDs.
    pub(super) fn new(generation: Generation, target: u32) -> Self {
        let (unit, simd) = match generation {
            Gfx9 => (target & 0xF, (target >> 8 & 0xF).trailing_zeros() & 3),
            Gfx11 => (target >> 4 & 7, target & 3),
            Gfx12 => (target >> 4 & 0xF, target & 3),
        };
        let mut stream = Self {
            generation,
            bytes: Vec::new(),
            ends_mid_byte: false,
            unit: unit.into(),
            simd: simd.into(),
        };
        let traced = stream.simd << 13 | (stream.unit & 7) << 15;
        match generation {
            // The header of gfx9 is added by software.
            Gfx9 => {}
            Gfx11 => stream.push(64, 0x6890_0191 | traced),
            Gfx12 => stream.push(64, 0x0913_1008_6870_0211 | traced),
        }
        stream
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    /// The bytes, padded to the unit in which hardware writes.
    pub(super) fn finish(mut self) -> Vec<u8> {
        self.bytes.resize(self.bytes.len().next_multiple_of(32), 0);
        self.bytes
    }

    fn push(&mut self, bits: u32, token: u64) {
        for nibble in (0..bits).step_by(4).map(|shift| (token >> shift & 0xF) as u8) {
            match self.bytes.last_mut() {
                Some(last) if self.ends_mid_byte => *last |= nibble << 4,
                _ => self.bytes.push(nibble),
            }
            self.ends_mid_byte = !self.ends_mid_byte;
        }
    }

    pub(super) fn userdata(&mut self, register: u32, value: u32) {
        let kind = if self.generation == Gfx9 { 0x8C82 } else { 0b1001 };
        self.push(64, kind | u64::from(register) << 16 | u64::from(value) << 32);
    }

    /// Says where the waves that follow begin.
    pub(super) fn program(&mut self, entry: u64) {
        for (register, value) in [(0xC, entry >> 8 & 0xFFFF_FFFF), (0xD, entry >> 40)] {
            match self.generation {
                Gfx9 => self.push(48, 0x8F | register << 9 | value << 16),
                Gfx11 | Gfx12 => self.push(64, 0b1001 | 1 << 15 | register << 16 | value << 32),
            }
        }
    }

    pub(super) fn wave_start(&mut self, slot: u64) {
        let (unit, simd) = (self.unit, self.simd);
        let token = match self.generation {
            Gfx9 => 3 | 1 << 4 | unit << 6 | slot << 10 | simd << 14,
            Gfx11 => 0b01100 | 1 << 5 | simd << 8 | unit << 10 | slot << 13,
            Gfx12 => 0b01100 | 1 << 5 | simd << 8 | unit << 10 | slot << 15,
        };
        self.push(32, token);
    }

    pub(super) fn wave_end(&mut self, slot: u64) {
        let (unit, simd) = (self.unit, self.simd);
        match self.generation {
            Gfx9 => self.push(16, 6 | 1 << 4 | unit << 6 | slot << 10 | simd << 14),
            Gfx11 | Gfx12 => self.push(20, 0b10101 | 1 << 5 | simd << 9 | unit << 11 | slot << 15),
        }
    }

    pub(super) fn instruction(&mut self, slot: u64, report: Report) {
        // The instruction's class on gfx9, and its operation on RDNA.
        let codes = match report {
            Report::Silent => return,
            // RDNA's wave end stands for it.
            Report::End if self.generation != Gfx9 => return,
            Report::End | Report::Immediate => None,
            Report::Scalar => Some((1, 0)),
            Report::ScalarMemory => Some((0, 1)),
            Report::Vector => Some((5, 10)),
            Report::VectorMemory => Some((2, 33)),
            Report::Lds => Some((6, 41)),
            Report::Taken => Some((12, 3)),
            Report::NotTaken => Some((13, 4)),
        };
        match (self.generation, codes) {
            (Gfx9, None) => self.issue(3 << (2 * slot)),
            (Gfx9, Some((class, _))) => {
                self.issue(2 << (2 * slot));
                self.push(16, 10 | 1 << 4 | slot << 5 | self.simd << 9 | class << 11);
            }
            (_, None) => self.push(12, 0b1101 | 1 << 4 | slot << 7),
            (Gfx11, Some((_, operation))) => {
                self.push(20, 0b010 | 1 << 4 | slot << 8 | operation << 13)
            }
            (Gfx12, Some((_, operation))) => {
                self.push(20, 0b010 | 1 << 3 | slot << 7 | operation << 12)
            }
        }
    }

    /// gfx9's two bits for each slot: 1 stalled, 2 issued, 3 done without issuing.
    fn issue(&mut self, states: u64) {
        self.push(32, 13 | 1 << 4 | self.simd << 5 | states << 8);
    }

    /// The first `waves` slots are ready for their next instruction, and have to wait.
    pub(super) fn stall(&mut self, waves: u64) {
        match self.generation {
            Gfx9 => self.issue((0..waves).map(|slot| 1 << (2 * slot)).sum()),
            Gfx11 | Gfx12 => self.push(24, 0b10100 | 2 << 5 | ((1 << waves) - 1) << 8),
        }
        self.pause();
    }

    pub(super) fn pause(&mut self) {
        match self.generation {
            Gfx9 => self.push(16, (PAUSE / 4) << 4),
            Gfx11 => self.push(48, 1 | PAUSE << 12),
            Gfx12 => self.push(64, 1 | PAUSE << 12),
        }
    }

    /// gfx9's eight counters, in two banks. Counter `n`, from 1, reads `n` for each wave.
    pub(super) fn counters(&mut self, waves: u64) {
        for bank in 0..2 {
            let counts: u64 =
                (0..4).map(|index| (waves * (4 * bank + index + 1)) << (12 + 13 * index)).sum();
            self.push(64, 14 | self.unit << 6 | bank << 10 | counts);
        }
    }
}
