//! Plays every GPU. It visits each queue in turn; a packet that must wait stays where it
//! is, so no queue blocks another.

mod aql;
mod counters;
mod doorbell;
mod effects;
mod hardware;
mod kernels;
mod log;
mod path;
mod pm4;
mod queue;
mod read_index;
mod registers;
mod run;
mod sampling;
mod scratch;
mod sdma;
mod symbols;
mod tokens;
mod trace;

use std::sync::MutexGuard;

use rocprof_sim_model::Fault;

pub(crate) use self::hardware::{DOORBELLS, Hardware, doorbell_offset};
pub(crate) use self::kernels::HostCall;
pub(crate) use self::queue::{Queue, Ring};
pub(crate) use self::sampling::Sampling;
use crate::clock;
use crate::events::Events;
use crate::memory::PageFault;

/// The longest sleep in nanoseconds, and so the longest that a doorbell goes unheard.
pub(crate) const LONGEST_NAP: u64 = 2_000_000;

pub(crate) struct State {
    pub(crate) hardware: Hardware,
    /// Indexed by queue id.
    pub(crate) queues: Vec<Option<Queue>>,
}

/// Why a queue cannot go on.
enum Halt {
    Memory(PageFault),
    Invalid(String),
}

impl From<PageFault> for Halt {
    fn from(fault: PageFault) -> Self {
        Self::Memory(fault)
    }
}

/// What one round of the queues found.
pub(crate) struct Round {
    pub(crate) progressed: bool,
    /// Whether packets are to be taken as soon as they are valid.
    pub(crate) eager: bool,
    /// When something next falls due.
    pub(crate) deadline: u64,
    /// Host functions to call once the device is unlocked.
    calls: Vec<run::PendingCall>,
}

impl Round {
    /// Whether `time` has come; if not, the engine will be awake for it.
    fn reached(&mut self, time: u64, now: u64) -> bool {
        if time > now {
            self.deadline = self.deadline.min(time);
        }
        time <= now
    }
}

pub(crate) fn visit_queues(mut state: MutexGuard<'_, State>, events: &Events) -> Round {
    let State { hardware, queues } = &mut *state;
    let eager = hardware.faults.has(Fault::EarlyPackets);
    let mut round = Round { progressed: false, eager, deadline: u64::MAX, calls: Vec::new() };
    for queue in queues.iter_mut().flatten() {
        let gpu = queue.ring.gpu;
        match queue.advance(hardware, &mut round) {
            Ok(()) => {}
            Err(Halt::Invalid(what)) => report!("a queue of virtual GPU {gpu} stopped at {what}"),
            Err(Halt::Memory(PageFault(address))) => {
                report!("virtual GPU {gpu} touched {address:#x}, which is not mapped to it");
                events.raise_memory_fault(gpu, address);
            }
        }
    }
    let mut interrupts = Vec::new();
    let now = clock::now();
    while let Some((_, event)) =
        hardware.interrupts.pop_front_if(|(due, _)| round.reached(*due, now))
    {
        interrupts.push(event);
    }
    drop(state);
    for event in interrupts {
        // The event may have been destroyed since, which is harmless.
        let _ = events.set(event);
    }
    round.calls.iter().for_each(run::PendingCall::make);
    round
}
