//! A kernel on its way into a queue: who hears of it, and which packets go around it.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use hsa_sys::hsa_signal_t;
use smallvec::SmallVec;

use super::flight::{Completion, Description, Flight, OnCompletion, Trip};
use super::queue::Queue;
use super::reservation::Launcher;
use super::{Packet, Runtime, completion, timings};
use crate::context::Listeners;
use crate::correlation::Hold;
use crate::diagnostics::warn_once;
use crate::os::lock;
use crate::record::DispatchRecord;
use crate::scope::{Attendee, Origin, Scope};
use crate::thread::Thread;
use crate::{Phase, code};

pub(super) type Packets = SmallVec<[Packet; 8]>;

static NEXT_DISPATCH: AtomicU64 = AtomicU64::new(1);

/// What services have asked for.
#[derive(Default)]
struct Additions {
    before: SmallVec<[Packet; 2]>,
    markers: SmallVec<[Packet; 1]>,
    after: SmallVec<[Packet; 2]>,
    serialized: bool,
    on_completion: Vec<OnCompletion>,
}

/// A kernel that is being launched, as one context's service sees it.
pub struct Launch<'a> {
    queue: &'a Queue,
    record: DispatchRecord,
    hold: &'a Hold,
    selected: bool,
    additions: &'a mut Additions,
}

impl Launch<'_> {
    /// The kernel, its queue and its ids, with this context's external id. It has no times yet.
    pub fn dispatch(&self) -> &DispatchRecord {
        &self.record
    }

    /// Whether the context's filters let it through. A service is shown it either way.
    pub fn is_selected(&self) -> bool {
        self.selected
    }

    /// The runtime that owns the queue.
    pub fn runtime(&self) -> &'static Runtime {
        self.queue.runtime
    }

    /// Keeps the correlation id from retiring. Without this it is kept until the completion is over.
    pub fn hold(&self) -> Hold {
        self.hold.clone()
    }

    /// Runs the kernel, and the packets around it, while no other serialized kernel runs on this GPU.
    pub fn serialize(&mut self) {
        self.additions.serialized = true;
    }

    /// Puts packets before the kernel.
    ///
    /// # Safety
    /// The GPU will execute them: they, and all that they refer to, must be valid until completion.
    pub unsafe fn before(&mut self, packets: &[Packet]) {
        self.additions.before.extend_from_slice(packets);
    }

    /// Puts an intercept marker directly before the kernel, after all other packets.
    ///
    /// # Safety
    /// The runtime will call its callback.
    pub unsafe fn marker(&mut self, marker: Packet) {
        self.additions.markers.push(marker);
    }

    /// Puts packets after the kernel. Completion, and the program's signal, wait for them.
    ///
    /// # Safety
    /// As for [`before`](Self::before).
    pub unsafe fn after(&mut self, packets: &[Packet]) {
        self.additions.after.extend_from_slice(packets);
    }

    /// Has `finish` called on the completion thread, even if the context has stopped by then.
    ///
    /// If the kernel never finishes, because its queue is destroyed or the process exits, or if it
    /// could not be traced after all, `finish` is dropped instead.
    pub fn on_completion(&mut self, finish: impl FnOnce(&Completion<'_>) + Send + 'static) {
        self.additions.on_completion.push(Box::new(finish));
    }
}

impl std::fmt::Debug for Launch<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.record.fmt(formatter)
    }
}

/// A dispatch packet as the runtime shows it to us.
pub(super) struct Arrival<'a> {
    pub(super) queue: &'a Arc<Queue>,
    pub(super) packet: &'a Packet,
    /// The workgroup and the grid.
    pub(super) sizes: [[u32; 3]; 2],
    /// Who launched it, if not the calling thread just now.
    pub(super) launcher: Option<&'a Launcher>,
}

