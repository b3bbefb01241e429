//! The program's reservations and doorbells, at which its packets are looked at.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use std::time::Duration;

use hsa_sys::{CoreApiTable, hsa_queue_t, hsa_signal_t};
use rustix_futex_sync::MutexGuard;

use super::claims::{Claim, NOBODY};
use super::fast_path::Progress;
use super::launcher::Quiet;
use super::patience::Verdict;
use super::ring::{Ring, Sight};
use super::{Launcher, Queue, State, registry};
use crate::engine::fault::{contain, guard};
use crate::engine::thread::{self, Thread};
use crate::runtime::Packet;
use crate::sources::hsa::completion::Alert;
use crate::sources::hsa::launch::{self, Arrival};
use crate::sources::hsa::switch::original;
use crate::sources::hsa::{HsaThread, forwarder, watch};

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
            self.claim_unseen(slots);
        }
    }

    #[cold]
    fn claim_unseen(&mut self, slots: Range<u64>) {
        self.claims.claim(slots, NOBODY, Launcher::unknown);
    }

    #[inline(never)]
    fn resume_fast_path(
        &mut self,
        thread: &Thread,
        own: &HsaThread,
        queue: &Queue,
        alert: &mut Alert,
    ) {
        self.launch_fast(thread, own, queue, None, alert);
    }
}

impl Queue {
    /// See [`reserve`]. A fault after the reservation must not have it made again.
    #[inline(always)]
    fn reserve<T: Copy>(
        &self,
        thread: &Thread,
        forward: impl FnOnce(Option<&Ring>) -> T,
        slots: impl FnOnce(T) -> Range<u64>,
        launcher: impl FnOnce() -> Launcher,
    ) -> T {
        let mut state = self.state.lock();
        let result = forward(state.ring.as_ref());
        contain(
            #[inline(always)]
            move || {
                let slots = slots(result);
                if state.claims.is_armed() && !slots.is_empty() {
                    state.catch_up(slots.start);
                    state.claims.claim(slots, thread.id.get(), launcher);
                }
                // Before a launcher that was not needed, whose ids may retire.
                drop(state);
            },
        );
        result
    }

    #[cold]
    fn reserve_for_any<T: Copy>(
        &self,
        thread: &Thread,
        own: &HsaThread,
        forward: impl FnOnce(Option<&Ring>) -> T,
        slots: impl FnOnce(T) -> Range<u64>,
    ) -> T {
        let launcher = Launcher::of(thread, own);
        self.reserve(thread, forward, slots, || launcher)
    }

    /// Looks at the packets that are due, and then passes on the doorbell `asked` and any that were
    /// held back. Returns the slots that it looked at.
    #[inline(never)]
    fn examine<'a>(
        self: &'a Arc<Self>,
        thread: &Thread,
        mut state: MutexGuard<'a, State>,
        due: Due,
        asked: Option<u64>,
        mut alert: Alert,
    ) -> Option<RangeInclusive<u64>> {
        let (own, mut spent, mut seen) = (thread.state::<HsaThread>(), Vec::new(), None);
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
            let is_here = claim.launcher.is_current(thread, own)
                || (claim.owner == NOBODY && matches!(due, Due::Rung { .. }));
            let launcher = (!is_here).then(|| Box::new(claim.launcher.clone()));
            drop(state);

            let arrival = Arrival { queue: self, slot, packet: &packet, sight };
            let launched = contain(|| launch::launch(thread, arrival, launcher, &mut alert));
            state = launched.flatten().unwrap_or_else(|| self.state.lock());
            if let Some(claim) = state.claims.finish(slot).filter(|c| c.launcher.holds_ids()) {
                spent.push(claim);
            }
            if matches!(due, Due::Rung { .. }) && state.claims.blocker().is_some() {
                state.resume_fast_path(thread, own, self, &mut alert);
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
    fn rung(self: &Arc<Self>, thread: &Thread, own: &HsaThread, value: u64) -> bool {
        let (mut state, mut alert) = (self.state.lock(), Alert::default());
        let progress = state.launch_fast(thread, own, self, Some(value), &mut alert);
        if progress != Progress::Rung {
            return self.rung_for_any(thread, state, value, (progress == Progress::Some, alert));
        }
        drop(state);
        alert.raise(self);
        true
    }

    #[cold]
    fn rung_for_any<'a>(
        self: &'a Arc<Self>,
        thread: &Thread,
        mut state: MutexGuard<'a, State>,
        value: u64,
        (has_seen, alert): (bool, Alert),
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
        if self.examine(thread, state, Due::Rung { owner, value }, Some(value), alert).is_none()
            && !has_seen
            && registry::is_listening()
        {
            self.state.lock().patience.rung_late(value);
        }
        true
    }

    /// A proxy's doorbell has been rung past our hooks, by the GPU or by another tool.
    pub(super) fn rung_directly(self: &Arc<Self>) {
        let written = self.state.lock().ring.as_ref().map(Ring::write_index);
        if let Some(value) = written.and_then(|index| index.checked_sub(1)) {
            let (thread, state) = (thread::current(), self.state.lock());
            self.rung_for_any(thread, state, value, Default::default());
        }
    }

    /// Does what the program is waiting for, `pause` after the last time. Returns how soon to come
    /// again, if that is needed.
    pub(in crate::sources::hsa) fn tend(self: &Arc<Self>, pause: Duration) -> Option<Duration> {
        let mut state = self.state.lock();
        if let Some((blocker, held)) = state.claims.blocker().zip(state.claims.held()) {
            let verdict = state.patience.after(pause, blocker);
            if verdict == Verdict::GiveUp {
                state.claims.stop_waiting();
            }
            if verdict != Verdict::Wait {
                let seen = self.examine(
                    thread::current(),
                    state,
                    Due::Overdue(held),
                    None,
                    Alert::default(),
                );
                state = self.state.lock();
                seen.into_iter().for_each(|slots| state.patience.took_over(slots));
            }
        }
        state.tended = state.release(None);
        let refill = if state.proxy.is_some() { PACKET_TIME * self.size } else { Duration::MAX };
        state.tended.then_some(refill)
    }

    /// Counts the kernels that the GPU has taken without our seeing a doorbell for them.
    pub(super) fn count_missed_kernels(self: &Arc<Self>) {
        let mut state = self.state.lock();
        if let Some(read) = state.ring.as_ref().map(Ring::read_index) {
            state.catch_up(read);
            self.examine(thread::current(), state, Due::Passed, None, Alert::default());
        }
    }
}

