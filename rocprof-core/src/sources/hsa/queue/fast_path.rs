//! The fast path through a doorbell, for the usual packets: those that this thread has just put in place,
//! while no other launch is under way and no tool's code is to run. A kernel must have no signal.

use super::claims::Claim;
use super::ring::{Ring, Sight};
use super::swaps::Swaps;
use super::{Exchange, Launcher, Queue, Route, State};
use crate::engine::context::Listener;
use crate::engine::correlation;
use crate::engine::scope::{Attendee, Attendees};
use crate::engine::thread::Thread;
use crate::runtime::{Meaning, Packet};
use crate::sources::hsa::completion::{self, Alert};
use crate::sources::hsa::in_flight::{Description, LaunchInfo};
use crate::sources::hsa::{HsaThread, watch};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    None,
    Some,
    Rung,
}

impl State {
    /// Deals with packets up to the first that is not of that kind. Passes on the doorbell `asked`, if
    /// that leaves nothing to be done.
    #[inline(always)]
    pub(super) fn launch_fast(
        &mut self,
        thread: &Thread,
        own: &HsaThread,
        queue: &Queue,
        asked: Option<u64>,
        alert: &mut Alert,
    ) -> Progress {
        let Self { ring: Some(ring), claims, exchange, swaps, last_barrier, .. } = self else {
            return Progress::None;
        };
        let Some(Claim { slots, launcher, .. }) = claims.sole() else { return Progress::None };
        let Some((listener, external)) = launcher.quiet() else { return Progress::None };
        if queue.route != Route::InPlace || !launcher.is_current(thread, own) || !swaps.is_empty() {
            return Progress::None;
        }
        let (first, before) = (slots.start, exchange.launched.len());
        let launched_at = thread.clock.now();
        let run = Run { thread, own, queue, ring, launcher, listener, external, launched_at };
        while let slot = slots.start
            && let Some(packet) = ring.peek(slot)
            && let waits_for_earlier = packet.waits_for_earlier()
            && match packet.completion_signal().handle {
                0 => run.pass(exchange, slot, &packet).is_some(),
                _ => launcher.batch.is_none() && pass_barrier(ring, swaps, slot),
            }
        {
            if waits_for_earlier {
                *last_barrier = slot;
            }
            slots.start = slot + 1;
            if slots.start == slots.end {
                break;
            }
        }
        if let count @ 1.. = exchange.launched.len() - before {
            alert.note(queue, exchange, count, false);
        }
        if slots.start != slots.end {
            return if slots.start == first { Progress::None } else { Progress::Some };
        }
        let needs_drop = launcher.batch.is_some();
        claims.finish_sole(needs_drop);
        let Some(value) = asked.filter(|value| claims.is_clear_for(*value)) else {
            return Progress::Some;
        };
        ring.ring(value);
        Progress::Rung
    }
}

/// For a packet that has a signal. False if it has to take the general path.
#[inline(never)]
fn pass_barrier(ring: &Ring, swaps: &mut Swaps, slot: u64) -> bool {
    let Some((mut packet, Sight::Waiting)) = ring.look(slot, false) else { return false };
    let is_barrier = packet.meaning() == Meaning::NoKernel;
    if is_barrier {
        swaps.undo_inherited(ring, slot, &mut packet);
        watch::before_reuse(packet.completion_signal());
    }
    is_barrier
}

/// What is the same for all packets of one doorbell.
struct Run<'a> {
    thread: &'a Thread,
    own: &'a HsaThread,
    queue: &'a Queue,
    ring: &'a Ring,
    launcher: &'a Launcher,
    listener: &'static Listener,
    external: u64,
    launched_at: u64,
}

impl Run<'_> {
    /// `None` if the packet has to take the general path.
    #[inline(always)]
    fn pass(&self, exchange: &mut Exchange, slot: u64, packet: &Packet) -> Option<()> {
        let Self { thread, queue, listener, launched_at, .. } = *self;
        match packet.meaning() {
            Meaning::Dispatch => {}
            Meaning::NoKernel => return Some(()),
            Meaning::Unknown => return None,
        }
        let kernel = self.own.kernels.find(packet.kernel_object())?;
        let mut spare = exchange.spare.pop()?;
        let dispatch = &mut *spare;
        let description = Description::new(kernel, packet, thread.stream.get());
        let (thread_id, program_signal) = (thread.id.get(), Default::default());
        let launch_info = dispatch.launch_info.insert(LaunchInfo {
            description,
            thread_id,
            launched_at,
            program_signal,
        });
        dispatch.kernel.arm();
        if !self.ring.attach(slot, dispatch.kernel) {
            dispatch.launch_info = None;
            exchange.quarantine(spare);
            return None;
        }
        launch_info.description.number();
        if let Some(batch) = &self.launcher.batch {
            batch.add_traced(queue, &mut launch_info.description);
        }
        let id = correlation::uncounted_id(thread, listener);
        let attendee = Attendee::with_ids(listener, id, self.external);
        launch_info.log(thread, queue, &attendee);
        (dispatch.slot, dispatch.is_quiet, dispatch.finished) = (slot, true, dispatch.kernel);
        dispatch.attendees = Attendees::from_buf([attendee]);
        completion::hand_over(exchange, spare);
        Some(())
    }
}
