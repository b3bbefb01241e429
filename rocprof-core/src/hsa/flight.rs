//! A kernel between its launch and its completion, and the signals that are reused for that.

use hsa_sys::{hsa_amd_profiling_dispatch_time_t, hsa_signal_t};

use super::queue::Queue;
use super::serializer::Turn;
use super::signal::Signal;
use super::{Runtime, call, timings};
use crate::correlation::Hold;
use crate::diagnostics::warn_once;
use crate::record::DispatchRecord;
use crate::scope::{Attendees, Origin, Scope};
use crate::thread::Thread;
use crate::{Phase, Result};

pub(super) type OnCompletion = Box<dyn FnOnce(&Completion<'_>) + Send>;

/// A kernel that has finished, with the packets that services put after it.
#[derive(Debug)]
pub struct Completion<'a> {
    times: [u64; 2],
    measured: [u64; 2],
    turn: Option<&'a Turn>,
}

impl Completion<'_> {
    /// Start and end, as in the dispatch's record.
    pub fn times(&self) -> [u64; 2] {
        self.times
    }

    /// Start and end as the runtime converted them, before they were shifted to follow the launch.
    pub fn measured_times(&self) -> [u64; 2] {
        self.measured
    }

    /// If the kernel was serialized: keeps the next one from starting until this is dropped.
    pub fn keep_turn(&self) -> Option<Turn> {
        self.turn.cloned()
    }

    /// Whether it was serialized and no other serialized kernel was let in beside it.
    pub fn ran_alone(&self) -> bool {
        self.turn.is_some_and(Turn::is_alone)
    }
}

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

pub(super) struct Trip {
    pub(super) record: DispatchRecord,
    pub(super) origin: Origin,
    pub(super) attendees: Attendees,
    pub(super) launched_at: u64,
    pub(super) program_signal: hsa_signal_t,
    pub(super) on_completion: Vec<OnCompletion>,
    /// Last, so that the id retires after everything else.
    pub(super) _hold: Hold,
}

pub(super) struct Flight {
    pub(super) kernel: Signal,
    pub(super) extra: Option<Extra>,
    /// Whichever of the signals fires last.
    pub(super) finished: Signal,
    /// It waits for its turn.
    pub(super) gated: bool,
    pub(super) turn: Option<Turn>,
    pub(super) trip: Option<Trip>,
}

impl Flight {
    /// Arms a spare flight, or makes one.
    #[inline]
    pub(super) fn prepare(
        spare: Option<Box<Self>>,
        runtime: &Runtime,
        with_extra: bool,
    ) -> Result<Box<Self>> {
        let mut flight = spare.map_or_else(|| Self::new(runtime), Ok)?;
        flight.kernel.arm();
        flight.finished = flight.kernel;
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

    #[cold]
    fn new(runtime: &Runtime) -> Result<Box<Self>> {
        let kernel = Signal::polled(runtime)?;
        Ok(Box::new(Self {
            kernel,
            extra: None,
            finished: kernel,
            gated: false,
            turn: None,
            trip: None,
        }))
    }

    pub(super) fn dispatch_id(&self) -> u64 {
        self.trip.as_ref().map_or(0, |trip| trip.record.info().dispatch_id())
    }

    /// Reports a flight whose last signal has fired, which leaves it spare.
    #[inline]
    pub(super) fn complete(&mut self, thread: &Thread, queue: &Queue) {
        let Some(trip) = &mut self.trip else { return };
        let (amd, mut time) = (&queue.runtime.amd, hsa_amd_profiling_dispatch_time_t::default());
        // SAFETY: the signal is ours and the output is a local.
        let asked = unsafe {
            call!(
                amd,
                hsa_amd_profiling_get_dispatch_time_fn(queue.handle, self.kernel.0, &mut time)
            )
        };
        if let Err(error) = asked {
            warn_once!("kernels have no times, and are counted as dropped: {error}");
            return self.abandon(thread);
        }
        let ticks = [time.start, time.end];
        if trip.program_signal.handle != 0 {
            timings::settle(trip.program_signal, self.kernel, Some(ticks));
        }
        let measured = ticks.map(|ticks| queue.runtime.nanoseconds(ticks));
        let times @ [start, end] =
            timings::fit(measured, trip.launched_at, thread.clock.now_unless_past(measured[1]));
        trip.record.set_times(start, end);

        let origin = Origin { operation: DispatchRecord::COMPLETE, ..trip.origin };
        let scope = Scope { thread, origin, attendees: &trip.attendees };
        scope.show(Phase::Instant, |ids| trip.record.with_ids(ids));
        scope.record(|ids| trip.record.with_ids(ids));
        if !trip.on_completion.is_empty() {
            let completion = Completion { times, measured, turn: self.turn.as_ref() };
            trip.on_completion.drain(..).for_each(|finish| finish(&completion));
        }
        self.turn = None;
        self.trip = None;
    }

    /// Counts it as lost, and lets the kernel run if it still can.
    #[cold]
    pub(super) fn abandon(&mut self, thread: &Thread) {
        if let Some(trip) = self.trip.take() {
            Scope { thread, origin: trip.origin, attendees: &trip.attendees }.count_lost();
            timings::settle(trip.program_signal, self.kernel, None);
        }
        self.extra.inspect(|extra| extra.gate.fire());
        self.turn = None;
    }

    /// The GPU must be done with the signals.
    pub(super) fn destroy(&self, runtime: &Runtime) {
        let extra = self.extra.into_iter().flat_map(|extra| [extra.ready, extra.gate, extra.done]);
        extra.chain([self.kernel]).for_each(|signal| signal.destroy(runtime));
    }
}
