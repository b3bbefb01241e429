//! The thread that notices finished kernels and copies, and reports them.
//!
//! It polls while work is in flight, and sleeps until woken otherwise. So a launch costs no system
//! call and no interrupt, and the runtime's own handler thread never runs a tool's code.

mod watched;
mod watcher;

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use rocprof_os::fork::PerProcess;
use rocprof_os::{last, lock, shield, warn_once};
use rocprof_schema::{Error, Result};
use watcher::{Pass, Watcher};

use super::in_flight::InFlight;
use super::queue::{Exchange, Queue};
use crate::engine::fault::contain;
use crate::engine::thread::{self, Role, Thread};

/// How many more dispatches than its ring holds a queue may have before launching is slowed down.
const BACKLOG: usize = 16_384;
const THROTTLE: Duration = Duration::from_micros(200);
/// The time between polls is an eighth of the time since something happened, within these limits.
const SHORTEST_POLL: Duration = Duration::from_micros(500);
const SHORTEST_SERIALIZED_POLL: Duration = Duration::from_micros(10);
const LONGEST_POLL: Duration = Duration::from_millis(8);
/// Polling goes on for this long after the last completion, which spares the next launch a wake-up.
const LINGER: Duration = Duration::from_millis(20);
/// A flush gives up when the thread has been in one callback for this long.
const STALL: Duration = Duration::from_secs(30);
/// At exit or shutdown, running kernels are waited for this long.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Hub {
    state: Mutex<State>,
    work: Condvar,
    served: Condvar,
    in_flight: AtomicUsize,
    awake: AtomicBool,
    /// Rises with each completion.
    progress: AtomicU64,
}

/// Work other than a kernel that completes a signal: a copy, or an event's barrier.
pub(super) trait Awaited: Send {
    fn is_over(&self) -> bool;

    /// Reports it as it stands, over or not. Returns false if it is counted as lost.
    fn report(&self, thread: &Thread) -> bool;
}

#[derive(Default)]
struct State {
    started: bool,
    nudged: bool,
    new_queues: Vec<Arc<Queue>>,
    others: Vec<Box<dyn Awaited>>,
    sweeps_asked: u64,
    sweeps_served: u64,
    abandon: bool,
}

static HUB: PerProcess<Hub> = PerProcess::new();

pub(super) fn hub() -> &'static Hub {
    HUB.get()
}

/// What the completion thread is to be told of some launches, once their queue's lock has been released.
#[derive(Clone, Copy, Default)]
pub(super) struct Alert(u8);

impl Alert {
    const WAKE: u8 = 1;
    const NEW_QUEUE: u8 = 2;
    const SERIALIZED: u8 = 4;
    const BACKLOGGED: u8 = 8;

    /// Counts dispatches that have been [handed over](hand_over), before the lock is released.
    #[inline(always)]
    pub(super) fn note(
        &mut self,
        queue: &Queue,
        exchange: &mut Exchange,
        dispatches: usize,
        is_serialized: bool,
    ) {
        let hub = queue.hub;
        hub.in_flight.fetch_add(dispatches, SeqCst);
        let waiting = exchange.launched.len();
        if is_serialized || waiting > BACKLOG || !exchange.watched || !hub.awake.load(SeqCst) {
            std::hint::cold_path();
            let is_backlogged = waiting > queue.size as usize + BACKLOG;
            self.0 |= Self::WAKE
                | (u8::from(!std::mem::replace(&mut exchange.watched, true)) * Self::NEW_QUEUE)
                | (u8::from(is_serialized) * Self::SERIALIZED)
                | (u8::from(is_backlogged) * Self::BACKLOGGED);
        }
    }

    #[inline(always)]
    pub(super) fn raise(self, queue: &Arc<Queue>) {
        #[cold]
        fn raise(reasons: u8, queue: &Arc<Queue>) {
            let has = |reason| reasons & reason != 0;
            has(Alert::SERIALIZED).then(super::serializer::appoint_deputy);
            queue.hub.alert(has(Alert::NEW_QUEUE).then_some(queue), has(Alert::BACKLOGGED));
        }
        if self.0 != 0 {
            raise(self.0, queue);
        }
    }
}

#[inline(always)]
pub(super) fn hand_over(exchange: &mut Exchange, dispatch: Box<InFlight>) {
    if dispatch.slot < exchange.highest_slot {
        exchange.disordered = true;
    } else {
        exchange.highest_slot = dispatch.slot;
    }
    exchange.launched.push(dispatch);
}

/// Such work is about to be submitted. It must come to [`work_launched`] or [`work_refused`].
pub(super) fn expect_work() {
    HUB.get().in_flight.fetch_add(1, SeqCst);
    super::switch::turn_on();
}

pub(super) fn work_refused() {
    HUB.get().in_flight.fetch_sub(1, SeqCst);
}

pub(super) fn work_launched(work: Box<dyn Awaited>) {
    let hub = HUB.get();
    let mut state = lock(&hub.state);
    state.others.push(work);
    let backlogged = state.others.len() > BACKLOG;
    drop(state);
    if backlogged || !hub.awake.load(SeqCst) {
        hub.alert(None, backlogged);
    }
}

