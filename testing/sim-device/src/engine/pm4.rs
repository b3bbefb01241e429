//! Runs PM4 command buffers, which runtimes and profilers submit inside vendor packets.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use rocprof_sim_model::pm4::*;

use super::aql::Packet;
use super::{Halt, Hardware, Ring};
use crate::clock;
use crate::memory::{Access, wide};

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
    words: Vec<u32>,
    processor: Processor,
}

struct Processor {
    gpu: usize,
    doorbell: usize,
    position: usize,
    /// A bit for each die that runs the commands before `predicated_until`.
    predicate: u32,
    predicated_until: usize,
    /// What the last atomic operation found.
    returned: u64,
}

impl Commands {
    pub(super) fn fetch(packet: &Packet, ring: &Ring, hardware: &Hardware) -> Access<Self> {
        let Ring { gpu, doorbell, .. } = *ring;
        let (address, length) =
            (wide(packet.0[2] & !3, packet.0[3] & 0xFFFF), packet.0[4] & 0xF_FFFF);
        let words = hardware.memory.seen_by(gpu).read_all(address, length.into())?;
        Ok(Self {
            words,
            processor: Processor {
                gpu,
                doorbell,
                position: 0,
                predicate: 0,
                predicated_until: 0,
                returned: 0,
            },
        })
    }

    /// Runs on from where it stopped; false if it has to wait again.
    pub(super) fn run(&mut self, hardware: &mut Hardware) -> Result<bool, Halt> {
        while let Some((&header, rest)) =
            self.words.get(self.processor.position..).and_then(<[u32]>::split_first)
        {
            let operands =
                rest.get(..=(header >> 16 & 0x3FFF) as usize).filter(|_| header >> 30 == 3);
            let operands = operands.ok_or_else(|| unknown(header))?;
            if !self.processor.execute(header, operands, hardware)? {
                return Ok(false);
            }
            self.processor.position += 1 + operands.len();
        }
        Ok(true)
    }
}

fn unknown(word: u32) -> Halt {
    Halt::Invalid(format!("a PM4 command that it does not know, at the word {word:#010x}"))
}

impl Processor {
    fn dies(&self) -> u32 {
        if self.position < self.predicated_until { self.predicate } else { u32::MAX }
    }

    fn execute(
        &mut self,
        header: u32,
        operands: &[u32],
        hardware: &mut Hardware,
    ) -> Result<bool, Halt> {
        const SWAP_64: u32 = 39;
        const COMPUTE_PERFCOUNT_ENABLE: u32 = 0x20B;
        const IN_MEMORY: u32 = 1 << 4;
        let space = hardware.memory.seen_by(self.gpu);
        match ((header >> 8) as u8, operands) {
            (SET_SH_REG, &[COMPUTE_PERFCOUNT_ENABLE, value]) => {
                hardware.gpus[self.gpu].counted_queues[self.doorbell] = value & 1 != 0;
            }
            // The queue is already idle, and no other register of a shader's state is modelled.
            (NOP | EVENT_WRITE | SET_SH_REG, _) => {}
            (ACQUIRE_MEM, _) => hardware.kernels.forget_code(),
            (PRED_EXEC, &[control]) => {
                (self.predicate, self.predicated_until) =
                    (control >> 24, self.position + 2 + (control & 0x3FFF) as usize);
            }
            (SET_UCONFIG_REG, &[first, ref values @ ..]) => {
                for (register, &value) in (UCONFIG_START + (first & 0xFFFF)..).zip(values) {
                    hardware.gpus[self.gpu].registers.write(register, value, self.dies(), space)?;
                }
            }
            (ATOMIC_MEM, &[control, low, high, value_low, value_high, ..])
                if control & 0x7F == SWAP_64 =>
            {
                self.returned = space
                    .atomic::<AtomicU64>(wide(low, high))?
                    .swap(wide(value_low, value_high), Ordering::AcqRel);
            }
            (COPY_DATA, &[control, from_low, from_high, to_low, to_high]) => {
                self.copy_data(
                    control,
                    wide(from_low, from_high),
                    wide(to_low, to_high),
                    hardware,
                )?;
            }
            (WAIT_REG_MEM, &[control, low, high, reference, mask, _])
                if control & IN_MEMORY != 0 =>
            {
                let value = space.atomic::<AtomicU32>(wide(low, high))?.load(Ordering::Acquire);
                return Ok(compare(control, value & mask, reference));
            }
            // Registers settle at once.
            (WAIT_REG_MEM, _) => {}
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
            _ => return Err(unknown(header)),
        }
        Ok(true)
    }

    fn copy_data(
        &self,
        control: u32,
        source: u64,
        target: u64,
        hardware: &mut Hardware,
    ) -> Result<(), Halt> {
        let (space, registers) =
            (hardware.memory.seen_by(self.gpu), &mut hardware.gpus[self.gpu].registers);
        let is_wide = control >> 16 & 1 != 0;
        let value = match control & 0xF {
            0 | 4 => registers.read(source as u32, self.dies()).into(),
            1 | 2 if is_wide => space.read(source)?,
            1 | 2 => space.read::<u32>(source)?.into(),
            5 => source,
            6 => self.returned,
            9 => clock::ticks(self.gpu, clock::now()),
            _ => return Err(unknown(control)),
        };
        match control >> 8 & 0xF {
            0 | 4 => registers.write(target as u32, value as u32, self.dies(), space)?,
            2 | 5 if is_wide => space.write(target, value)?,
            2 | 5 => space.write(target, value as u32)?,
            _ => return Err(unknown(control)),
        }
        Ok(())
    }
}
