//! Runs PM4 command buffers, which runtimes and profilers submit inside vendor packets.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use super::aql::Packet;
use super::{Halt, Hardware};
use crate::memory::{Access, wide};

const NOP: u8 = 0x10;
const ATOMIC_MEM: u8 = 0x1E;
const PRED_EXEC: u8 = 0x23;
const WRITE_DATA: u8 = 0x37;
const WAIT_REG_MEM: u8 = 0x3C;
const COPY_DATA: u8 = 0x40;
const DMA_DATA: u8 = 0x50;
const ACQUIRE_MEM: u8 = 0x58;

/// The comparisons of PM4 and SDMA, chosen by the low three bits of `function`.
pub(super) fn compare(function: u32, value: u32, reference: u32) -> bool {
    match function & 7 {
        1 => value < reference,
        2 => value <= reference,
        3 => value == reference,
        4 => value != reference,
        5 => value >= reference,
        6 => value > reference,
        _ => true,
    }
}

/// A buffer that is being run.
pub(super) struct Commands {
    gpu: usize,
    words: Vec<u32>,
    position: usize,
    /// What the last atomic operation found.
    returned: u64,
}

impl Commands {
    pub(super) fn fetch(packet: &Packet, gpu: usize, hardware: &Hardware) -> Access<Self> {
        let (address, length) =
            (wide(packet.0[2] & !3, packet.0[3] & 0xFFFF), packet.0[4] & 0xF_FFFF);
        let words = hardware.memory.seen_by(gpu).read_all(address, length.into())?;
        Ok(Self { gpu, words, position: 0, returned: 0 })
    }

    /// Runs on from where it stopped; false if it has to wait again.
    pub(super) fn run(&mut self, hardware: &mut Hardware) -> Result<bool, Halt> {
        while let Some(&header) = self.words.get(self.position) {
            let end = self.position + 2 + (header >> 16 & 0x3FFF) as usize;
            let space = hardware.memory.seen_by(self.gpu);
            match ((header >> 8) as u8, self.words.get(self.position + 1..end).unwrap_or_default())
            {
                (NOP | PRED_EXEC, _) => {}
                (ACQUIRE_MEM, _) => hardware.kernels.forget_code(),
                (ATOMIC_MEM, &[_, low, high, value_low, value_high, ..]) => {
                    self.returned = space
                        .atomic::<AtomicU64>(wide(low, high))?
                        .swap(wide(value_low, value_high), Ordering::AcqRel);
                }
                (COPY_DATA, &[_, _, _, low, high]) => {
                    space.write(wide(low, high), self.returned)?
                }
                (WAIT_REG_MEM, &[control, low, high, reference, mask, _]) => {
                    let value = space.atomic::<AtomicU32>(wide(low, high))?.load(Ordering::Acquire);
                    if !compare(control, value & mask, reference) {
                        return Ok(false);
                    }
                }
                (DMA_DATA, &[_, from_low, from_high, to_low, to_high, count]) => {
                    space.copy(
                        wide(to_low, to_high),
                        wide(from_low, from_high),
                        (count & 0x3FF_FFFF).into(),
                    )?;
                }
                (WRITE_DATA, &[_, low, high, ref data @ ..]) => {
                    space.write_all(wide(low, high), data)?
                }
                _ => return Err(Halt::Invalid(format!("an unknown PM4 command, {header:#010x}"))),
            }
            self.position = end;
        }
        Ok(true)
    }
}
