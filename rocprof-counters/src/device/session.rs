//! One GPU's counters while they run, on a queue of our own.
#![allow(unsafe_code)]

use std::collections::HashSet;

use rocprof_core::internal::service::{Launch, OwnQueue, Packet, Placement, Runtime};

use super::DeviceLock;
use crate::problems::report;
use crate::set::{GpuPackets, Reading};
use crate::{CounterSet, Error, Problem, Result, Value, aql};

/// What is kept between sessions, for one life of the runtime.
pub(super) struct Profiling {
    pub(super) runtime: &'static Runtime,
    // Declared first, so that the GPU has left the packets before they are freed.
    queue: OwnQueue,
    enabling: Packet,
    packets: Option<(CounterSet, Option<GpuPackets>)>,
}

/// Makes this process's queues count one by one, where the driver will not do so for all.
pub(super) struct OwnQueues {
    enabling: Packet,
    enabled: HashSet<u64>,
}

impl OwnQueues {
    pub(super) fn enable(&mut self, launch: &mut Launch) {
        if self.enabled.insert(launch.dispatch().info().queue_id()) {
            // SAFETY: the packet's commands are never freed.
            unsafe { launch.before(&[self.enabling]) };
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.enabled.is_empty()
    }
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
        let agent = set.agent();
        let handle = runtime
            .handle(agent.id())
            .ok_or_else(|| Error::HiddenGpu { agent: agent.to_string() })?;
        let allocate = |bytes| Ok(runtime.allocate(agent, Placement::Host, bytes)?);
        let (enabling, commands) =
            aql::with(set.gpu(), |aql| aql.enabling_packet(handle, allocate))?;
        // The program's queues may run the packet at any later time. The runtime frees the page when it ends.
        std::mem::forget(commands);
        let mut queue = runtime.own_queue(agent)?;
        // SAFETY: the commands are never freed.
        unsafe { queue.submit(&[enabling]) }?;
        Ok(Self { runtime, queue, enabling, packets: None })
    }

    /// Resets the counters and starts them. Without the driver's lock, our own queues need enabling.
    pub(super) fn start(&mut self, set: &CounterSet) -> Result<(Reach, Option<OwnQueues>)> {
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
        let own_queues = OwnQueues { enabling: self.enabling, enabled: HashSet::new() };
        let own_queues = Some(own_queues).filter(|_| !matches!(reach, Reach::AllProcesses { .. }));
        Ok((reach, own_queues))
    }

    pub(super) fn begin_read(&mut self) -> Result<()> {
        self.submit(|packets| packets.read)
    }

    /// Waits for the read that was begun, and adds its values to `values`.
    pub(super) fn finish_read(
        &mut self,
        partial: bool,
        tag: u64,
        values: &mut Vec<Value>,
    ) -> Result<()> {
        self.queue.wait()?;
        if let Some((set, packets)) = &self.packets {
            let reading = packets
                .as_ref()
                .map_or(Reading::Nothing, if partial { Reading::Partial } else { Reading::Good });
            set.evaluate(reading, 0, tag, |computed| values.extend_from_slice(computed));
        }
        Ok(())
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
