//! Kernels and copies that share a signal of the program's, which has room for one pair of times.
//!
//! Each completes a signal of ours instead, and the forwarding thread then completes the program's.

use std::sync::{Arc, Mutex};

use rocprof_os::fork::PerProcess;
use rocprof_os::lock;
use rocprof_schema::Result;

use super::backlog::Backlog;
use super::queue::Queue;
use super::watch::Pending;
use super::{forwarder, timings};
use crate::runtime::{Runtime, Signal};

static RELAYS: PerProcess<Mutex<Backlog<Relay>>> = PerProcess::new();
static SPARE: PerProcess<Mutex<Vec<Signal>>> = PerProcess::new();

/// The program's signal is owed its completion even if the report has been given up.
struct Relay {
    ours: Signal,
    pending: Arc<Pending>,
    /// The slot in which ours stands.
    place: Option<(Arc<Queue>, u64)>,
}

/// An armed signal, to be passed to [`begin`] or [`put_back`].
pub(super) fn take_signal(runtime: &Runtime) -> Result<Signal> {
    let spare = lock(SPARE.get()).pop();
    spare.map_or_else(|| Signal::polled(runtime), Ok).inspect(|signal| signal.arm())
}

pub(super) fn put_back(unused: Signal) {
    lock(SPARE.get()).push(unused);
}

/// The work has been given `ours`. No queue's lock may be held.
pub(super) fn begin(ours: Signal, pending: Arc<Pending>, place: Option<(Arc<Queue>, u64)>) {
    timings::stand_in(pending.program.0, ours, true);
    lock(RELAYS.get()).push(Relay { ours, pending, place });
    forwarder::wake();
}

/// Completes the program's signals for the work that has finished. Returns whether there was any, and
/// whether there is more to come.
pub(super) fn forward(thoroughly: bool) -> (bool, bool) {
    let (mut relays, mut any) = (lock(RELAYS.get()), false);
    let is_over = |relay: &Relay| relay.ours.has_fired();
    relays.collect(thoroughly, is_over, |Relay { ours, pending, place }| {
        let Pending { runtime, work, program, .. } = *pending;
        let ticks = work.ticks(runtime, ours);
        timings::settle(program.0, ours, ticks);
        place.inspect(|(queue, slot)| queue.unswap(*slot));
        put_back(ours);
        // Before the program can know that the work has finished, so that its next flush has the record.
        let _ = pending.outcome.set(ticks);
        if let Some(subtract) = runtime.core.hsa_signal_subtract_screlease_fn {
            // SAFETY: the program keeps its signal until the work has completed it.
            unsafe { subtract(program.0, 1) };
        }
        any = true;
    });
    (any, !relays.is_empty())
}

/// Forgets the kernels of a queue that has been destroyed.
pub(super) fn forget_queue(queue: &Arc<Queue>) {
    forward(true);
    let is_there = |relay: &Relay| relay.place.as_ref().is_some_and(|(q, _)| Arc::ptr_eq(q, queue));
    lock(RELAYS.get()).collect(true, is_there, |Relay { ours, pending, .. }| {
        timings::settle(pending.program.0, ours, None);
        put_back(ours);
    });
}

pub(super) fn release_signals(runtime: &Runtime) {
    lock(SPARE.get()).drain(..).for_each(|signal| signal.destroy(runtime));
}

/// Keeps the forwarding thread off the signals while `shut_down` runs, and forgets them if it returns true.
pub(super) fn while_shutting_down(shut_down: impl FnOnce() -> bool) {
    let relays = std::mem::take(&mut *lock(RELAYS.get()));
    if shut_down() {
        lock(SPARE.get()).clear();
    } else {
        relays.into_iter().for_each(|relay| begin(relay.ours, relay.pending, relay.place));
    }
}
