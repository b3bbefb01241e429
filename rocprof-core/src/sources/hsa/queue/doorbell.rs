//! The program's reservations and doorbells, at which its packets are looked at.

use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, MutexGuard};
use std::time::Duration;

use hsa_sys::{CoreApiTable, hsa_queue_t, hsa_signal_t};
use rocprof_os::lock;

use super::claims::{Claim, NOBODY};
use super::patience::Verdict;
use super::ring::{Ring, Sight};
use super::{Launcher, Queue, State, registry};
use crate::engine::correlation;
use crate::engine::fault::{contain, guard};
use crate::engine::scope::{Attendee, Attendees};
use crate::engine::thread::{self, Thread};
use crate::runtime::Packet;
use crate::sources::hsa::completion::{self, Alert};
use crate::sources::hsa::launch::{self, Arrival};
use crate::sources::hsa::switch::original;
use crate::sources::hsa::{forwarder, watch};

/// The least time that a GPU is taken to need for a packet.
const PACKET_TIME: Duration = Duration::from_nanos(500);

/// Which packets are to be looked at.
#[derive(Clone, Copy)]
enum Due {
    /// Those of one owner, for which a doorbell has been rung with this value.
    Rung { owner: u64, value: u64 },
    /// Anyone's, up to this slot.
    Overdue(u64),
    /// Those that the GPU has taken without us.
    Passed,
}

impl Due {
    #[inline(always)]
    fn look(self, ring: &Ring, claim: &Claim<Launcher>) -> Option<(Packet, Sight)> {
        let slot = claim.slots.start;
        // HIP rings a batch with its first slot, so the value rung is no limit.
        let (is_due, is_rung) = match self {
            Self::Rung { owner: NOBODY, value } => (claim.owner == NOBODY, slot == value),
            Self::Rung { owner, value } => (claim.owner == owner, claim.slots.contains(&value)),
            Self::Overdue(last) => (slot <= last, false),
            Self::Passed => (slot < ring.read_index(), false),
        };
        is_due.then(|| ring.look(slot, is_rung)).flatten()
    }
}

impl State {
    /// Claims the slots before `end` that were reserved past us, or just before the arming.
    #[inline(always)]
    fn catch_up(&mut self, end: u64) {
        if let Some(slots) = self.claims.unseen_before(end) {
            self.claims.claim(slots, NOBODY, Launcher::unknown());
        }
    }

    /// The usual doorbell: for one kernel that this thread has just put in place, with no signal, no other
    /// launch under way and no tool's code to run. Returns false, having done nothing, for any other.
    #[inline(always)]
    fn launch_quietly(
        &mut self,
        thread: &Thread,
        queue: &Queue,
        slot: u64,
        alert: &mut Alert,
    ) -> bool {
        let Self { ring: Some(ring), proxy: None, claims, exchange, swaps, last_barrier, .. } =
            self
        else {
            return false;
        };
        claims.finish_sole(slot, |launcher| {
            let quiet =
                launcher.quiet().filter(|_| launcher.is_current(thread) && swaps.is_empty());
            let Some((listener, external)) = quiet else { return false };
            let Some((packet, Sight::Waiting)) = ring.look(slot, true) else { return false };
            let attach = |ours| ring.attach(slot, ours);
            let Some(mut flight) = launch::board(thread, exchange, &packet, attach) else {
                return false;
            };
            let id = correlation::uncounted_id(thread, listener);
            flight.slot = slot;
            flight.attendees = Attendees::from_buf([Attendee::with_ids(listener, id, external)]);
            completion::hand_over(queue, exchange, flight, alert);
            if packet.waits_for_earlier() {
                *last_barrier = slot;
            }
            ring.ring(slot);
            true
        })
    }
}

