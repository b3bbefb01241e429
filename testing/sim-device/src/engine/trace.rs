//! One shader engine's thread trace: its registers and its buffer.

use rocprof_sim_model::Generation;
use rocprof_sim_model::pm4::{self, TraceRegisters};

use super::kernels::Code;
use super::path;
use super::tokens::Stream;
use crate::memory::{Access, Space, wide};

/// Waves that are in flight together.
const BATCH: u64 = 8;

pub(super) struct Tracer {
    generation: Generation,
    registers: TraceRegisters,
    base: [u32; 2],
    capacity: usize,
    target: u32,
    tokens: u32,
    /// The trace while it is on. It reaches memory when it is turned off.
    stream: Option<Stream>,
    /// Bytes of the last trace.
    written: usize,
    /// It traces nothing, and its write pointer stays 0.
    is_silent: bool,
}

impl Tracer {
    pub(super) fn new(generation: Generation, is_silent: bool) -> Self {
        let registers = TraceRegisters::of(generation);
        Self {
            generation,
            registers,
            base: [0; 2],
            capacity: 0,
            target: 0,
            tokens: 0,
            stream: None,
            written: 0,
            is_silent: is_silent && generation == Generation::Gfx11,
        }
    }

    fn address(&self) -> u64 {
        wide(self.base[0], self.base[1]) << 12
    }

    pub(super) fn write(&mut self, register: u32, value: u32, space: Space<'_>) -> Access<()> {
        let registers = self.registers;
        if register == registers.base_high {
            self.base[1] = value & 0xF;
        }
        match register {
            _ if register == registers.base_low => self.base[0] = value,
            _ if register == registers.size => {
                self.capacity = ((value >> registers.size_shift & 0x3F_FFFF) as usize) << 12
            }
            _ if register == registers.target => self.target = value,
            _ if register == registers.tokens => self.tokens = value,
            _ if register == registers.mode && value & registers.on != 0 => {
                let silent = self.generation != Generation::Gfx9
                    && self.tokens & pm4::RDNA_NO_WAVE_TOKENS != 0;
                self.stream =
                    (!silent && !self.is_silent).then(|| Stream::new(self.generation, self.target));
                self.written = 0;
            }
            _ if register == registers.mode => {
                if let Some(mut bytes) = self.stream.take().map(Stream::finish) {
                    bytes.truncate(self.capacity);
                    space.write_all(self.address(), &bytes)?;
                    self.written = bytes.len();
                }
            }
            pm4::USERDATA_2 | pm4::USERDATA_3 => {
                if let Some(stream) =
                    self.stream.as_mut().filter(|stream| stream.len() < self.capacity)
                {
                    stream.userdata(register, value);
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn read(&self, register: u32) -> u32 {
        if register == self.registers.write_pointer && !self.is_silent {
            let origin = if self.generation == Generation::Gfx11 { self.address() } else { 0 };
            ((origin + self.written as u64) / 32) as u32 & 0x1FFF_FFFF
        } else if register == self.registers.status
            && self.written != 0
            && self.written == self.capacity
        {
            self.registers.full
        } else {
            0
        }
    }

    /// Traces this engine's waves of a kernel, and says how many fitted in the buffer. `counts` is
    /// whether the counters see its queue.
    pub(super) fn kernel(
        &mut self,
        code: &Code,
        waves: u64,
        counts: bool,
        space: Space<'_>,
    ) -> u64 {
        let Some(stream) =
            self.stream.as_mut().filter(|stream| waves != 0 && stream.len() < self.capacity)
        else {
            return 0;
        };
        let with_counters =
            self.generation == Generation::Gfx9 && self.tokens & pm4::GFX9_COUNTER_TOKENS != 0;
        let path = path::follow(self.generation, code.entry, space);
        stream.program(code.entry);
        let mut traced = 0;
        while traced < waves && stream.len() < self.capacity {
            let slots = 0..BATCH.min(waves - traced);
            slots.clone().for_each(|slot| stream.wave_start(slot));
            stream.pause();
            for &(offset, report) in &path {
                if offset == code.rule.hot_offset() {
                    stream.stall(slots.end);
                }
                slots.clone().for_each(|slot| stream.instruction(slot, report));
            }
            if with_counters {
                stream.counters(if counts { slots.end } else { 0 });
            }
            for slot in slots {
                stream.wave_end(slot);
                traced += u64::from(stream.len() <= self.capacity);
            }
        }
        traced
    }
}