/// Whether no kernel or copy is in flight.
pub(super) fn is_idle() -> bool {
    HUB.get().in_flight.load(SeqCst) == 0
}

pub(super) fn queue_closed() {
    let hub = HUB.get();
    let state = lock(&hub.state);
    if state.started {
        hub.nudge(state);
    }
}

/// Returns when all work that has finished has been reported. Our own threads cannot wait for that.
pub(crate) fn sweep() -> Result<()> {
    let hub = HUB.get();
    if hub.in_flight.load(SeqCst) == 0 { Ok(()) } else { hub.sweep(false) }
}

/// Gives running work a little time to finish.
pub(super) fn wait_for_work_in_flight() {
    let (hub, began) = (HUB.get(), Instant::now());
    let may_wait = thread::current().role.get() == Role::Program;
    while may_wait && sweep().is_ok() && hub.in_flight.load(SeqCst) > 0 && began.elapsed() < GRACE {
        shield::sleep(SHORTEST_POLL);
    }
}

/// Counts what has not finished as lost, and gives the closed queues' signals back.
pub(super) fn abandon_work_in_flight() {
    HUB.get().sweep(true).unwrap_or_else(rocprof_os::warn);
}

impl Hub {
    #[inline(never)]
    fn alert(&'static self, new_queue: Option<&Arc<Queue>>, backlogged: bool) {
        let mut state = lock(&self.state);
        state.new_queues.extend(new_queue.cloned());
        self.nudge(state);
        // A blocked callback must not make memory grow at the program's full speed. Blocking outright
        // could deadlock, since the callback may be waiting for the program.
        if backlogged && thread::current().role.get() == Role::Program {
            shield::sleep(THROTTLE);
        }
    }

    fn nudge(&'static self, mut state: MutexGuard<'_, State>) {
        state.nudged = true;
        let started = std::mem::replace(&mut state.started, true);
        drop(state);
        if started {
            self.work.notify_one();
        } else if let Err(error) = thread::spawn("rocprof-complete", || self.run()) {
            warn_once!(
                "could not start a thread ({error}); kernels and copies are not reported until one starts"
            );
            lock(&self.state).started = false;
        }
    }

    fn sweep(&'static self, abandon: bool) -> Result<()> {
        let mut state = lock(&self.state);
        if !state.started {
            return Ok(());
        }
        state.abandon |= abandon;
        state.sweeps_asked += 1;
        let wanted = state.sweeps_asked;
        self.nudge(state);
        if thread::current().role.get() != Role::Program {
            return Ok(());
        }
        let mut state = lock(&self.state);
        while state.sweeps_served < wanted {
            let progress = self.progress.load(Relaxed);
            let timed_out;
            (state, timed_out) = rocprof_os::wait_at_most(&self.served, state, STALL, |it| {
                it.sweeps_served < wanted
            });
            if timed_out && self.progress.load(Relaxed) == progress {
                return Err(Error::Stalled);
            }
        }
        Ok(())
    }

    fn run(&'static self) {
        let thread = thread::current();
        thread.role.set(Role::Completion);
        let mut watcher = Watcher::new(self);
        let (mut others, mut last_event) = (Vec::new(), Instant::now());
        let mut state = lock(&self.state);
        loop {
            self.awake.store(true, SeqCst);
            let (nudged, asked) = (std::mem::take(&mut state.nudged), state.sweeps_asked);
            let pass = match (std::mem::take(&mut state.abandon), asked > state.sweeps_served) {
                (true, _) => Pass::Last,
                (_, true) => Pass::Thorough,
                _ => Pass::Quick,
            };
            watcher.watch(state.new_queues.drain(..));
            std::mem::swap(&mut others, &mut state.others);
            drop(state);

            let moved = contain(|| watcher.pass(thread, pass, &mut others)).unwrap_or(false);
            if moved || nudged {
                last_event = Instant::now();
            }

            state = lock(&self.state);
            if std::mem::replace(&mut state.sweeps_served, asked) != asked {
                self.served.notify_all();
            }
            if state.nudged {
                continue;
            }
            let quiet = last_event.elapsed();
            // A launch that finds the flag set counts on being seen by the next check.
            self.awake.store(quiet < LINGER, SeqCst);
            if quiet >= LINGER && self.in_flight.load(SeqCst) == 0 {
                let must_end;
                (state, must_end) = last::idle(&self.state, &self.work, state, |it| !it.nudged);
                if must_end && watcher.is_empty() {
                    return state.started = false;
                }
            } else {
                self.awake.store(true, SeqCst);
                let shortest =
                    if watcher.is_serializing { SHORTEST_SERIALIZED_POLL } else { SHORTEST_POLL };
                let pause = (quiet / 8).clamp(shortest, LONGEST_POLL);
                state = rocprof_os::wait_for(&self.work, state, pause);
            }
        }
    }
}