/// Does so for every queue.
pub(crate) fn count_missed_kernels() {
    if registry::is_listening() {
        registry::all().iter().for_each(Queue::count_missed_kernels);
    }
}

/// Makes the reservation, and claims the slots that `slots` works out from its result. `forward` is
/// given the queue's ring, if that is known.
///
/// # Safety
/// `raw` must be a live queue.
#[inline(always)]
unsafe fn reserve<T: Copy>(
    raw: *const hsa_queue_t,
    forward: impl Fn(Option<&Ring>) -> T + Copy,
    slots: impl FnOnce(T) -> Range<u64>,
) -> T {
    let thread = thread::current();
    let reserved = guard(thread, move || {
        let own = thread.state::<HsaThread>();
        // SAFETY: the caller vouches for the queue.
        let queue = unsafe { own.queues.take((*raw).doorbell_signal, || registry::adopt(raw)) }?;
        let result = match Quiet::of(thread) {
            Some(quiet) => queue.reserve(
                thread,
                forward,
                slots,
                #[inline(always)]
                || quiet.launcher(thread, own),
            ),
            None => queue.reserve_for_any(thread, own, forward, slots),
        };
        own.queues.give_back(queue);
        Some(result)
    });
    reserved.flatten().unwrap_or_else(|| forward(None))
}

type Store = unsafe extern "C-unwind" fn(hsa_signal_t, i64);

/// # Safety
/// The arguments must be fit for `original`.
#[inline(never)]
unsafe extern "C-unwind" fn store(signal: hsa_signal_t, value: i64, original: Store) {
    let thread = thread::current();
    let is_rung = guard(thread, || {
        let own = thread.state::<HsaThread>();
        let queue = own.queues.take(signal, || {
            watch::before_change(signal);
            None
        })?;
        let is_rung = queue.rung(thread, own, value as u64);
        own.queues.give_back(queue);
        is_rung.then_some(())
    });
    if is_rung.flatten().is_none() {
        // SAFETY: by the contract.
        unsafe { original(signal, value) }
    }
}

macro_rules! reservations {
    ($core:ident, [$($field:ident),*], $parameters:tt -> $result:ty, $slots:expr) => {
        $(reservations!(@one $core, $field, $parameters -> $result, $slots);)*
    };
    (@one $core:ident, $field:ident, ($($argument:ident),*) -> $result:ty, $slots:expr) => {{
        unsafe extern "C-unwind" fn hook(raw: *const hsa_queue_t, $($argument: u64),*) -> $result {
            // SAFETY: the program's call is forwarded, and its queue is alive.
            unsafe {
                if !registry::is_listening() {
                    return original!($field)(raw, $($argument),*);
                }
                let forward = move |ring: Option<&Ring>| {
                    // A store tells nothing of the slots that it takes.
                    let before = ring.filter(|_| size_of::<$result>() == 0).map_or(0, Ring::write_index);
                    (original!($field)(raw, $($argument),*), before)
                };
                reserve(raw, forward, $slots).0
            }
        }
        $core.$field = Some(hook);
    }};
}

macro_rules! stores {
    ($core:ident, [$($field:ident),*]) => {$({
        unsafe extern "C-unwind" fn hook(signal: hsa_signal_t, value: i64) {
            // SAFETY: the program's call is forwarded.
            unsafe { store(signal, value, original!($field)) }
        }
        $core.$field = Some(hook);
    })*};
}

#[rustfmt::skip]
pub(in crate::sources::hsa) fn hooks(core: &mut CoreApiTable) {
    reservations!(core, [
        hsa_queue_add_write_index_relaxed_fn, hsa_queue_add_write_index_scacquire_fn,
        hsa_queue_add_write_index_screlease_fn, hsa_queue_add_write_index_scacq_screl_fn
    ], (count) -> u64, move |(first, _): (u64, _)| first..first.saturating_add(count));
    reservations!(core, [
        hsa_queue_cas_write_index_relaxed_fn, hsa_queue_cas_write_index_scacquire_fn,
        hsa_queue_cas_write_index_screlease_fn, hsa_queue_cas_write_index_scacq_screl_fn
    ], (expected, end) -> u64, move |(found, _)| if found == expected { found..end } else { 0..0 });
    reservations!(core, [
        hsa_queue_store_write_index_relaxed_fn, hsa_queue_store_write_index_screlease_fn
    ], (end) -> (), move |((), before)| before..end);
    stores!(core, [
        hsa_signal_store_relaxed_fn, hsa_signal_store_screlease_fn,
        hsa_signal_silent_store_relaxed_fn, hsa_signal_silent_store_screlease_fn
    ]);
}
