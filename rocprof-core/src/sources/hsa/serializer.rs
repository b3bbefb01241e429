//! Lets one serialized kernel at a time run on each GPU.
//!
//! A queue says when it has reached such a kernel, and waits at a gate. Turns go only to kernels that
//! are ready, so dependencies between queues cannot deadlock, and they do not depend on any context
//! being active, so pausing cannot either. The completion thread gives the turns. While that is held up
//! in a tool's callback, which may be waiting for these very kernels, a deputy does.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex, Weak};
use std::time::{Duration, Instant};

use rocprof_os::fork::PerProcess;
use rocprof_os::{lock, warn_once};

use super::in_flight::Extra;
use super::queue::Queue;
use crate::agent::Agent;
use crate::runtime::Signal;
use crate::service::{Additions, Savers, Turn, Worker};

const PATIENCE_VARIABLE: &str = "ROCPROF_SERIALIZE_TIMEOUT_MS";
const DEFAULT_PATIENCE: Duration = Duration::from_secs(30);
/// The deputy steps in when the completion thread has not come by for this long, and then polls.
const ABSENCE: Duration = Duration::from_millis(20);
const DEPUTY_POLL: Duration = Duration::from_micros(100);

static PATIENCE: LazyLock<Duration> = LazyLock::new(|| {
    let milliseconds =
        std::env::var(PATIENCE_VARIABLE).ok().and_then(|text| text.trim().parse().ok());
    milliseconds.map_or(DEFAULT_PATIENCE, Duration::from_millis)
});
static SERIALIZER: PerProcess<Mutex<Serializer>> = PerProcess::new();
static DEPUTY: Worker = Worker::new("rocprof-gates");

#[derive(Default)]
struct Serializer {
    /// By queue, and in the order of their slots.
    waiting: BTreeMap<u64, VecDeque<Gate>>,
    running: Vec<(Gate, Instant)>,
    /// How often the completion thread has come by.
    visits: u64,
    has_deputy: bool,
}

struct Gate {
    queue: u64,
    agent: &'static Agent,
    slot: u64,
    dispatch_id: u64,
    ready: Signal,
    gate: Signal,
    /// It ends the turn, unless a service will keep that. It is used again once the turn is gone.
    done: Option<Signal>,
    savers: Savers,
    /// Its flag says whether it has had the GPU to itself.
    turn: Weak<AtomicBool>,
}

/// Puts a kernel in line. Call [`appoint_deputy`] once the queue's lock is released.
pub(super) fn line_up(
    queue: &Queue,
    [slot, dispatch_id]: [u64; 2],
    extra: Extra,
    additions: &mut Additions,
) -> Turn {
    let (turn, Extra { ready, gate, done }) = (Turn(Arc::default()), extra);
    let (agent, done, weak) =
        (queue.agent, (!additions.keeps_turn).then_some(done), Arc::downgrade(&turn.0));
    let (savers, mut serializer) = (std::mem::take(&mut additions.savers), lock(SERIALIZER.get()));
    let line = serializer.waiting.entry(queue.id).or_default();
    // Threads that share the queue come in any order.
    let position =
        line.iter().rposition(|other| other.slot <= slot).map_or(0, |earlier| earlier + 1);
    line.insert(
        position,
        Gate { queue: queue.id, agent, slot, dispatch_id, ready, gate, done, savers, turn: weak },
    );
    turn
}

/// The queue's signals are about to be destroyed.
pub(super) fn forget_queue(queue: &Queue) {
    let mut serializer = lock(SERIALIZER.get());
    serializer.waiting.remove(&queue.id);
    let its = serializer.running.iter_mut().filter(|(gate, _)| gate.queue == queue.id);
    its.for_each(|(gate, _)| gate.done = None);
}

/// The completion thread's visit. Returns whether it gave a turn, and whether any kernel has or awaits one.
pub(super) fn give_turns() -> (bool, bool) {
    let mut serializer = lock(SERIALIZER.get());
    serializer.visits += 1;
    let (has_given, overdue) = serializer.give_turns();
    let is_busy = !serializer.running.is_empty() || serializer.has_waiting();
    drop(serializer);
    overdue.inspect(|agent| warn_of_mixing(agent));
    (has_given, is_busy)
}

pub(super) fn appoint_deputy() {
    if !std::mem::replace(&mut lock(SERIALIZER.get()).has_deputy, true) {
        DEPUTY.give(stand_by);
    }
}

fn stand_by() {
    let mut visits = None;
    loop {
        let (mut serializer, mut overdue) = (lock(SERIALIZER.get()), None);
        serializer.has_deputy = serializer.has_waiting();
        if !serializer.has_deputy {
            return;
        }
        let is_absent = visits.replace(serializer.visits) == visits;
        if is_absent {
            let is_over = |(gate, _): &mut (Gate, _)| gate.done.is_some_and(Signal::has_fired);
            serializer
                .running
                .extract_if(.., is_over)
                .for_each(|(gate, _)| gate.savers.iter().for_each(|save| save()));
            overdue = serializer.give_turns().1;
        }
        drop(serializer);
        overdue.inspect(|agent| warn_of_mixing(agent));
        std::thread::sleep(if is_absent { DEPUTY_POLL } else { ABSENCE });
    }
}

fn warn_of_mixing(agent: &Agent) {
    warn_once!(
        "a serialized kernel on {agent} has run for {:?} and may be waiting for another, which now runs \
         beside it; their measurements mix. Set {PATIENCE_VARIABLE} higher if it is merely long",
        *PATIENCE
    );
}

impl Serializer {
    fn has_waiting(&self) -> bool {
        self.waiting.values().any(|line| !line.is_empty())
    }

    /// Offers a turn to each queue's next kernel, oldest first. Returns whether one took it, and a GPU
    /// on which one was let in beside another.
    fn give_turns(&mut self) -> (bool, Option<&'static Agent>) {
        self.running.retain(|(gate, _)| gate.turn.strong_count() > 0);
        let next = self.waiting.values_mut().filter_map(|line| {
            while line.pop_front_if(|gate| gate.turn.strong_count() == 0).is_some() {}
            let gate = line.front().filter(|gate| gate.ready.has_fired())?;
            Some((gate.dispatch_id, gate.agent, line))
        });
        let mut ready: smallvec::SmallVec<[_; 8]> = next.collect();
        ready.sort_by_key(|(dispatch_id, ..)| *dispatch_id);
        let (mut has_given, mut overdue) = (false, None);
        for (_, agent, line) in ready {
            let holders = || self.running.iter().filter(|(gate, _)| gate.agent.id() == agent.id());
            if holders().any(|(_, since)| since.elapsed() < *PATIENCE) {
                continue;
            }
            let is_alone = holders().next().is_none();
            overdue = overdue.or((!is_alone).then_some(agent));
            holders()
                .filter_map(|(gate, _)| gate.turn.upgrade())
                .for_each(|turn| turn.store(false, Relaxed));
            let Some(gate) = line.pop_front() else { continue };
            gate.turn.upgrade().inspect(|turn| turn.store(is_alone, Relaxed));
            gate.gate.fire();
            self.running.push((gate, Instant::now()));
            has_given = true;
        }
        (has_given, overdue)
    }
}
