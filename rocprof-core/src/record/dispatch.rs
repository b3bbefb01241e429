//! Records of kernel dispatches.

use rocprof_schema::layout::CLayout;
use rocprof_schema::{DispatchOperation, c_struct};

use super::activity::timed;
use super::{AsyncId, Head, Shown};
use crate::agent::{Agent, AgentId};
use crate::code::Kernel;

c_struct! {
    /// What was launched and where, in the layout of `rocprofiler_kernel_dispatch_info_t`.
    pub struct DispatchInfo = kernel_dispatch_info_t {
        size: u64 = size,
        /// The GPU.
        pub agent_id: AgentId = agent_id,
        /// The runtime's id of the queue.
        pub queue_id: u64 = queue_id,
        /// The kernel's id, or 0 if its loading was not seen.
        pub kernel_id: u64 = kernel_id,
        /// Counts, from 1, the dispatches that any context was shown.
        pub dispatch_id: u64 = dispatch_id,
        /// Scratch bytes for each work-item.
        pub scratch_bytes: u32 = private_segment_size,
        /// LDS bytes for each workgroup, static and dynamic.
        pub lds_bytes: u32 = group_segment_size,
        /// Work-items in a workgroup, in x, y and z.
        pub workgroup: [u32; 3] = workgroup_size,
        /// Work-items in the grid, in x, y and z.
        pub grid: [u32; 3] = grid_size,
        reserved: [u64; 7] = reserved_padding,
    }

    /// A kernel that has run. Its times are the GPU's, on the host's clock.
    pub struct DispatchRecord = buffer_tracing_kernel_dispatch_record_t {
        head: Head<Self, DispatchOperation> = size,
        correlation: AsyncId = correlation_id,
        thread_id: u64 = thread_id,
        start: u64 = start_timestamp,
        end: u64 = end_timestamp,
        info: DispatchInfo = dispatch_info,
    } + {
        /// The kernel. One whose loading was not seen has id 0 and an empty name.
        pub kernel: Kernel,
        /// The GPU.
        pub agent: &'static Agent,
        /// The HIP stream, or 0 for the default stream and outside HIP.
        pub stream_id: u64,
        node: Node,
    }

    pub(crate) struct DispatchData = callback_tracing_kernel_dispatch_data_t {
        size: u64 = size,
        start: u64 = start_timestamp,
        end: u64 = end_timestamp,
        info: DispatchInfo = dispatch_info,
    }
}

timed!(DispatchRecord);

/// A kernel's place in a launch of a graph, whose id is 0 if there is none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    pub(crate) graph: u32,
    pub(crate) position: u32,
}

impl DispatchInfo {
    /// C's `size` stops before the reserved part.
    pub(crate) const STATED_SIZE: u64 = std::mem::offset_of!(Self, reserved) as u64;
}

impl DispatchRecord {
    /// Queue, dispatch id and sizes.
    pub fn info(&self) -> &DispatchInfo {
        &self.info
    }

    /// The [id](super::GraphRecord::id) of the HIP graph that launched it, and how many kernels that
    /// launch had launched before. It is known while some context traces graphs.
    pub fn graph_node(&self) -> Option<(u64, u64)> {
        let Node { graph, position } = self.node;
        (graph != 0).then_some((graph.into(), position.into()))
    }
}

impl Shown for DispatchRecord {
    fn for_c(&self) -> impl Sized {
        let Self { start, end, info, .. } = *self;
        DispatchData { size: DispatchData::C_SIZE, start, end, info }
    }
}