impl Queue {
    /// Looks at the packets that are due, and then passes on the doorbell `asked` and any that were
    /// held back. Returns the slots that it looked at.
    #[inline(never)]
    fn examine<'a>(
        self: &'a Arc<Self>,
        thread: &Thread,
        mut state: MutexGuard<'a, State>,
        due: Due,
        asked: Option<u64>,
    ) -> Option<RangeInclusive<u64>> {
        let (mut alert, mut spent, mut seen) = (Alert::default(), Vec::new(), None);
        while let State { ring: Some(ring), claims, swaps, last_barrier, .. } = &mut *state
            && let Some((claim, (mut packet, sight))) = claims.take(|claim| due.look(ring, claim))
        {
            let slot = claim.slots.start;
            seen = Some((seen.map_or(slot, |(first, _)| first), slot));
            if sight == Sight::Waiting && packet.waits_for_earlier() {
                *last_barrier = slot.max(*last_barrier);
            }
            if sight != Sight::Overwritten {
                swaps.undo_inherited(ring, slot, &mut packet);
            }
            let is_here = claim.launcher.is_current(thread)
                || (claim.owner == NOBODY && matches!(due, Due::Rung { .. }));
            let launcher = (!is_here).then(|| Box::new(claim.launcher.clone()));
            drop(state);

            let arrival = Arrival { queue: self, slot, packet: &packet, sight };
            let launched = contain(|| launch::launch(thread, arrival, launcher, &mut alert));
            state = launched.flatten().unwrap_or_else(|| lock(&self.state));
            if let Some(claim) = state.claims.finish(slot).filter(|c| c.launcher.holds_ids()) {
                spent.push(claim);
            }
        }
        let needs_tending = state.release(asked) && !std::mem::replace(&mut state.tended, true);
        let is_stopping = !registry::is_listening() && seen.is_some();
        drop(state);
        if needs_tending {
            forwarder::tend(self);
        }
        alert.raise(self);
        if is_stopping {
            registry::follow_listeners();
        }
        seen.map(|(first, last)| first..=last)
    }

    /// The program rings the doorbell. Returns false if the runtime is to be told instead.
    #[inline(always)]
    fn rung(self: &Arc<Self>, thread: &Thread, value: u64) -> bool {
        let (mut state, mut alert) = (lock(&self.state), Alert::default());
        if !state.launch_quietly(thread, self, value, &mut alert) {
            return self.rung_for_any(thread, state, value);
        }
        drop(state);
        alert.raise(self);
        true
    }

    #[inline(never)]
    fn rung_for_any<'a>(
        self: &'a Arc<Self>,
        thread: &Thread,
        mut state: MutexGuard<'a, State>,
        value: u64,
    ) -> bool {
        let Some(ring) = &state.ring else { return false };
        let end = ring.write_index();
        // Kernels may be in flight from before the stop, and this tells when they are over.
        if !state.claims.is_armed()
            && let (packet, true) = ring.read(value)
            && packet.waits_for_earlier()
            && (ring.read_index()..end).contains(&value)
        {
            state.last_barrier = state.last_barrier.max(value);
        }
        state.catch_up(end);
        let owner = state.claims.rung_for(thread.id.get(), value);
        if self.examine(thread, state, Due::Rung { owner, value }, Some(value)).is_none()
            && registry::is_listening()
        {
            lock(&self.state).patience.rung_late(value);
        }
        true
    }

    /// A proxy's doorbell has been rung past our hooks, by the GPU or by another tool.
    pub(super) fn rung_directly(self: &Arc<Self>) {
        let written = lock(&self.state).ring.as_ref().map(Ring::write_index);
        if let Some(value) = written.and_then(|index| index.checked_sub(1)) {
            self.rung(thread::current(), value);
        }
    }

    /// Does what the program is waiting for, `pause` after the last time. Returns how soon to come
    /// again, if that is needed.
    pub(in crate::sources::hsa) fn tend(self: &Arc<Self>, pause: Duration) -> Option<Duration> {
        let mut state = lock(&self.state);
        if let Some((blocker, held)) = state.claims.blocker().zip(state.claims.held()) {
            let verdict = state.patience.after(pause, blocker);
            if verdict == Verdict::GiveUp {
                state.claims.stop_waiting();
            }
            if verdict != Verdict::Wait {
                let seen = self.examine(thread::current(), state, Due::Overdue(held), None);
                state = lock(&self.state);
                seen.into_iter().for_each(|slots| state.patience.took_over(slots));
            }
        }
        state.tended = state.release(None);
        let refill = if state.proxy.is_some() { PACKET_TIME * self.size } else { Duration::MAX };
        state.tended.then_some(refill)
    }

    /// Counts the kernels that the GPU has taken without our seeing a doorbell for them.
    pub(super) fn count_missed_kernels(self: &Arc<Self>) {
        let mut state = lock(&self.state);
        if let Some(read) = state.ring.as_ref().map(Ring::read_index) {
            state.catch_up(read);
            self.examine(thread::current(), state, Due::Passed, None);
        }
    }
}

