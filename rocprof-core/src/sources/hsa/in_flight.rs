//! A kernel between its launch and its completion, and the signals that are reused for that.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use hsa_sys::hsa_signal_t;
use rocprof_schema::{DispatchOperation, Result};

use super::queue::{Queue, State};
use super::timebase::Timebase;
use super::watch::Pending;
use super::{gaps, timings};
use crate::code::Kernel;
use crate::engine::api::PlainLaunch;
use crate::engine::correlation::CorrelationRef;
use crate::engine::event::Phase;
use crate::engine::loss::Cause;
use crate::engine::scope::{Attendee, Attendees, Origin, Scope};
use crate::engine::thread::Thread;
use crate::record::dispatch::Node;
use crate::record::{AsyncId, CorrelationId, DispatchInfo, DispatchRecord, Head, RecordType};
use crate::runtime::{Packet, Runtime, Signal, Sizes};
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
    sizes: Sizes,
}

impl Description {
    #[inline(always)]
    pub(super) fn new(kernel: Kernel, dispatch: &Packet, stream: u64) -> Self {
        Self { kernel, dispatch_id: 0, stream, node: Node::default(), sizes: dispatch.sizes() }
    }

    /// Gives it the next id.
    #[inline(always)]
    pub(super) fn number(&mut self) {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        self.dispatch_id = NEXT.fetch_add(1, Relaxed);
    }

