//! A kernel on its way into a queue: who hears of it, and which packets go around it.

use std::sync::Arc;

use hsa_sys::hsa_signal_t;
use rocprof_os::shield::Shield;
use rocprof_os::warn_once;
use rocprof_schema::{DispatchOperation, Error, Result};
use rustix_futex_sync::MutexGuard;

use super::completion::{self, Alert};
use super::in_flight::{Description, InFlight, LaunchInfo};
use super::queue::{DISPATCH, Launcher, Queue, Route, Sight, State};
use super::watch::{self, Pending, Work};
use super::{batch, code, gaps, relay, serializer, timings};
use crate::engine::component::Launches;
use crate::engine::context::{Listeners, listeners_cell};
use crate::engine::correlation::CorrelationRef;
use crate::engine::event::Phase;
use crate::engine::exit;
use crate::engine::scope::{Attendee, Attendees, Origin, Scope};
use crate::engine::thread::Thread;
use crate::runtime::{Meaning, Packet, Signal};
use crate::service::{self, Additions, Launch};

pub(super) type Packets = Vec<Packet>;

/// A packet on its way to the GPU.
#[derive(Clone, Copy)]
pub(super) struct Arrival<'q, 'p> {
    pub(super) queue: &'q Arc<Queue>,
    pub(super) slot: u64,
    pub(super) packet: &'p Packet,
    pub(super) sight: Sight,
}

/// How a kernel that is traced in place comes to have its times.
enum Timing {
    /// It has been given the dispatch's signal.
    Ours,
    Watched(Arc<Pending>),
    Relayed(Arc<Pending>, Signal),
    /// The GPU came first.
    Missed,
}

impl Arrival<'_, '_> {
    #[inline(always)]
    fn is_dispatch(&self, thread: &Thread, listeners: &Listeners) -> bool {
        let meaning = match self.sight {
            Sight::Waiting => self.packet.meaning(),
            _ => self.meaning_once_taken(thread, listeners),
        };
        if meaning == Meaning::Unknown {
            gaps::UNKNOWN_PACKET.note();
        }
        meaning == Meaning::Dispatch
    }

    #[cold]
    fn meaning_once_taken(&self, thread: &Thread, listeners: &Listeners) -> Meaning {
        if self.sight == Sight::Overwritten {
            listeners.lose(&gaps::OVERWRITTEN);
        } else if code::find(thread, self.packet.kernel_object()).is_some() {
            return self.packet.with_dispatch_header().meaning();
        }
        Meaning::NoKernel
    }

    #[inline(never)]
    fn filter(&self, thread_id: u64, description: &Description, attendees: &[Attendee]) {
        let record = description.record(self.queue, thread_id);
        let refused =
            attendees.iter().filter(|attendee| !attendee.listener.context.admits_dispatch(&record));
        refused.for_each(Attendee::turn_down);
    }

    /// Shows the launch to callbacks and services. `is_here` says that this thread makes it, just now.
    #[inline(never)]
    fn announce(
        &self,
        scope: &Scope<'_>,
        description: &Description,
        id_ref: &CorrelationRef,
        is_here: bool,
        additions: &mut Additions,
    ) {
        let record = description.record(self.queue, scope.origin.thread_id);
        scope.show(Phase::Enter, |ids| record.with_ids(ids));
        if is_here {
            scope.refresh_external_ids();
        }
        for attendee in scope.attendees {
            for plug in service::of(attendee.listener.components) {
                if self.queue.route == Route::InPlace && plug.needs.launches == Launches::Surrounded
                {
                    plug.service.would_miss(&record).then(|| gaps::NO_PROXY.note());
                    continue;
                }
                if exit::is_postponed() {
                    gaps::AFTER_EXIT.note();
                    continue;
                }
                let (record, selected) = (record.with_ids(attendee.ids()), attendee.is_admitted());
                let (runtime, _shield) = (self.queue.runtime, Shield::raise());
                let mut launch = Launch { runtime, record, id_ref, selected, additions };
                scope.thread.while_busy(false, || plug.service.launch(&mut launch));
            }
        }
        scope.show(Phase::Exit, |ids| record.with_ids(ids));
    }

    /// The packet is to complete its signal without us.
    fn pass(&self) {
        if self.sight == Sight::Waiting {
            watch::before_reuse(self.packet.completion_signal());
        }
    }

    /// Arranges for the times of a kernel that the GPU reads from the program's ring.
    #[inline(always)]
    fn time_in_place(&self, state: &mut State, ours: Signal, is_here: bool) -> Result<Timing> {
        if self.packet.completion_signal().handle != 0 {
            return self.time_own_signal(state, is_here);
        }
        let is_attached = self.sight == Sight::Waiting && state.attach(self.slot, ours);
        Ok(if is_attached { Timing::Ours } else { Timing::Missed })
    }

