//! One GPU's counters while they run, on a queue of our own.
#![allow(unsafe_code)]

use rocprof_core::internal::service::{OncePerQueue, OwnQueue, Packet, Runtime};

use super::DeviceLock;
use crate::collect::aql;
use crate::collect::problems::report;
use crate::collect::set::{GpuPackets, Reading};
use crate::{CounterSet, Problem, Result, Value};

/// What is kept between sessions, for one life of the runtime.
pub(super) struct Profiling {
    pub(super) runtime: &'static Runtime,
    // Declared first, so that the GPU has left the packets before they are freed.
    queue: OwnQueue,
    enabling: Packet,
    packets: Option<(CounterSet, Option<GpuPackets>)>,
    started_at: u64,
    /// The time and the counts of the last sample of changes.
    previous: (u64, Vec<f64>),
}

/// Since when a sample counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Span {
    Total,
    Change,
}

/// How far the counters can see.
pub(super) enum Reach {
    AllProcesses {
        _lock: DeviceLock,
    },
    /// The driver has no lock, so counting has only ever meant this process.
    ThisProcess,
    /// The lock was refused, so a monitor of other processes would read false zeros.
    Refused,
}

impl Profiling {
    pub(super) fn new(runtime: &'static Runtime, set: &CounterSet) -> Result<Self> {
        let enabling = aql::enabling_packet(runtime, set.agent())?;
        let mut queue = runtime.own_queue(set.agent())?;
        // SAFETY: the commands are never freed.
        unsafe { queue.submit(&[enabling]) }?;
        Ok(Self {
            runtime,
            queue,
            enabling,
            packets: None,
            started_at: 0,
            previous: (0, Vec::new()),
        })
    }

    /// Resets the counters and starts them.
    pub(super) fn start(&mut self, set: &CounterSet) -> Result<(Reach, OncePerQueue)> {
        self.queue.wait()?;
        if self.packets.as_ref().is_none_or(|(known, _)| !known.is(set)) {
            self.packets = Some((set.clone(), set.build_packets(self.runtime)?));
        }
        let reach = match DeviceLock::take(set.agent()).inspect_err(report) {
            Ok(lock) => Reach::AllProcesses { _lock: lock },
            Err(Problem::NoLock { .. }) => Reach::ThisProcess,
            Err(_) => Reach::Refused,
        };
        self.submit(|packets| packets.start)?;
        self.queue.wait()?;
        self.started_at = rocprof_core::timestamp();
        self.previous = (self.started_at, Vec::new());
        // SAFETY: the packet's commands are never freed.
        Ok((reach, unsafe { OncePerQueue::new(self.enabling) }))
    }

    pub(super) fn begin_read(&mut self) -> Result<()> {
        self.submit(|packets| packets.read)
    }

    /// Waits for the read that was begun, adds its values to `values`, and says when their span began.
    pub(super) fn finish_read(
        &mut self,
        partial: bool,
        span: Span,
        tag: u64,
        values: &mut Vec<Value>,
    ) -> Result<u64> {
        self.queue.wait()?;
        if let Some((set, packets)) = &self.packets {
            let reading = packets
                .as_ref()
                .map_or(Reading::Nothing, if partial { Reading::Partial } else { Reading::Good });
            let earlier = (span == Span::Change).then_some(&mut self.previous.1);
            set.evaluate(reading, earlier, 0, tag, |computed| values.extend_from_slice(computed));
        }
        Ok(match span {
            Span::Total => self.started_at,
            Span::Change => std::mem::replace(&mut self.previous.0, rocprof_core::timestamp()),
        })
    }

    pub(super) fn stop(&mut self) -> Result<()> {
        self.submit(|packets| packets.stop)?;
        Ok(self.queue.wait()?)
    }

    fn submit(&mut self, pick: fn(&GpuPackets) -> Packet) -> Result<()> {
        let Some((_, Some(packets))) = &self.packets else { return Ok(()) };
        // SAFETY: the packets are replaced only after a wait that succeeded, and outlive the queue.
        Ok(unsafe { self.queue.submit(&[pick(packets)]) }?)
    }
}