    #[inline(always)]
    pub(super) fn record(&self, queue: &Queue, thread_id: u64) -> DispatchRecord {
        let Self { kernel, dispatch_id, stream, node, sizes } = *self;
        let ([workgroup, grid], (scratch_bytes, lds_bytes)) = (sizes.extents(), sizes.segments());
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

/// What is known of a dispatch at its launch.
#[derive(Clone, Copy)]
pub(super) struct LaunchInfo {
    pub(super) description: Description,
    pub(super) thread_id: u64,
    pub(super) launched_at: u64,
    /// The signal for which ours stands in.
    pub(super) program_signal: hsa_signal_t,
}

impl LaunchInfo {
    /// Tells the attendee's log of the launch, if it has one.
    #[inline(always)]
    pub(super) fn log(&self, thread: &Thread, queue: &Queue, attendee: &Attendee) {
        if let Some(log) = attendee.listener.kernel_log {
            let launch = PlainLaunch {
                thread_id: self.thread_id,
                correlation: attendee.id(),
                time: self.launched_at,
                kernel_id: self.description.kernel.id(),
                agent_id: queue.agent.id(),
                queue_id: queue.id,
            };
            attendee.user_data.set(log.launched(&thread.log_place, &launch));
        }
    }

    fn scope<'a>(&self, thread: &'a Thread, attendees: &'a [Attendee]) -> Scope<'a> {
        let operation = DispatchOperation::Complete.operation();
        Scope { thread, origin: Origin { operation, thread_id: self.thread_id }, attendees }
    }

    /// The times as the GPU has measured them, and as they are reported.
    #[inline(always)]
    fn times(&self, thread: &Thread, queue: &Queue, ticks: [u64; 2]) -> [[u64; 2]; 2] {
        let measured = ticks.map(|ticks| queue.runtime.nanoseconds(ticks));
        let now = thread.clock.now_unless_past(measured[1]);
        [measured, timings::fit(measured, self.launched_at, now)]
    }

    #[inline(always)]
    fn record(&self, queue: &Queue, ids: CorrelationId, times: [u64; 2]) -> DispatchRecord {
        self.description.record(queue, self.thread_id).with_ids(ids).with_times(times)
    }

    /// Gives the record to the attendee's buffer and log.
    #[inline(always)]
    fn write(&self, thread: &Thread, queue: &Queue, attendee: &Attendee, times: [u64; 2]) {
        if let Some(buffer) = attendee.listener.buffer {
            let (category, kind) = (DispatchRecord::CATEGORY, DispatchRecord::KIND);
            buffer.write_on(
                thread,
                category,
                kind,
                #[inline(always)]
                || self.record(queue, attendee.ids(), times),
            );
        }
        if let Some(log) = attendee.listener.kernel_log {
            let record = self.record(queue, attendee.ids(), times);
            log.completed(&thread.log_place, attendee.user_data.take(), &record);
        }
    }
}

/// A dispatch that is in flight. Once it has been reported, it is a spare for its queue's next launch.
pub(super) struct InFlight {
    /// It has one attendee, which takes no callback, and nothing else but its own signal.
    pub(super) is_quiet: bool,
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
    pub(super) launch_info: Option<LaunchInfo>,
    /// These belong with `launch_info`, and stand apart so that each is stored without being copied.
    pub(super) attendees: Attendees,
    pub(super) on_completion: Vec<OnCompletion>,
    pub(super) id_ref: CorrelationRef,
}

impl InFlight {
    /// Arms a spare one, or makes one.
    #[inline]
    pub(super) fn prepare(
        state: &mut State,
        runtime: &Runtime,
        with_extra: bool,
    ) -> Result<Box<Self>> {
        let mut dispatch =
            state.exchange.spare.pop().map_or_else(|| Self::new(state, runtime), Ok)?;
        dispatch.arm();
        if with_extra {
            let Extra { ready, gate, done } = match dispatch.extra {
                Some(extra) => extra,
                None => *dispatch.extra.insert(Extra {
                    ready: Signal::polled(runtime)?,
                    gate: Signal::polled(runtime)?,
                    done: Signal::polled(runtime)?,
                }),
            };
            [ready, gate, done].into_iter().for_each(Signal::arm);
        }
        Ok(dispatch)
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
            is_quiet: false,
            slot: 0,
            pending: None,
            kernel,
            extra: None,
            finished: kernel,
            turn: None,
            launch_info: None,
            attendees: Attendees::new(),
            on_completion: Vec::new(),
            id_ref: CorrelationRef::default(),
        }))
    }

    #[inline(always)]
    pub(super) fn is_over(&self) -> bool {
        self.pending.as_ref().map_or_else(|| self.finished.has_fired(), |pending| pending.poll())
    }

    /// Reports a dispatch that is over, which leaves it spare.
    #[inline(always)]
    pub(super) fn complete(&mut self, thread: &Thread, queue: &Queue, timebase: &mut Timebase) {
        if !std::mem::take(&mut self.is_quiet) {
            return self.complete_any(thread, queue, timebase);
        }
        let (Some(launch_info), [attendee]) = (&self.launch_info, &*self.attendees) else { return };
        let Some(ticks) = timebase.ticks(queue.runtime, queue.handle, self.kernel) else {
            return self.abandon(thread, gaps::UNTIMED.note());
        };
        launch_info.write(thread, queue, attendee, launch_info.times(thread, queue, ticks)[1]);
        self.launch_info = None;
    }

    #[inline(never)]
    fn complete_any(&mut self, thread: &Thread, queue: &Queue, timebase: &mut Timebase) {
        let Some(launch_info) = &self.launch_info else { return };
        let ticks = match &self.pending {
            None => timebase.ticks(queue.runtime, queue.handle, self.kernel),
            Some(pending) => pending.outcome.get().copied().flatten(),
        };
        let Some(ticks) = ticks else {
            return self.abandon(thread, gaps::UNTIMED.note());
        };
        if launch_info.program_signal.handle != 0 {
            timings::settle(launch_info.program_signal, self.kernel, Some(ticks));
        }
        let [measured, times] = launch_info.times(thread, queue, ticks);
        let scope = launch_info.scope(thread, &self.attendees);
        if scope.has_callbacks() {
            scope.show(Phase::Instant, |ids| launch_info.record(queue, ids, times));
        }
        for attendee in self.attendees.iter().filter(|it| it.is_admitted()) {
            launch_info.write(thread, queue, attendee, times);
        }
        if !self.on_completion.is_empty() {
            let completion = Completion { times, measured, turn: self.turn.as_ref() };
            self.on_completion.drain(..).for_each(|finish| finish(&completion));
        }
        self.clear();
    }

    /// The id retires last.
    #[inline(always)]
    fn clear(&mut self) {
        (self.launch_info, self.is_quiet) = (None, false);
        if self.turn.is_some() || self.pending.is_some() || !self.id_ref.is_empty() {
            (self.turn, self.pending, self.id_ref) = Default::default();
        }
    }

    /// Counts it as lost, and lets the kernel run if it still can.
    #[cold]
    pub(super) fn abandon(&mut self, thread: &Thread, cause: &'static Cause) {
        if let Some(launch_info) = self.launch_info {
            launch_info.scope(thread, &self.attendees).lose(cause);
            timings::settle(launch_info.program_signal, self.kernel, None);
        }
        self.pending.as_ref().inspect(|pending| pending.give_up());
        self.extra.inspect(|extra| extra.gate.fire());
        self.on_completion.clear();
        self.clear();
    }

    /// The GPU must be done with the signals.
    pub(super) fn destroy(&self, runtime: &Runtime) {
        let extra = self.extra.into_iter().flat_map(|extra| [extra.ready, extra.gate, extra.done]);
        extra.chain([self.kernel]).for_each(|signal| signal.destroy(runtime));
    }
}