/// Does so for every queue.
pub(crate) fn count_missed_kernels() {
    if registry::is_listening() {
        registry::all().iter().for_each(Queue::count_missed_kernels);
    }
}

/// Makes the reservation, and claims the slots that `slots` works out from its result and the write
/// index before it.
///
/// # Safety
/// `raw` must be a live queue.
#[inline(always)]
unsafe fn reserve<T: Copy>(
    raw: *const hsa_queue_t,
    forward: impl Fn() -> T,
    slots: impl FnOnce(T, u64) -> Range<u64>,
) -> T {
    let (thread, mut reserved) = (thread::current(), None);
    guard(thread, || {
        // SAFETY: the caller vouches for the queue.
        let queue =
            unsafe { registry::borrow(thread, (*raw).doorbell_signal, || registry::adopt(raw)) };
        let Some(queue) = queue else { return };
        let launcher = Launcher::of(thread);
        let mut state = lock(&queue.state);
        let before = state.ring.as_ref().map_or(0, Ring::write_index);
        let slots = slots(*reserved.insert(forward()), before);
        if state.claims.is_armed() && !slots.is_empty() {
            state.catch_up(slots.start);
            state.claims.claim(slots, launcher.thread_id, launcher);
        }
        // Before a launcher that was not needed, whose ids may retire.
        drop(state);
    });
    reserved.unwrap_or_else(forward)
}

/// Returns whether the signal is a doorbell that has been dealt with.
#[inline(never)]
fn stored(signal: hsa_signal_t, value: i64) -> bool {
    let thread = thread::current();
    let is_rung = guard(thread, || {
        let queue = registry::borrow(thread, signal, || {
            watch::before_change(signal);
            None
        });
        queue.is_some_and(|queue| queue.rung(thread, value as u64))
    });
    is_rung == Some(true)
}

macro_rules! reservations {
    ($core:ident, [$($field:ident),*], $parameters:tt -> $result:ty, $slots:expr) => {
        $(reservations!(@one $core, $field, $parameters -> $result, $slots);)*
    };
    (@one $core:ident, $field:ident, ($($argument:ident),*) -> $result:ty, $slots:expr) => {{
        unsafe extern "C-unwind" fn hook(raw: *const hsa_queue_t, $($argument: u64),*) -> $result {
            // SAFETY: the program's call is forwarded, and its queue is alive.
            unsafe {
                let forward = || original!($field)(raw, $($argument),*);
                if registry::is_listening() {
                    reserve(raw, forward, $slots)
                } else {
                    forward()
                }
            }
        }
        $core.$field = Some(hook);
    }};
}

macro_rules! stores {
    ($core:ident, [$($field:ident),*]) => {$({
        unsafe extern "C-unwind" fn hook(signal: hsa_signal_t, value: i64) {
            if !stored(signal, value) {
                // SAFETY: the program's call is forwarded.
                unsafe { original!($field)(signal, value) }
            }
        }
        $core.$field = Some(hook);
    })*};
}

#[rustfmt::skip]
pub(in crate::sources::hsa) fn hooks(core: &mut CoreApiTable) {
    reservations!(core, [
        hsa_queue_add_write_index_relaxed_fn, hsa_queue_add_write_index_scacquire_fn,
        hsa_queue_add_write_index_screlease_fn, hsa_queue_add_write_index_scacq_screl_fn
    ], (count) -> u64, |first: u64, _| first..first.saturating_add(count));
    reservations!(core, [
        hsa_queue_cas_write_index_relaxed_fn, hsa_queue_cas_write_index_scacquire_fn,
        hsa_queue_cas_write_index_screlease_fn, hsa_queue_cas_write_index_scacq_screl_fn
    ], (expected, end) -> u64, |found, _| if found == expected { found..end } else { 0..0 });
    reservations!(core, [
        hsa_queue_store_write_index_relaxed_fn, hsa_queue_store_write_index_screlease_fn
    ], (end) -> (), |(), before| before..end);
    stores!(core, [
        hsa_signal_store_relaxed_fn, hsa_signal_store_screlease_fn,
        hsa_signal_silent_store_relaxed_fn, hsa_signal_silent_store_screlease_fn
    ]);
}
