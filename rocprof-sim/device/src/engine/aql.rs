//! The command processor of a compute queue.

use std::sync::atomic::{AtomicU16, Ordering};

use super::queue::Cursor;
use super::run::Run;
use super::scratch::Scratch;
use super::{Halt, Hardware, Ring, Round, pm4};
use crate::clock;
use crate::memory::{Access, wide};

const VENDOR: u16 = 0;
const INVALID: u16 = 1;
const DISPATCH: u16 = 2;
const BARRIER_AND: u16 = 3;
const BARRIER_OR: u16 = 5;
const BARRIER_BIT: u16 = 1 << 8;

const VENDOR_PM4: u8 = 1;
const VENDOR_BARRIER_VALUE: u8 = 2;

/// An AQL packet.
#[derive(Clone, Copy)]
pub(super) struct Packet(pub(super) [u32; 16]);

impl Packet {
    /// One of its eight 64-bit words.
    pub(super) fn word(&self, index: usize) -> u64 {
        wide(self.0[2 * index], self.0[2 * index + 1])
    }

    pub(super) fn completion_signal(&self) -> u64 {
        self.word(7)
    }
}

/// Fields of the `amd_queue_t` that the read pointer lies in.
impl Ring {
    pub(super) fn field(&self, offset: u64) -> u64 {
        self.read_pointer.wrapping_sub(128).wrapping_add(offset)
    }

    pub(super) fn properties(&self, hardware: &Hardware) -> Access<u32> {
        hardware.memory.seen_by(self.gpu).read(self.field(180))
    }

    /// The signal through which the queue asks the runtime for help.
    pub(super) fn inactive_signal(&self, hardware: &Hardware) -> Access<u64> {
        hardware.memory.seen_by(self.gpu).read(self.field(192))
    }

    fn slot(&self, index: u64) -> u64 {
        index % (self.size / 64)
    }
}

pub(super) struct Compute {
    ring: Ring,
    /// More than one only while kernels are reordered.
    runs: Vec<Run>,
    /// Whether the packet at the read index is the last of `runs`.
    head_is_running: bool,
    /// The dependencies that the barrier at the read index has already seen at zero.
    satisfied: u8,
    commands: Option<pm4::Commands>,
    scratch: Scratch,
}

impl Compute {
    pub(super) fn new(ring: Ring) -> Self {
        Self {
            ring,
            runs: Vec::new(),
            head_is_running: false,
            satisfied: 0,
            commands: None,
            scratch: Scratch::default(),
        }
    }

    pub(super) fn kernels_running(&self) -> usize {
        self.runs.iter().filter(|run| !run.has_ended()).count()
    }

    /// Completes a kernel or deals with one packet; false if neither is possible yet.
    pub(super) fn step(
        &mut self,
        cursor: &mut Cursor,
        hardware: &mut Hardware,
        round: &mut Round,
    ) -> Result<bool, Halt> {
        for index in 0..self.runs.len() {
            if let Some(times) = self.runs[index].advance(hardware, round)? {
                let run = self.runs.remove(index);
                if self.head_is_running && index == self.runs.len() {
                    self.retire(cursor, hardware)?;
                }
                self.complete(&run.packet, times, hardware)?;
                self.scratch.give_back(&self.ring, &run, hardware)?;
                return Ok(true);
            }
        }
        if self.head_is_running || cursor.read >= cursor.limit {
            return Ok(false);
        }

        let (space, address) = (
            hardware.memory.seen_by(self.ring.gpu),
            self.ring.base + 64 * self.ring.slot(cursor.read),
        );
        let header = space.atomic::<AtomicU16>(address)?.load(Ordering::Acquire);
        if header & 0xFF == INVALID || (header & BARRIER_BIT != 0 && !self.runs.is_empty()) {
            return Ok(false);
        }
        let packet = Packet(space.read(address)?);
        let done = match (header & 0xFF, (packet.0[0] >> 16) as u8) {
            (DISPATCH, _) => return self.launch(packet, cursor, hardware),
            (BARRIER_AND, _) => self.dependencies(&packet, hardware)?.0,
            (BARRIER_OR, _) => self.dependencies(&packet, hardware)?.1,
            (VENDOR, VENDOR_BARRIER_VALUE) => self.value_reached(&packet, hardware)?,
            (VENDOR, VENDOR_PM4) => self.runs.is_empty() && self.run_commands(&packet, hardware)?,
            _ => return self.reject(&packet, hardware),
        };
        if done {
            let now = clock::now();
            self.retire(cursor, hardware)?;
            self.complete(&packet, [now, now], hardware)?;
        }
        Ok(done)
    }

