//! The command processor of a compute queue.

use std::sync::atomic::{AtomicU16, Ordering};

use rocprof_sim_model::{Count, Fault};

use super::doorbell::Doorbell;
use super::read_index::ReadIndex;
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

    fn is_profiled(&self, hardware: &Hardware) -> Access<bool> {
        const PROFILING: u32 = 1 << 3;
        Ok(self.properties(hardware)? & PROFILING != 0)
    }
}

/// The packets of a compute queue.
impl Ring {
    pub(super) fn slots(&self) -> u64 {
        self.size / 64
    }

    fn address(&self, index: u64) -> u64 {
        self.base + 64 * (index % self.slots())
    }

    fn header<'a>(&self, index: u64, hardware: &'a Hardware) -> Access<&'a AtomicU16> {
        hardware.memory.seen_by(self.gpu).atomic(self.address(index))
    }

    /// A packet's header, once its producer has written it.
    pub(super) fn valid_header(&self, index: u64, hardware: &Hardware) -> Access<Option<u16>> {
        let header = self.header(index, hardware)?.load(Ordering::Acquire);
        Ok((header & 0xFF != INVALID).then_some(header))
    }
}

pub(super) struct Compute {
    ring: Ring,
    doorbell: Doorbell,
    read_index: ReadIndex,
    /// The profiling bit at the first dispatch, or when the queue was last mapped since.
    latched_profiling: Option<bool>,
    /// More than one only while kernels are reordered.
    runs: Vec<Run>,
    /// Whether the packet at the read index is the last of `runs`.
    head_is_running: bool,
    /// The packet at the read index, if it has been read and waits. Later changes to its slot go unseen.
    waiting: Option<Packet>,
    /// The dependencies that the barrier at the read index has already seen at zero.
    satisfied: u8,
    commands: Option<pm4::Commands>,
    scratch: Scratch,
}

impl Compute {
    pub(super) fn new(ring: Ring) -> Self {
        Self {
            ring,
            doorbell: Doorbell::default(),
            read_index: ReadIndex::default(),
            latched_profiling: None,
            runs: Vec::new(),
            head_is_running: false,
            waiting: None,
            satisfied: 0,
            commands: None,
            scratch: Scratch::default(),
        }
    }

    pub(super) fn kernels_running(&self) -> usize {
        self.runs.iter().filter(|run| !run.has_ended()).count()
    }

    pub(super) fn remap(&mut self, hardware: &Hardware) -> Access<()> {
        if self.latched_profiling.is_some() {
            self.latched_profiling = Some(self.ring.is_profiled(hardware)?);
        }
        self.read_index.catch_up(&self.ring, hardware)
    }

    /// Completes a kernel or deals with one packet; false if neither is possible yet.
    pub(super) fn step(
        &mut self,
        hardware: &mut Hardware,
        round: &mut Round,
    ) -> Result<bool, Halt> {
        self.doorbell.listen(&self.ring, hardware)?;
        self.read_index.follow(&self.ring, hardware, round)?;
        for index in 0..self.runs.len() {
            if let Some(times) = self.runs[index].advance(hardware, round)? {
                let run = self.runs.remove(index);
                if self.head_is_running && index == self.runs.len() {
                    self.retire(hardware)?;
                }
                self.complete(&run.packet, times, hardware)?;
                self.scratch.give_back(&self.ring, &run, hardware)?;
                return Ok(true);
            }
        }
        if self.head_is_running {
            return Ok(false);
        }
        let Some(packet) = self.head(hardware)? else { return Ok(false) };
        let done = match (packet.0[0] as u16 & 0xFF, (packet.0[0] >> 16) as u8) {
            (DISPATCH, _) => return self.launch(packet, hardware),
            (BARRIER_AND, _) => self.dependencies(&packet, hardware)?.0,
            (BARRIER_OR, _) => self.dependencies(&packet, hardware)?.1,
            (VENDOR, VENDOR_BARRIER_VALUE) => self.value_reached(&packet, hardware)?,
            (VENDOR, VENDOR_PM4) => self.runs.is_empty() && self.run_commands(&packet, hardware)?,
            _ => return self.reject(&packet, hardware),
        };
        if done {
            let now = clock::now();
            self.retire(hardware)?;
            self.complete(&packet, [now, now], hardware)?;
        } else {
            self.waiting = Some(packet);
        }
        Ok(done)
    }

    /// The packet at the read index, if it may be taken.
    fn head(&mut self, hardware: &mut Hardware) -> Access<Option<Packet>> {
        let index = self.read_index.get();
        if self.waiting.is_some() || !self.doorbell.admits(index, &self.ring, hardware)? {
            return Ok(self.waiting);
        }
        let space = hardware.memory.seen_by(self.ring.gpu);
        self.ring
            .valid_header(index, hardware)?
            .filter(|header| header & BARRIER_BIT == 0 || self.runs.is_empty())
            .map(|_| space.read(self.ring.address(index)).map(Packet))
            .transpose()
    }

    fn launch(&mut self, packet: Packet, hardware: &mut Hardware) -> Result<bool, Halt> {
        let index = self.read_index.get();
        let Some(mut run) = Run::new(packet, &self.ring, index % self.ring.slots(), hardware)
        else {
            return self.reject(&packet, hardware);
        };
        if run.private_bytes() != 0 {
            // Asked for scratch memory, the runtime looks for the packet at the read index.
            self.read_index.catch_up(&self.ring, hardware)?;
        }
        if !self.scratch.is_ready(&self.ring, &run, index, self.runs.is_empty(), hardware)? {
            return Ok(false);
        }
        if self.latched_profiling.is_none() {
            self.latched_profiling = Some(self.ring.is_profiled(hardware)?);
        }
        if !self.doorbell.was_rung_for(index) {
            self.doorbell.listen(&self.ring, hardware)?;
            run.code.count(Count::KernelsEarly, (!self.doorbell.was_rung_for(index)).into());
        }
        run.start(hardware);
        self.runs.push(run);
        self.head_is_running = true;
        if hardware.faults.reorders() {
            self.retire(hardware)?;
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
    fn retire(&mut self, hardware: &Hardware) -> Access<()> {
        (self.head_is_running, self.waiting, self.satisfied, self.commands) =
            (false, None, 0, None);
        self.ring.header(self.read_index.get(), hardware)?.store(INVALID, Ordering::Release);
        hardware.logged_packets.as_ref().inspect(|tally| tally.increment());
        self.read_index.advance(&self.ring, hardware)
    }

    fn complete(&self, packet: &Packet, times: [u64; 2], hardware: &mut Hardware) -> Access<()> {
        if packet.completion_signal() == 0 {
            return Ok(());
        }
        let timed = match self.latched_profiling {
            Some(latched) if hardware.faults.has(Fault::LatchedProfiling) => latched,
            _ => self.ring.is_profiled(hardware)?,
        };
        hardware.complete(self.ring.gpu, packet.completion_signal(), timed.then_some(times))
    }

    fn reject(&mut self, packet: &Packet, hardware: &mut Hardware) -> Result<bool, Halt> {
        const UNSUPPORTED_PACKET: u64 = 1 << 19;
        self.read_index.catch_up(&self.ring, hardware)?;
        let space = hardware.memory.seen_by(self.ring.gpu);
        let [reason, event]: [u64; 2] = space.read(self.ring.save_area + 24)?;
        if reason != 0 {
            space.write(reason, UNSUPPORTED_PACKET)?;
            hardware.interrupt(event as u32);
        }
        Err(Halt::Invalid(format!("an invalid AQL packet: {:08x?}", packet.0)))
    }
}
