//! The PM4 commands and registers that the aqlprofile stand-in writes and the device understands.
#![allow(missing_docs, reason = "the names are the hardware's")]

use crate::Generation;

pub const NOP: u8 = 0x10;
pub const ATOMIC_MEM: u8 = 0x1E;
pub const PRED_EXEC: u8 = 0x23;
pub const WRITE_DATA: u8 = 0x37;
pub const WAIT_REG_MEM: u8 = 0x3C;
pub const INDIRECT_BUFFER: u8 = 0x3F;
pub const COPY_DATA: u8 = 0x40;
pub const EVENT_WRITE: u8 = 0x46;
pub const DMA_DATA: u8 = 0x50;
pub const ACQUIRE_MEM: u8 = 0x58;
pub const SET_SH_REG: u8 = 0x76;
pub const SET_UCONFIG_REG: u8 = 0x79;

/// The register that `SET_UCONFIG_REG` counts from.
pub const UCONFIG_START: u32 = 0xC000;
pub const GRBM_GFX_INDEX: u32 = 0xC200;
pub const USERDATA_2: u32 = 0xC342;
pub const USERDATA_3: u32 = 0xC343;
pub const CP_PERFMON_CNTL: u32 = 0xD808;

pub const PERFMON_RESET: u32 = 0;
pub const PERFMON_START: u32 = 1;
pub const PERFMON_STOP: u32 = 2;

/// A value of `GRBM_GFX_INDEX`: the units that register accesses go to. `None` stands for all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection {
    pub instance: Option<u32>,
    pub array: Option<u32>,
    pub engine: Option<u32>,
}

impl Selection {
    pub fn decode(value: u32) -> Self {
        let field = |shift: u32, all: u32| (value >> all & 1 == 0).then_some(value >> shift & 0xFF);
        Self { instance: field(0, 30), array: field(8, 29), engine: field(16, 31) }
    }

    pub fn encode(self) -> u32 {
        let field = |index: Option<u32>, shift: u32, all: u32| {
            index.map_or(1 << all, |index| index << shift)
        };
        field(self.instance, 0, 30) | field(self.array, 8, 29) | field(self.engine, 16, 31)
    }
}

/// A shader engine's thread-trace registers. Addresses and sizes are in 4 KiB pages.
#[derive(Clone, Copy, Debug)]
pub struct TraceRegisters {
    pub base_low: u32,
    /// On gfx11 this is `size`, whose low four bits it takes.
    pub base_high: u32,
    pub size: u32,
    pub size_shift: u32,
    /// Chooses the compute unit and SIMDs that are traced in detail.
    pub target: u32,
    pub tokens: u32,
    pub mode: u32,
    /// The bit of `mode` that turns tracing on.
    pub on: u32,
    /// In units of 32 bytes: an offset, or on gfx11 the low bits of an address.
    pub write_pointer: u32,
    pub status: u32,
    /// The bit of `status` that says that the buffer is full, if there is one.
    pub full: u32,
}

/// In gfx9's `tokens`: counters are included.
pub const GFX9_COUNTER_TOKENS: u32 = 1 << 14;
/// In RDNA's `tokens`: waves are left out.
pub const RDNA_NO_WAVE_TOKENS: u32 = 1 << 4;

impl TraceRegisters {
    pub const fn of(generation: Generation) -> Self {
        const GFX11: TraceRegisters = TraceRegisters {
            base_low: 0xD9E8,
            base_high: 0xD9E9,
            size: 0xD9E9,
            size_shift: 8,
            target: 0xD9ED,
            tokens: 0xD9EE,
            mode: 0xD9EC,
            on: 1,
            write_pointer: 0xD9EF,
            status: 0xD9F4,
            full: 0,
        };
        match generation {
            Generation::Gfx9 => Self {
                base_low: 0xC330,
                base_high: 0xC337,
                size: 0xC331,
                size_shift: 0,
                target: 0xC332,
                tokens: 0xC333,
                mode: 0xC336,
                on: 1 << 21,
                write_pointer: 0xC339,
                status: 0xC33A,
                full: 1 << 31,
            },
            Generation::Gfx11 => GFX11,
            Generation::Gfx12 => {
                Self { base_low: 0xD9E7, base_high: 0xD9E8, size: 0xD9E6, size_shift: 0, ..GFX11 }
            }
        }
    }
}
