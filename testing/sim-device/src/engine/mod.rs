//! The thread that plays every GPU. It visits each queue in turn; a packet that must wait stays where it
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

use std::io;
use std::thread::{self, Thread};
use std::time::Duration;

use rocprof_sim_model::Fault;

pub(crate) use self::hardware::{DOORBELLS, Hardware, doorbell_offset};
pub(crate) use self::kernels::HostCall;
pub(crate) use self::queue::{Queue, Ring};
pub(crate) use self::sampling::Session;
use crate::clock;
use crate::device::{Device, State};
use crate::memory::PageFault;

/// Nanoseconds for which spinning is cheaper than sleeping.
const SPIN: u64 = 10_000;
/// The longest sleep in nanoseconds, and so the longest that a doorbell goes unheard.
const LONGEST_NAP: u64 = 2_000_000;
/// What stands for those two when the engine races producers to their doorbells.
const EAGER_SPIN: u64 = 1_000_000;
const EAGER_NAP: u64 = 100_000;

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
struct Round {
    progressed: bool,
    /// Whether packets are to be taken as soon as they are valid.
    eager: bool,
    /// When something next falls due.
    deadline: u64,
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

pub(crate) fn spawn(device: &'static Device) -> io::Result<Thread> {
    // The thread inherits this mask, so that the program's signals never land on it.
    // SAFETY: all-zero is a valid signal set, and the pointers are to live ones.
    let previous = unsafe {
        let (mut all, mut previous) = std::mem::zeroed();
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut previous);
        previous
    };
    let spawned = thread::Builder::new().name("rocprof-sim".into()).spawn(|| run(device));
    // SAFETY: the set was filled in above.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &previous, std::ptr::null_mut()) };
    Ok(spawned?.thread().clone())
}

fn run(device: &Device) {
    // SAFETY: this only makes the thread's own sleeps exact.
    unsafe { libc::prctl(libc::PR_SET_TIMERSLACK, 1000) };
    let mut busy_at = clock::now();
    loop {
        let round = visit_queues(device);
        round.calls.iter().for_each(run::PendingCall::make);
        let now = clock::now();
        if round.progressed {
            busy_at = now;
        }
        let (idle, until_due) = (now - busy_at, round.deadline.saturating_sub(now));
        let (spin, longest_nap) =
            if round.eager { (EAGER_SPIN, EAGER_NAP) } else { (SPIN, LONGEST_NAP) };
        if device.is_contended() {
            thread::park_timeout(Duration::from_nanos(SPIN));
        } else if idle > spin && until_due > SPIN {
            thread::park_timeout(Duration::from_nanos(
                (idle / 4).clamp(2 * SPIN, longest_nap).min(until_due),
            ));
        }
    }
}

fn visit_queues(device: &Device) -> Round {
    let mut state = device.lock();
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
                device.events.raise_memory_fault(gpu, address);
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
        let _ = device.events.set(event);
    }
    round
}