    #[inline(never)]
    fn time_own_signal(&self, state: &mut State, is_here: bool) -> Result<Timing> {
        let (Queue { runtime, handle, .. }, program) =
            (&**self.queue, self.packet.completion_signal());
        // Once its launch is over and the GPU has it, the signal may serve anything.
        if self.sight != Sight::Waiting && !is_here {
            return Ok(Timing::Missed);
        }
        let pending = Pending::new(runtime, Work::Kernel(*handle), program);
        if pending.watch() {
            return Ok(Timing::Watched(pending));
        }
        let ours = relay::take_signal(runtime)?;
        if self.sight == Sight::Waiting && state.swap(self.slot, program, ours) {
            return Ok(Timing::Relayed(pending, ours));
        }
        relay::put_back(ours);
        Ok(Timing::Missed)
    }

    /// Has the kernel copied to the GPU with the dispatch's signal, and with what services put around it.
    #[inline(never)]
    fn rewrite(&self, state: &mut State, dispatch: &mut InFlight, additions: Option<&Additions>) {
        let (kernel, mut output) =
            (self.packet.signalling(dispatch.kernel.0), Packets::with_capacity(8));
        match additions {
            None => output.push(kernel),
            Some(additions) => additions.surround(kernel, dispatch, &mut output),
        }
        // The GPU completes the program's signal itself: forwarding it on the host would delay the program.
        let program = self.packet.completion_signal();
        if program.handle != 0 {
            output.push(Packet::barrier(hsa_signal_t::default(), program));
            watch::before_reuse(program);
            timings::stand_in(program, dispatch.kernel, false);
        }
        state.replace(self.slot, output);
    }

    /// Sends what services want before a kernel of whose end nobody wants to hear.
    #[cold]
    fn send_untimed(&self, Additions { before, callbacks, .. }: &Additions) {
        let mut state = self.queue.state.lock();
        if self.queue.route == Route::InPlace {
            state.run_callbacks(callbacks, self.slot);
        } else if state.is_unsent(self.slot) {
            let packets = before.iter().chain(callbacks).chain([self.packet]);
            state.replace(self.slot, packets.copied().collect());
        }
    }
}

impl Additions {
    fn needs_extra_signals(&self) -> bool {
        self.serialized || !self.after.is_empty()
    }

    fn needs_completion(&self) -> bool {
        self.needs_extra_signals() || !self.on_completion.is_empty()
    }

    /// Writes the kernel's packet and what services put around it, and notes which signal fires last.
    #[inline(never)]
    fn surround(&self, kernel: Packet, dispatch: &mut InFlight, output: &mut Packets) {
        let nothing = hsa_signal_t::default();
        let extra = dispatch.extra.filter(|_| self.needs_extra_signals());
        if let Some(extra) = extra.filter(|_| self.serialized) {
            // A kernel that took its turn while waiting for another queue would keep that queue waiting.
            output.push(Packet::barrier(kernel.dependency(), extra.ready.0));
            output.push(Packet::barrier(extra.gate.0, nothing));
        }
        [&*self.before, &self.callbacks]
            .into_iter()
            .for_each(|packets| output.extend_from_slice(packets));
        output.push(if self.before.is_empty() { kernel } else { kernel.after_earlier_packets() });
        if let Some(extra) = extra {
            output.extend_from_slice(&self.after);
            output.push(Packet::barrier(nothing, extra.done.0).with_system_fences());
            dispatch.finished = extra.done;
        }
    }
}

