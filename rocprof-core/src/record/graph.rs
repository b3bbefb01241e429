//! Records of HIP's graphs and events.

use rocprof_schema::layout::CLayout;
use rocprof_schema::{GraphOperation, HipEventOperation, c_struct, getters};

use super::activity::timed;
use super::{AsyncId, CorrelationId, Head, Shown};
use crate::agent::AgentId;

c_struct! {
    /// An executable HIP graph created, destroyed or launched. Its times are the host's.
    pub struct GraphRecord = buffer_tracing_hip_graph_record_t {
        head: Head<Self, GraphOperation> = size,
        correlation: CorrelationId = correlation_id,
        thread_id: u64 = thread_id,
        start: u64 = start_timestamp,
        end: u64 = end_timestamp,
        agent: AgentId = agent_id,
        queue_id: u64 = queue_id,
        /// Counts from 1, and is not reused.
        pub id: u64 = graph_exec_id,
        /// How many kernels a launch put into queues.
        pub kernels: u64 = kernel_dispatch_count,
    } + {
        /// The program's `hipGraphExec_t`.
        pub handle: u64,
        /// The stream of a launch, or 0 for the default stream.
        pub stream_id: u64,
    }

    struct GraphData = callback_tracing_hip_graph_data_t {
        size: u64 = size,
        id: u64 = graph_exec_id,
        handle: u64 = graph_exec_value,
    }

    /// A GPU passing a HIP event, or ending its wait for one.
    pub struct HipEventRecord = buffer_tracing_hip_event_record_t {
        head: Head<Self, HipEventOperation> = size,
        correlation: AsyncId = correlation_id,
        thread_id: u64 = thread_id,
        start: u64 = start_timestamp,
        end: u64 = end_timestamp,
        agent: AgentId = agent_id,
        /// The runtime's id of the queue, if it has an [agent](Self::agent_id).
        pub queue_id: u64 = queue_id,
        /// The program's `hipEvent_t`.
        pub handle: u64 = hip_event_handle,
        /// The queue on which the event was last recorded.
        pub source_queue_id: u64 = source_queue_id,
    } + {
        /// The HIP stream, or 0 for the default stream.
        pub stream_id: u64,
    }
}

timed!(GraphRecord, HipEventRecord);

impl GraphRecord {
    getters! {
        /// What happens to the graph.
        action: GraphOperation = head.operation;
    }

    /// The GPU of a launch's first kernel.
    pub fn agent_id(&self) -> Option<AgentId> {
        self.agent.known()
    }
}

impl Shown for GraphRecord {
    fn for_c(&self) -> impl Sized {
        GraphData { size: GraphData::C_SIZE, id: self.id, handle: self.handle }
    }
}

impl HipEventRecord {
    getters! {
        /// What the stream does with the event.
        action: HipEventOperation = head.operation;
    }

    /// The GPU whose times these are. HIP often needs no packet for an event, or none that leaves
    /// times: then there is no agent, and both times are when the call returned.
    pub fn agent_id(&self) -> Option<AgentId> {
        self.agent.known()
    }
}

impl Shown for HipEventRecord {
    fn for_c(&self) -> impl Sized {}
}