    fn launch(
        &mut self,
        packet: Packet,
        cursor: &mut Cursor,
        hardware: &mut Hardware,
    ) -> Result<bool, Halt> {
        let Some(mut run) = Run::new(packet, &self.ring, self.ring.slot(cursor.read), hardware)
        else {
            return self.reject(&packet, hardware);
        };
        if !self.scratch.is_ready(&self.ring, &run, self.runs.is_empty(), hardware)? {
            return Ok(false);
        }
        run.start(hardware);
        self.runs.push(run);
        self.head_is_running = true;
        if hardware.faults.reorders() {
            self.retire(cursor, hardware)?;
        }
        Ok(true)
    }

    /// Whether all, and whether any, of a barrier's signals have been zero.
    fn dependencies(&mut self, packet: &Packet, hardware: &Hardware) -> Access<(bool, bool)> {
        let mut present = 0;
        for index in (1..=5).filter(|&index| packet.word(index) != 0) {
            present |= 1 << index;
            if self.satisfied & 1 << index == 0
                && hardware.signal_value(self.ring.gpu, packet.word(index))? == 0
            {
                self.satisfied |= 1 << index;
            }
        }
        Ok((self.satisfied == present, self.satisfied != 0 || present == 0))
    }

    fn value_reached(&self, packet: &Packet, hardware: &Hardware) -> Access<bool> {
        if packet.word(1) == 0 {
            return Ok(true);
        }
        let value = hardware.signal_value(self.ring.gpu, packet.word(1))? & packet.word(3) as i64;
        let wanted = packet.word(2) as i64;
        Ok(match packet.0[8] {
            0 => value == wanted,
            1 => value != wanted,
            2 => value < wanted,
            _ => value >= wanted,
        })
    }

    fn run_commands(&mut self, packet: &Packet, hardware: &mut Hardware) -> Result<bool, Halt> {
        let commands = match &mut self.commands {
            Some(commands) => commands,
            None => self.commands.insert(pm4::Commands::fetch(packet, &self.ring, hardware)?),
        };
        commands.run(hardware)
    }

    /// Hands the slot at the read index back to the producers.
    fn retire(&mut self, cursor: &mut Cursor, hardware: &Hardware) -> Access<()> {
        (self.head_is_running, self.satisfied, self.commands) = (false, 0, None);
        let space = hardware.memory.seen_by(self.ring.gpu);
        space
            .atomic::<AtomicU16>(self.ring.base + 64 * self.ring.slot(cursor.read))?
            .store(INVALID, Ordering::Release);
        cursor.advance(1, &self.ring, space)
    }

    fn complete(&self, packet: &Packet, times: [u64; 2], hardware: &mut Hardware) -> Access<()> {
        const PROFILING: u32 = 1 << 3;
        let timed = self.ring.properties(hardware)? & PROFILING != 0;
        hardware.complete(self.ring.gpu, packet.completion_signal(), timed.then_some(times))
    }

    fn reject(&self, packet: &Packet, hardware: &mut Hardware) -> Result<bool, Halt> {
        const UNSUPPORTED_PACKET: u64 = 1 << 19;
        let space = hardware.memory.seen_by(self.ring.gpu);
        let [reason, event]: [u64; 2] = space.read(self.ring.save_area + 24)?;
        if reason != 0 {
            space.write(reason, UNSUPPORTED_PACKET)?;
            hardware.interrupt(event as u32);
        }
        Err(Halt::Invalid(format!("an invalid AQL packet: {:08x?}", packet.0)))
    }
}