/// Traces the packet if it is a kernel. `launcher` says who launched it, if not this thread just now.
///
/// It may return the queue's lock, which the caller needs next.
#[inline(always)]
pub(super) fn launch<'q>(
    thread: &Thread,
    arrival: Arrival<'q, '_>,
    launcher: Option<Box<Launcher>>,
    alert: &mut Alert,
) -> Option<MutexGuard<'q, State>> {
    let Arrival { queue, slot, packet, .. } = arrival;
    let listeners = launcher.as_ref().map_or(listeners_cell(DISPATCH).get(), |l| l.listeners);
    let batch = launcher.as_ref().map_or_else(|| batch::current(thread), |l| l.batch.clone());
    let Some(listeners) = listeners.filter(|it| arrival.is_dispatch(thread, it)) else {
        arrival.pass();
        batch.inspect(|batch| batch.add_untraced(&arrival));
        return None;
    };

    let is_here = launcher.is_none();
    let (thread_id, stream) = (launcher.as_ref())
        .map_or((thread.id.get(), thread.stream.get()), |l| (l.thread_id, l.stream));
    let address = packet.kernel_object();
    let kernel =
        code::find(thread, address).unwrap_or_else(|| code::load_at(queue.runtime, address));
    let mut description = Description::new(kernel, packet, stream);
    description.number();
    if let Some(batch) = batch {
        batch.add_traced(queue, &mut description);
    }
    let attendees: Attendees =
        launcher.as_ref().map_or_else(|| listeners.attendees(), |l| l.attendees());
    let each: &[Attendee] = &attendees;
    if listeners.filters_dispatches {
        arrival.filter(thread_id, &description, each);
    }
    let origin = Origin { operation: DispatchOperation::Enqueue.operation(), thread_id };
    let (id_ref, scope) = match launcher {
        None => {
            (CorrelationRef::inherit(thread, each), Scope::open(thread, origin.operation, each))
        }
        Some(launcher) => {
            (launcher.resume(thread, each), Scope { thread, origin, attendees: each })
        }
    };

    let mut additions = None;
    if listeners.wants_launches {
        arrival.announce(
            &scope,
            &description,
            &id_ref,
            is_here,
            additions.insert(Additions::default()),
        );
    }
    if !each.iter().any(Attendee::hears)
        && !additions.as_ref().is_some_and(Additions::needs_completion)
    {
        arrival.pass();
        additions.as_ref().inspect(|additions| arrival.send_untimed(additions));
        return None;
    }

    let launched_at = thread.clock.now();
    let mut state = queue.state.lock();
    if state.exchange.closed {
        return None;
    }
    let with_extra = additions.as_ref().is_some_and(Additions::needs_extra_signals);
    let timed = InFlight::prepare(&mut state, queue.runtime, with_extra).map(|mut dispatch| {
        let timing = if queue.route == Route::InPlace {
            additions.as_ref().inspect(|added| state.run_callbacks(&added.callbacks, slot));
            arrival.time_in_place(&mut state, dispatch.kernel, is_here)
        } else if state.is_unsent(slot) {
            arrival.rewrite(&mut state, &mut dispatch, additions.as_ref());
            Ok(Timing::Ours)
        } else {
            Ok(Timing::Missed)
        };
        (dispatch, timing)
    });
    let (mut dispatch, relayed) = match timed {
        Ok((dispatch, Ok(Timing::Ours))) => (dispatch, None),
        Ok((mut dispatch, Ok(Timing::Watched(pending)))) => {
            dispatch.pending = Some(pending);
            (dispatch, None)
        }
        Ok((mut dispatch, Ok(Timing::Relayed(pending, ours)))) => {
            dispatch.pending = Some(pending.clone());
            (dispatch, Some((ours, pending)))
        }
        Ok((dispatch, timing)) => {
            state.exchange.quarantine(dispatch);
            drop(state);
            return give_up(&scope, timing.err());
        }
        Err(error) => {
            drop(state);
            return give_up(&scope, Some(error));
        }
    };

    let stands_in = queue.route != Route::InPlace;
    let program_signal = if stands_in { packet.completion_signal() } else { Default::default() };
    let launch_info = dispatch.launch_info.insert(LaunchInfo {
        description,
        thread_id,
        launched_at,
        program_signal,
    });
    each.iter()
        .filter(|it| it.is_admitted())
        .for_each(|attendee| launch_info.log(thread, queue, attendee));
    (dispatch.slot, dispatch.attendees, dispatch.id_ref) = (slot, attendees, id_ref);
    if let Some(additions) = &mut additions {
        dispatch.on_completion.append(&mut additions.on_completion);
        let gates = dispatch.extra.filter(|_| additions.serialized && stands_in);
        let place = [slot, description.dispatch_id];
        dispatch.turn = gates.map(|extra| serializer::line_up(queue, place, extra, additions));
    }
    let is_serialized = dispatch.turn.is_some();
    completion::hand_over(&mut state.exchange, dispatch);
    alert.note(queue, &mut state.exchange, 1, is_serialized);
    let Some((ours, pending)) = relayed else { return Some(state) };
    drop(state);
    relay::begin(ours, pending, Some((queue.clone(), slot)));
    None
}

#[cold]
fn give_up<T>(scope: &Scope<'_>, error: Option<Error>) -> Option<T> {
    error.as_ref().inspect(|error| warn_once!("kernels are passing untraced: {error}"));
    scope.lose(error.map_or(&gaps::TAKEN_EARLY, |_| &gaps::REFUSED_KERNELS).note());
    None
}
