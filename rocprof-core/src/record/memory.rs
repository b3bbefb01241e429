//! Records of copies, allocations and scratch memory.

use super::{AsyncId, CorrelationId, Record, RecordType, Shown};
use crate::scope::Origin;
use crate::{AgentId, Domain, Operation};

/// Between which kinds of agent a copy goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u32)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum CopyDirection {
    HostToHost = 1,
    HostToDevice = 2,
    DeviceToHost = 3,
    DeviceToDevice = 4,
}

impl CopyDirection {
    /// The same, as an operation of [`Domain::MemoryCopy`].
    pub fn operation(self) -> Operation {
        Operation::new(Domain::MemoryCopy, self as u32)
    }
}

/// The part of a copy that C callbacks and C records share.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Transfer {
    pub(crate) destination_agent: AgentId,
    pub(crate) source_agent: AgentId,
    pub(crate) bytes: u64,
    pub(crate) destination: u64,
    pub(crate) source: u64,
}

/// An asynchronous copy. Its times are the copy engine's, on the host's clock.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CopyRecord {
    size: u64,
    kind: u32,
    direction: CopyDirection,
    correlation: AsyncId,
    thread_id: u64,
    start: u64,
    end: u64,
    transfer: Transfer,
    stream_id: u64,
}

tracing_record!(CopyRecord = Domain::MemoryCopy.buffer_kind(), 96 before stream_id);

impl CopyRecord {
    pub(crate) fn new(
        direction: CopyDirection,
        transfer: Transfer,
        thread_id: u64,
        stream_id: u64,
    ) -> Self {
        let (size, kind, correlation) = (Self::C_SIZE, Self::KIND, AsyncId::default());
        Self {
            size,
            kind,
            direction,
            correlation,
            thread_id,
            start: 0,
            end: 0,
            transfer,
            stream_id,
        }
    }

    pub(crate) fn completed(&self, correlation: CorrelationId, start: u64, end: u64) -> Self {
        Self { correlation: AsyncId::new(correlation), start, end, ..*self }
    }

    timed!();

    getters! {
        /// Between which kinds of agent it went.
        direction: CopyDirection = direction;
        /// How many bytes were copied.
        bytes: u64 = transfer.bytes;
        /// The agent that was copied from.
        source_agent: AgentId = transfer.source_agent;
        /// The agent that was copied to.
        destination_agent: AgentId = transfer.destination_agent;
        /// The address that was copied from.
        source: u64 = transfer.source;
        /// The address that was copied to.
        destination: u64 = transfer.destination;
        /// The HIP stream, or 0 for the default stream and outside HIP.
        stream_id: u64 = stream_id;
    }

    /// The ids of the call that started it.
    pub fn correlation(&self) -> CorrelationId {
        self.correlation.widen()
    }
}

/// A C payload that is a size, two times and the rest.
#[repr(C)]
pub(crate) struct TimedData<T>(u64, u64, u64, T);

impl<T> TimedData<T> {
    fn new(start: u64, end: u64, rest: T) -> Self {
        Self(size_of::<Self>() as u64, start, end, rest)
    }
}

impl Shown for CopyRecord {
    type ForC = TimedData<Transfer>;

    fn for_c(&self) -> Self::ForC {
        TimedData::new(self.start, self.end, self.transfer)
    }

    fn view(&self) -> Record<'_> {
        Record::MemoryCopy(self)
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Block {
    pub(crate) agent: AgentId,
    pub(crate) address: u64,
    pub(crate) bytes: u64,
}

/// Memory allocated or freed.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AllocationRecord {
    size: u64,
    kind: u32,
    operation: u32,
    correlation: CorrelationId,
    thread_id: u64,
    start: u64,
    end: u64,
    block: Block,
    stream_id: u64,
}

tracing_record!(AllocationRecord = Domain::Allocation.buffer_kind(), 88 before stream_id);

impl AllocationRecord {
    pub(crate) fn new(
        origin: Origin,
        correlation: CorrelationId,
        [start, end]: [u64; 2],
        block: Block,
        stream_id: u64,
    ) -> Self {
        let (size, kind, operation) = (Self::C_SIZE, Self::KIND, origin.operation.number());
        Self {
            size,
            kind,
            operation,
            correlation,
            thread_id: origin.thread_id,
            start,
            end,
            block,
            stream_id,
        }
    }

    timed!();

    getters! {
        /// The ids of the call that did it.
        correlation: CorrelationId = correlation;
        /// The address, or the handle of virtual memory; 0 if the allocation failed.
        address: u64 = block.address;
        /// The size; 0 when freeing.
        bytes: u64 = block.bytes;
        /// The HIP stream, or 0 for the default stream and outside HIP.
        stream_id: u64 = stream_id;
    }

    /// What was done.
    pub fn operation(&self) -> Operation {
        Operation::new(Domain::Allocation, self.operation)
    }

    /// Whose memory it is. That is not known when freeing.
    pub fn agent_id(&self) -> Option<AgentId> {
        Some(self.block.agent).filter(|agent| *agent != AgentId::NONE)
    }
}

impl Shown for AllocationRecord {
    type ForC = TimedData<Block>;

    fn for_c(&self) -> Self::ForC {
        TimedData::new(self.start, self.end, self.block)
    }

    fn view(&self) -> Record<'_> {
        Record::Allocation(self)
    }
}

/// What the runtime says of a scratch event, in the layout that C callbacks get.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct ScratchData {
    pub(crate) size: u64,
    pub(crate) agent: AgentId,
    pub(crate) queue_id: u64,
    pub(crate) flags: u32,
    pub(crate) event_kind: u32,
    pub(crate) packet_index: u64,
    pub(crate) bytes: u64,
    pub(crate) slots: u64,
}

/// Scratch memory given to a queue or taken back.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ScratchRecord {
    size: u64,
    kind: u32,
    operation: u32,
    correlation: CorrelationId,
    agent: AgentId,
    queue_id: u64,
    thread_id: u64,
    start: u64,
    end: u64,
    flags: u32,
    padding: u32,
    bytes: u64,
    data: ScratchData,
}

tracing_record!(ScratchRecord = Domain::Scratch.buffer_kind(), 96 before data);

impl ScratchRecord {
    pub(crate) fn new(
        origin: Origin,
        correlation: CorrelationId,
        [start, end]: [u64; 2],
        data: ScratchData,
    ) -> Self {
        let (size, kind, operation, thread_id) =
            (Self::C_SIZE, Self::KIND, origin.operation.number(), origin.thread_id);
        let ScratchData { agent, queue_id, flags, bytes, .. } = data;
        Self {
            size,
            kind,
            operation,
            correlation,
            agent,
            queue_id,
            thread_id,
            start,
            end,
            flags,
            padding: 0,
            bytes,
            data,
        }
    }

    timed!();

    getters! {
        /// Its ids.
        correlation: CorrelationId = correlation;
        /// The GPU.
        agent_id: AgentId = agent;
        /// The runtime's id of the queue.
        queue_id: u64 = queue_id;
        /// The runtime's flags: 1 for use once, 2 for the alternate area.
        flags: u32 = flags;
        /// The size; 0 when freeing.
        bytes: u64 = bytes;
    }

    /// What was done.
    pub fn operation(&self) -> Operation {
        Operation::new(Domain::Scratch, self.operation)
    }
}

impl Shown for ScratchRecord {
    type ForC = ScratchData;

    fn for_c(&self) -> ScratchData {
        self.data
    }

    fn view(&self) -> Record<'_> {
        Record::Scratch(self)
    }
}
