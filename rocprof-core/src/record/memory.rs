//! Records of copies, allocations and scratch memory.

use rocprof_schema::layout::CLayout;
use rocprof_schema::{AllocationOperation, CopyDirection, ScratchOperation, c_struct, getters};

use super::activity::timed;
use super::{AsyncId, CorrelationId, Head, Shown};
use crate::agent::AgentId;

c_struct! {
    /// An asynchronous copy. Its times are the copy engine's, on the host's clock.
    pub struct CopyRecord = buffer_tracing_memory_copy_record_t {
        head: Head<Self, CopyDirection> = size,
        correlation: AsyncId = correlation_id,
        thread_id: u64 = thread_id,
        start: u64 = start_timestamp,
        end: u64 = end_timestamp,
        /// The agent that was copied to.
        pub destination_agent: AgentId = dst_agent_id,
        /// The agent that was copied from.
        pub source_agent: AgentId = src_agent_id,
        /// How many bytes were copied.
        pub bytes: u64 = bytes,
        /// The address that was copied to.
        pub destination: u64 = dst_address,
        /// The address that was copied from.
        pub source: u64 = src_address,
    } + {
        /// The HIP stream, or 0 for the default stream and outside HIP.
        pub stream_id: u64,
    }

    pub(crate) struct CopyData = callback_tracing_memory_copy_data_t {
        size: u64 = size,
        times: [u64; 2] = start_timestamp,
        agents: [AgentId; 2] = dst_agent_id,
        bytes: u64 = bytes,
        addresses: [u64; 2] = dst_address,
    }

    /// Memory allocated or freed.
    pub struct AllocationRecord = buffer_tracing_memory_allocation_record_t {
        head: Head<Self, AllocationOperation> = size,
        correlation: CorrelationId = correlation_id,
        thread_id: u64 = thread_id,
        start: u64 = start_timestamp,
        end: u64 = end_timestamp,
        agent: AgentId = agent_id,
        /// The address, or the handle of virtual memory; 0 if the allocation failed.
        pub address: u64 = address,
        /// The size; 0 when freeing.
        pub bytes: u64 = allocation_size,
    } + {
        /// The HIP stream, or 0 for the default stream and outside HIP.
        pub stream_id: u64,
        /// The size of what is freed; 0 when allocating, and for virtual memory.
        pub freed_bytes: u64,
        // C tools expect a free to name no agent, so it is kept here.
        freed_from: AgentId,
    }

    pub(crate) struct AllocationData = callback_tracing_memory_allocation_data_t {
        size: u64 = size,
        times: [u64; 2] = start_timestamp,
        agent: AgentId = agent_id,
        address: u64 = address,
        bytes: u64 = allocation_size,
    }

    /// Scratch memory given to a queue or taken back.
    pub struct ScratchRecord = buffer_tracing_scratch_memory_record_t {
        head: Head<Self, ScratchOperation> = size,
        correlation: CorrelationId = correlation_id,
        /// The GPU.
        pub agent_id: AgentId = agent_id,
        /// The runtime's id of the queue.
        pub queue_id: u64 = queue_id,
        thread_id: u64 = thread_id,
        start: u64 = start_timestamp,
        end: u64 = end_timestamp,
        /// The runtime's flags: 1 for use once, 2 for the alternate area.
        pub flags: u32 = flags,
        padding: u32,
        /// The size; 0 when freeing.
        pub bytes: u64 = allocation_size,
    } + {
        data: ScratchData,
    }

    /// What the runtime says of a scratch event.
    pub(crate) struct ScratchData = callback_tracing_scratch_memory_data_t {
        size: u64 = size,
        agent_id: AgentId = agent_id,
        queue_id: u64 = queue_id,
        flags: u32 = flags,
        event_kind: u32 = args_kind,
        packet_index: u64 = args,
        bytes: u64,
        slots: u64,
    }
}

timed!(CopyRecord, AllocationRecord, ScratchRecord);

impl CopyRecord {
    getters! {
        /// Between which kinds of agent it went.
        direction: CopyDirection = head.operation;
    }
}

impl Shown for CopyRecord {
    fn for_c(&self) -> impl Sized {
        CopyData {
            size: CopyData::C_SIZE,
            times: [self.start, self.end],
            agents: [self.destination_agent, self.source_agent],
            bytes: self.bytes,
            addresses: [self.destination, self.source],
        }
    }
}

impl AllocationRecord {
    getters! {
        /// What was done, as an enum.
        action: AllocationOperation = head.operation;
    }

    /// Whose memory it is. That is not known when virtual memory is released.
    pub fn agent_id(&self) -> Option<AgentId> {
        [self.agent, self.freed_from].into_iter().find(|agent| *agent != AgentId::NONE)
    }
}

impl Shown for AllocationRecord {
    fn for_c(&self) -> impl Sized {
        let Self { start, end, agent, address, bytes, .. } = *self;
        AllocationData { size: AllocationData::C_SIZE, times: [start, end], agent, address, bytes }
    }
}

impl ScratchRecord {
    /// It has no ids and no times yet.
    pub(crate) fn new(operation: ScratchOperation, thread_id: u64, data: ScratchData) -> Self {
        Self {
            head: Head::new(operation),
            correlation: CorrelationId::default(),
            agent_id: data.agent_id,
            queue_id: data.queue_id,
            thread_id,
            start: 0,
            end: 0,
            flags: data.flags,
            padding: 0,
            bytes: data.bytes,
            data,
        }
    }

    getters! {
        /// What was done, as an enum.
        action: ScratchOperation = head.operation;
    }
}

impl Shown for ScratchRecord {
    fn for_c(&self) -> impl Sized {
        self.data
    }
}