impl Arrival<'_> {
    #[inline(always)]
    fn describe(&self, thread: &Thread) -> Description {
        let stream = self.launcher.as_ref().map_or(thread.stream.get(), |launcher| launcher.stream);
        Description {
            kernel: code::kernel_at(thread, self.packet.kernel_object()),
            dispatch_id: NEXT_DISPATCH.fetch_add(1, Relaxed),
            stream,
            segment_sizes: self.packet.segment_sizes(),
            sizes: self.sizes,
        }
    }

    #[inline(never)]
    fn filter(&self, thread: &Thread, description: &Description, attendees: &[Attendee]) {
        let thread_id =
            self.launcher.as_ref().map_or(thread.id.get(), |launcher| launcher.thread_id);
        let record = description.record(self.queue, thread_id);
        let refused =
            attendees.iter().filter(|attendee| !attendee.listener.context.admits_dispatch(&record));
        refused.for_each(Attendee::turn_down);
    }

    /// Shows the launch to callbacks and services.
    #[inline(never)]
    fn announce(&self, scope: &Scope<'_>, description: &Description, hold: &Hold) -> Additions {
        let record = description.record(self.queue, scope.origin.thread_id);
        scope.show(Phase::Enter, |ids| record.with_ids(ids));
        if self.launcher.is_none() {
            scope.refresh_external_ids();
        }
        let mut additions = Additions::default();
        for attendee in scope.attendees {
            for service in &attendee.listener.services {
                service.launch(&mut Launch {
                    queue: self.queue,
                    record: record.with_external_id(hold.id(), attendee.external_id()),
                    hold,
                    selected: attendee.is_admitted(),
                    additions: &mut additions,
                });
            }
        }
        scope.show(Phase::Exit, |ids| record.with_ids(ids));
        additions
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
    fn surround(&self, kernel: Packet, flight: &mut Flight, output: &mut Packets) {
        let nothing = hsa_signal_t::default();
        let extra = flight.extra.filter(|_| self.needs_extra_signals());
        if let Some(extra) = extra.filter(|_| self.serialized) {
            // A kernel that took its turn while waiting for another queue would keep that queue waiting.
            output.push(Packet::barrier(kernel.dependency(), extra.ready.0));
            output.push(Packet::barrier(extra.gate.0, nothing));
            flight.gated = true;
        }
        self.before.iter().chain(&self.markers).for_each(|packet| output.push(*packet));
        output.push(if self.before.is_empty() { kernel } else { kernel.after_earlier_packets() });
        if let Some(extra) = extra {
            output.extend_from_slice(&self.after);
            output.push(Packet::barrier(nothing, extra.done.0).with_system_fences());
            flight.finished = extra.done;
        }
    }
}

/// Appends what replaces the packet to `output`, or returns false if it is to pass as it is.
#[inline]
pub(super) fn launch(
    thread: &Thread,
    listeners: &'static Listeners,
    arrival: Arrival<'_>,
    output: &mut Packets,
) -> bool {
    let Arrival { queue, packet, .. } = arrival;
    let description = arrival.describe(thread);
    let attendees = listeners.attendees();
    let each: &[Attendee] = &attendees;
    if listeners.filters_dispatches {
        arrival.filter(thread, &description, each);
    }

    let operation = DispatchRecord::ENQUEUE;
    let (hold, scope) = match &arrival.launcher {
        None => {
            let hold = Hold::inherit(thread);
            let scope = Scope::open(thread, operation, hold.id(), 0, each);
            (hold, scope)
        }
        Some(launcher) => {
            let hold = launcher.hold(thread);
            launcher.admit(each, hold.id());
            let origin =
                Origin { operation, thread_id: launcher.thread_id, id: hold.id(), ancestor: 0 };
            (hold, Scope { thread, origin, attendees: each })
        }
    };
    let mut additions =
        listeners.wants_launches.then(|| arrival.announce(&scope, &description, &hold));

    let program_signal = packet.completion_signal();
    if !each.iter().any(Attendee::hears)
        && !additions.as_ref().is_some_and(Additions::needs_completion)
    {
        timings::forget(program_signal);
        let earlier = additions
            .iter()
            .flat_map(|additions| additions.before.iter().chain(&additions.markers));
        output.extend(earlier.chain([packet]).copied());
        return true;
    }

    let mut exchange = lock(&queue.exchange);
    if exchange.closed {
        return false;
    }
    let with_extra = additions.as_ref().is_some_and(Additions::needs_extra_signals);
    let mut flight = match Flight::prepare(exchange.spare.pop(), queue.runtime, with_extra) {
        Ok(flight) => flight,
        Err(error) => {
            drop(exchange);
            warn_once!("kernels are passing untraced, and are counted as dropped: {error}");
            scope.count_lost();
            return false;
        }
    };
    let kernel = packet.signalling(flight.kernel.0);
    match &mut additions {
        None => output.push(kernel),
        Some(additions) => {
            additions.surround(kernel, &mut flight, output);
            flight.on_completion.append(&mut additions.on_completion);
        }
    }
    // The GPU completes the program's signal itself: forwarding it on the host would delay the program.
    if program_signal.handle != 0 {
        output.push(Packet::barrier(hsa_signal_t::default(), program_signal));
        timings::stand_in(program_signal, flight.kernel);
    }
    let (origin, launched_at, serialized) = (scope.origin, thread.clock.now(), flight.gated);
    flight.trip = Some(Trip { description, origin, launched_at, program_signal });
    flight.attendees = attendees;
    flight.hold = hold;
    exchange.launched.push(flight);
    exchange.serialized += usize::from(serialized);
    let (backlog, watched) =
        (exchange.launched.len(), std::mem::replace(&mut exchange.watched, true));
    drop(exchange);
    completion::launched(
        (!watched).then_some(queue),
        serialized,
        backlog > queue.size as usize + completion::BACKLOG,
    );
    true
}
