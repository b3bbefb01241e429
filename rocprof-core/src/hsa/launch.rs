//! A kernel on its way into a queue: who hears of it, and which packets go around it.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use hsa_sys::{hsa_agent_t, hsa_signal_t};
use smallvec::SmallVec;

use super::flight::{Completion, Flight, OnCompletion, Trip};
use super::queue::Queue;
use super::reservation::Launcher;
use super::{Packet, Runtime, completion, timings};
use crate::context::Listeners;
use crate::correlation::Hold;
use crate::diagnostics::warn_once;
use crate::os::lock;
use crate::record::{DispatchInfo, DispatchRecord};
use crate::scope::{Attendee, Origin, Scope};
use crate::{Phase, code, thread};

pub(super) type Packets = SmallVec<[Packet; 8]>;

static NEXT_DISPATCH: AtomicU64 = AtomicU64::new(1);

/// What services have asked for.
#[derive(Default)]
struct Additions {
    before: SmallVec<[Packet; 2]>,
    markers: SmallVec<[Packet; 1]>,
    after: SmallVec<[Packet; 2]>,
    serialized: bool,
    on_completion: SmallVec<[OnCompletion; 1]>,
}

/// A kernel that is being launched, as one context's service sees it.
pub struct Launch<'a> {
    queue: &'a Queue,
    record: DispatchRecord,
    hold: &'a Hold,
    selected: bool,
    packet_index: u64,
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

    /// The runtime's handle for the GPU.
    pub fn hsa_agent(&self) -> hsa_agent_t {
        self.queue.handle
    }

    /// The packet's index in the program's view of the queue.
    pub fn packet_index(&self) -> u64 {
        self.packet_index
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

impl Additions {
    fn needs_extra_signals(&self) -> bool {
        self.serialized || !self.after.is_empty()
    }

    /// Writes the kernel's packet and all that goes around it, and notes which signal fires last.
    #[inline]
    fn surround(&self, packet: &Packet, flight: &mut Flight, output: &mut Packets) {
        let nothing = hsa_signal_t::default();
        let extra = flight.extra.filter(|_| self.needs_extra_signals());
        if let Some(extra) = extra.filter(|_| self.serialized) {
            output.push(Packet::barrier(nothing, extra.ready.0));
            output.push(Packet::barrier(extra.gate.0, nothing));
        }
        self.before.iter().chain(&self.markers).for_each(|packet| output.push(*packet));
        let kernel = packet.signalling(flight.kernel.0);
        output.push(if self.before.is_empty() { kernel } else { kernel.after_earlier_packets() });
        if let Some(extra) = extra {
            output.extend_from_slice(&self.after);
            output.push(Packet::barrier(nothing, extra.done.0).with_system_fences());
        }
        // The GPU completes the program's signal itself: forwarding it on the host would delay the program.
        if packet.completion_signal() != nothing {
            output.push(Packet::barrier(nothing, packet.completion_signal()));
            timings::stand_in(packet.completion_signal(), flight.kernel);
        }
        flight.finished = extra.map_or(flight.kernel, |extra| extra.done);
        flight.gated = self.serialized;
    }
}

/// Appends what replaces `packet` to `output`, or returns false if it is to pass as it is.
#[inline]
pub(super) fn launch(
    queue: &Arc<Queue>,
    listeners: &'static Listeners,
    packet: &Packet,
    [workgroup, grid]: [[u32; 3]; 2],
    packet_index: u64,
    mut launcher: Option<Launcher>,
    output: &mut Packets,
) -> bool {
    let thread = thread::current();
    let kernel = code::kernel_at(packet.kernel_object());
    let (scratch_bytes, lds_bytes) = packet.segment_sizes();
    let info = DispatchInfo {
        size: DispatchInfo::C_SIZE,
        agent: queue.agent.id(),
        queue_id: queue.id,
        kernel_id: kernel.id(),
        dispatch_id: NEXT_DISPATCH.fetch_add(1, Relaxed),
        scratch_bytes,
        lds_bytes,
        workgroup,
        grid,
        reserved: [0; 7],
    };
    let (thread_id, stream) =
        launcher.as_ref().map_or((thread.id.get(), thread.stream.get()), |launcher| {
            (launcher.thread_id, launcher.stream)
        });
    let record = DispatchRecord::new(info, kernel, queue.agent, thread_id, stream);
    let attendees = listeners.attendees();
    for attendee in
        attendees.iter().filter(|attendee| !attendee.listener.context.admits_dispatch(&record))
    {
        attendee.turn_down();
    }
    let hold = match &mut launcher {
        Some(launcher) => launcher.hold.take().unwrap_or_else(|| Hold::fresh(thread)),
        None => Hold::inherit(thread),
    };
    let operation = DispatchRecord::ENQUEUE;
    let scope = match &launcher {
        Some(launcher) => {
            launcher.admit(&attendees, hold.id());
            Scope {
                thread,
                origin: Origin { operation, thread_id, id: hold.id(), ancestor: 0 },
                attendees: &attendees,
            }
        }
        None => Scope::open(thread, operation, hold.id(), 0, &attendees),
    };
    scope.show(Phase::Enter, |ids| record.with_ids(ids));
    if launcher.is_none() {
        scope.refresh_external_ids();
    }

    let mut additions = Additions::default();
    for attendee in &attendees {
        for service in &attendee.listener.services {
            let record = record.with_external_id(hold.id(), attendee.external_id());
            let (selected, additions) = (attendee.is_admitted(), &mut additions);
            service.launch(&mut Launch {
                queue,
                record,
                hold: &hold,
                selected,
                packet_index,
                additions,
            });
        }
    }
    scope.show(Phase::Exit, |ids| record.with_ids(ids));

    let hears = |attendee: &Attendee| {
        attendee.is_admitted()
            && (attendee.listener.buffer.is_some() || attendee.listener.callback.is_some())
    };
    if !attendees.iter().any(hears)
        && !additions.needs_extra_signals()
        && additions.on_completion.is_empty()
    {
        timings::forget(packet.completion_signal());
        output.extend(additions.before.into_iter().chain(additions.markers).chain([*packet]));
        return true;
    }

    let mut exchange = lock(&queue.exchange);
    if exchange.closed {
        return false;
    }
    let mut flight =
        match Flight::prepare(exchange.spare.pop(), queue.runtime, additions.needs_extra_signals())
        {
            Ok(flight) => flight,
            Err(error) => {
                drop(exchange);
                warn_once!("kernels are passing untraced, and are counted as dropped: {error}");
                scope.count_lost();
                return false;
            }
        };
    additions.surround(packet, &mut flight, output);
    let (origin, launched_at, program_signal) =
        (scope.origin, thread.clock.now(), packet.completion_signal());
    let on_completion = std::mem::take(&mut additions.on_completion);
    flight.trip = Some(Trip {
        record,
        origin,
        attendees,
        launched_at,
        program_signal,
        on_completion,
        _hold: hold,
    });
    exchange.launched.push(flight);
    let (backlog, watched) =
        (exchange.launched.len(), std::mem::replace(&mut exchange.watched, true));
    drop(exchange);
    completion::launched(
        (!watched).then_some(queue),
        additions.serialized,
        backlog > queue.size as usize + completion::BACKLOG,
    );
    true
}
