//! A kernel between its launch and its completion, and the signals that are reused for that.

use std::sync::Arc;

use hsa_sys::hsa_signal_t;
use rocprof_schema::{DispatchOperation, Result};

use super::queue::{Queue, State};
use super::timebase::Timebase;
use super::watch::Pending;
use super::{gaps, timings};
use crate::code::Kernel;
use crate::engine::correlation::Hold;
use crate::engine::event::Phase;
use crate::engine::loss::Cause;
use crate::engine::scope::{Attendees, Origin, Scope};
use crate::engine::thread::Thread;
use crate::record::dispatch::Node;
use crate::record::{AsyncId, DispatchInfo, DispatchRecord, Head};
use crate::runtime::{Runtime, Signal};
use crate::service::{Completion, OnCompletion, Turn};

/// The signals of a kernel that has packets around it.
#[derive(Clone, Copy)]
pub(super) struct Extra {
    /// The queue has reached the kernel.
    pub(super) ready: Signal,
    /// The kernel may start.
    pub(super) gate: Signal,
    /// The packets after the kernel have finished.
    pub(super) done: Signal,
}

/// What a dispatch's record needs besides its queue, thread, ids and times.
#[derive(Clone, Copy)]
pub(super) struct Description {
    pub(super) kernel: Kernel,
    pub(super) dispatch_id: u64,
    pub(super) stream: u64,
    pub(super) node: Node,
    /// Scratch and LDS.
    pub(super) segment_sizes: (u32, u32),
    /// The workgroup and the grid.
    pub(super) sizes: [[u32; 3]; 2],
}

impl Description {
    #[inline(always)]
    pub(super) fn record(&self, queue: &Queue, thread_id: u64) -> DispatchRecord {
        let Self {
            kernel,
            dispatch_id,
            stream,
            node,
            segment_sizes: (scratch_bytes, lds_bytes),
            sizes: [workgroup, grid],
        } = *self;
        let info = DispatchInfo {
            size: DispatchInfo::STATED_SIZE,
            agent_id: queue.agent.id(),
            queue_id: queue.id,
            kernel_id: kernel.id(),
            dispatch_id,
            scratch_bytes,
            lds_bytes,
            workgroup,
            grid,
            reserved: [0; 7],
        };
        DispatchRecord {
            head: Head::new(DispatchOperation::Complete),
            correlation: AsyncId::default(),
            thread_id,
            start: 0,
            end: 0,
            info,
            kernel,
            agent: queue.agent,
            stream_id: stream,
            node,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub(super) description: Description,
    pub(super) origin: Origin,
    pub(super) launched_at: u64,
    /// The signal for which ours stands in.
    pub(super) program_signal: hsa_signal_t,
}

pub(super) struct Flight {
    /// Where the program put the kernel.
    pub(super) slot: u64,
    /// If it completes a signal of the program's in place of ours.
    pub(super) pending: Option<Arc<Pending>>,
    pub(super) kernel: Signal,
    pub(super) extra: Option<Extra>,
    /// Whichever of the signals fires last.
    pub(super) finished: Signal,
    /// If it is serialized.
    pub(super) turn: Option<Turn>,
    pub(super) trip: Option<Trip>,
    /// These belong to the trip, and stand apart so that each is stored without being copied.
    pub(super) attendees: Attendees,
    pub(super) on_completion: Vec<OnCompletion>,
    pub(super) hold: Hold,
}

impl Flight {
    /// Arms a spare flight, or makes one.
    #[inline]
    pub(super) fn prepare(
        state: &mut State,
        runtime: &Runtime,
        with_extra: bool,
    ) -> Result<Box<Self>> {
        let mut flight =
            state.exchange.spare.pop().map_or_else(|| Self::new(state, runtime), Ok)?;
        flight.arm();
        if with_extra {
            let Extra { ready, gate, done } = match flight.extra {
                Some(extra) => extra,
                None => *flight.extra.insert(Extra {
                    ready: Signal::polled(runtime)?,
                    gate: Signal::polled(runtime)?,
                    done: Signal::polled(runtime)?,
                }),
            };
            [ready, gate, done].into_iter().for_each(Signal::arm);
        }
        Ok(flight)
    }

    #[inline(always)]
    pub(super) fn arm(&mut self) {
        self.kernel.arm();
        self.finished = self.kernel;
    }

    #[cold]
    fn new(state: &mut State, runtime: &Runtime) -> Result<Box<Self>> {
        let kernel = Signal::polled(runtime)?;
        state.swaps.add_pooled(kernel);
        Ok(Box::new(Self {
            slot: 0,
            pending: None,
            kernel,
            extra: None,
            finished: kernel,
            turn: None,
            trip: None,
            attendees: Attendees::new(),
            on_completion: Vec::new(),
            hold: Hold::default(),
        }))
    }

    #[inline(always)]
    pub(super) fn is_over(&self) -> bool {
        self.pending.as_ref().map_or_else(|| self.finished.has_fired(), |pending| pending.poll())
    }

    /// Reports a flight that is over, which leaves it spare.
    #[inline(always)]
    pub(super) fn complete(&mut self, thread: &Thread, queue: &Queue, timebase: &mut Timebase) {
        let Some(trip) = &self.trip else { return };
        let ticks = match &self.pending {
            None => timebase.ticks(queue.runtime, queue.handle, self.kernel),
            Some(pending) => pending.outcome.get().copied().flatten(),
        };
        let Some(ticks) = ticks else {
            return self.abandon(thread, gaps::UNTIMED.note());
        };
        if trip.program_signal.handle != 0 {
            timings::settle(trip.program_signal, self.kernel, Some(ticks));
        }
        let measured = ticks.map(|ticks| queue.runtime.nanoseconds(ticks));
        let times =
            timings::fit(measured, trip.launched_at, thread.clock.now_unless_past(measured[1]));
        let record = |ids| {
            trip.description.record(queue, trip.origin.thread_id).with_ids(ids).with_times(times)
        };

        let origin = Origin { operation: DispatchOperation::Complete.operation(), ..trip.origin };
        let scope = Scope { thread, origin, attendees: &self.attendees };
        if scope.has_callbacks() {
            scope.show(Phase::Instant, record);
        }
        scope.record(record);
        if !self.on_completion.is_empty() {
            let completion = Completion { times, measured, turn: self.turn.as_ref() };
            self.on_completion.drain(..).for_each(|finish| finish(&completion));
        }
        self.land();
    }

    /// The id retires last.
    #[inline(always)]
    fn land(&mut self) {
        self.trip = None;
        if self.turn.is_some() || self.pending.is_some() || !self.hold.is_empty() {
            (self.turn, self.pending, self.hold) = Default::default();
        }
    }

    /// Counts it as lost, and lets the kernel run if it still can.
    #[cold]
    pub(super) fn abandon(&mut self, thread: &Thread, cause: &'static Cause) {
        if let Some(trip) = self.trip {
            Scope { thread, origin: trip.origin, attendees: &self.attendees }.lose(cause);
            timings::settle(trip.program_signal, self.kernel, None);
        }
        self.pending.as_ref().inspect(|pending| pending.give_up());
        self.extra.inspect(|extra| extra.gate.fire());
        self.on_completion.clear();
        self.land();
    }

    /// The GPU must be done with the signals.
    pub(super) fn destroy(&self, runtime: &Runtime) {
        let extra = self.extra.into_iter().flat_map(|extra| [extra.ready, extra.gate, extra.done]);
        extra.chain([self.kernel]).for_each(|signal| signal.destroy(runtime));
    }
}
