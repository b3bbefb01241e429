//! What all queues share: memory, the GPUs' own state, and the way to a signal's waiters.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering};

use rocprof_sim_model::settings::Settings;
use rocprof_sim_model::{Count, Fault, Gpu};

use super::kernels::Kernels;
use super::log::{Log, Tally};
use super::registers::Registers;
use super::sampling::Sampling;
use crate::clock;
use crate::faults::Faults;
use crate::memory::{Access, Mapping, Memory};

/// Doorbells of a GPU, and so the most queues that a process can have.
pub(crate) const DOORBELLS: usize = 1024;

/// Where a GPU's doorbells lie in the device file. Old runtimes need the low half to be zero.
pub(crate) fn doorbell_offset(gpu: usize) -> u64 {
    (gpu as u64 + 1) << 32
}

/// Offsets in `amd_signal_t`.
mod signal {
    pub(super) const VALUE: u64 = 8;
    pub(super) const MAILBOX: u64 = 16;
    pub(super) const EVENT: u64 = 24;
    pub(super) const TIMES: u64 = 32;
    /// Bits of a handle in a packet.
    pub(super) const HINTS: u64 = 0x3f;
    pub(super) const TIMES_HINT: u64 = 0x30;
    pub(super) const NO_TIMES: u64 = 0x20;
}

pub(crate) struct Hardware {
    pub(crate) memory: Memory,
    pub(crate) gpus: Vec<GpuState>,
    pub(crate) kernels: Kernels,
    pub(super) logged_packets: Option<Tally>,
    pub(crate) faults: Faults,
    pub(crate) subscribers: Vec<crate::reports::Subscriber>,
    pub(super) doorbells_recovered: u64,
    /// Events to set, and when.
    pub(super) interrupts: VecDeque<(u64, u32)>,
}

pub(crate) struct GpuState {
    pub(super) model: Gpu,
    pub(super) doorbells: Mapping,
    pub(super) registers: Registers,
    /// Kernels running.
    pub(super) running: usize,
    /// The address that the runtime gave its trap handler.
    pub(crate) trap_memory: u64,
    pub(crate) sampling: Sampling,
    /// Whether this process holds the profiler's device lock.
    pub(crate) locked: bool,
    /// Whether it has turned off the Peak Tops Limiter.
    pub(crate) unlimited: bool,
    /// For each doorbell, whether the counters see its queue's waves.
    pub(crate) counted_queues: [bool; DOORBELLS],
}

impl Hardware {
    pub(crate) fn new(settings: &Settings, file: &File) -> io::Result<Self> {
        let gpus = settings.gpus.iter().enumerate().map(|(index, &model)| {
            let doorbells = Mapping::new(file, doorbell_offset(index), 8 * DOORBELLS)?;
            Ok(GpuState {
                model,
                doorbells,
                registers: Registers::new(
                    model.chip(),
                    index,
                    settings.faults.contains(&Fault::SilentEngines),
                ),
                running: 0,
                trap_memory: 0,
                sampling: Sampling::default(),
                locked: false,
                unlimited: false,
                counted_queues: [false; DOORBELLS],
            })
        });
        let (mut kernels, mut faults) =
            (Kernels::new(Log::from_environment("tsv")?), Faults::default());
        settings.rules.iter().for_each(|rule| kernels.add_rule(rule.clone()));
        settings.faults.iter().for_each(|&fault| faults.add(fault));
        let gpus = gpus.collect::<io::Result<_>>()?;
        Ok(Self {
            memory: Memory::default(),
            gpus,
            kernels,
            logged_packets: Log::from_environment("packets")?
                .map(|mut log| log.add_line("packets"))
                .transpose()?,
            faults,
            subscribers: Vec::new(),
            doorbells_recovered: 0,
            interrupts: VecDeque::new(),
        })
    }

    pub(crate) fn total(&self, count: Count, pattern: &str) -> u64 {
        match count {
            Count::DoorbellsRecovered => self.doorbells_recovered,
            _ => self.kernels.total(count, pattern),
        }
    }

    pub(super) fn interrupt(&mut self, event: u32) {
        let delay = self.faults.interrupt_delay;
        self.interrupts.push_back((if delay == 0 { 0 } else { clock::now() + delay }, event));
    }

    pub(super) fn signal_value(&self, gpu: usize, signal: u64) -> Access<i64> {
        let value =
            self.memory.seen_by(gpu).atomic::<AtomicU64>(signal.wrapping_add(signal::VALUE))?;
        Ok(value.load(Ordering::Acquire) as i64)
    }

    pub(super) fn store_signal(&mut self, gpu: usize, signal: u64, value: u64) -> Access<()> {
        self.change_signal(gpu, signal, |current| current.store(value, Ordering::Release))
    }

    /// Decrements a packet's completion signal, after storing its start and end.
    pub(super) fn complete(
        &mut self,
        gpu: usize,
        signal: u64,
        times: Option<[u64; 2]>,
    ) -> Access<()> {
        let (hints, signal) = (signal & signal::HINTS, signal & !signal::HINTS);
        if let Some(times) = times.filter(|_| hints & signal::TIMES_HINT != signal::NO_TIMES) {
            let ticks = times.map(|time| clock::ticks(gpu, time));
            self.memory.seen_by(gpu).write(signal.wrapping_add(signal::TIMES), ticks)?;
        }
        self.change_signal(gpu, signal, |value| {
            value.fetch_sub(1, Ordering::AcqRel);
        })
    }

    fn change_signal(
        &mut self,
        gpu: usize,
        signal: u64,
        change: impl FnOnce(&AtomicU64),
    ) -> Access<()> {
        let space = self.memory.seen_by(gpu);
        // Read first: the signal may be freed as soon as its value changes.
        let mailbox: u64 = space.read(signal.wrapping_add(signal::MAILBOX))?;
        let event: u32 = space.read(signal + signal::EVENT)?;
        change(space.atomic(signal + signal::VALUE)?);
        if mailbox != 0 {
            space.write(mailbox, u64::from(event))?;
            self.interrupt(event);
        }
        Ok(())
    }
}
