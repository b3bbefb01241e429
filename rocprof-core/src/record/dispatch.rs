//! Records of kernel dispatches.

use super::{AsyncId, CorrelationId, Record, RecordType, Shown};
use crate::{Agent, AgentId, Domain, Kernel};

/// What was launched and where, in the layout of `rocprofiler_kernel_dispatch_info_t`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct DispatchInfo {
    pub(crate) size: u64,
    pub(crate) agent: AgentId,
    pub(crate) queue_id: u64,
    pub(crate) kernel_id: u64,
    pub(crate) dispatch_id: u64,
    pub(crate) scratch_bytes: u32,
    pub(crate) lds_bytes: u32,
    pub(crate) workgroup: [u32; 3],
    pub(crate) grid: [u32; 3],
    pub(crate) reserved: [u64; 7],
}

static_assertions::assert_eq_size!(DispatchInfo, [u8; 128]);

impl DispatchInfo {
    /// C's `size` stops before the reserved part.
    pub(crate) const C_SIZE: u64 = std::mem::offset_of!(Self, reserved) as u64;

    getters! {
        /// The GPU.
        agent_id: AgentId = agent;
        /// The runtime's id of the queue.
        queue_id: u64 = queue_id;
        /// The kernel's id, or 0 if its loading was not seen.
        kernel_id: u64 = kernel_id;
        /// Counts, from 1, the dispatches that any context was shown.
        dispatch_id: u64 = dispatch_id;
        /// Scratch bytes for each work-item.
        scratch_bytes: u32 = scratch_bytes;
        /// LDS bytes for each workgroup, static and dynamic.
        lds_bytes: u32 = lds_bytes;
        /// Work-items in a workgroup, in x, y and z.
        workgroup: [u32; 3] = workgroup;
        /// Work-items in the grid, in x, y and z.
        grid: [u32; 3] = grid;
    }
}

/// A kernel that has run. Its times are the GPU's, on the host's clock.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct DispatchRecord {
    size: u64,
    kind: u32,
    operation: u32,
    correlation: AsyncId,
    thread_id: u64,
    start: u64,
    end: u64,
    info: DispatchInfo,
    kernel: Kernel,
    agent: &'static Agent,
    stream_id: u64,
}

tracing_record!(DispatchRecord = Domain::Dispatch.buffer_kind(), 184 before kernel);

impl DispatchRecord {
    pub(crate) const ENQUEUE: crate::Operation = crate::Operation::new(Domain::Dispatch, 1);
    pub(crate) const COMPLETE: crate::Operation = crate::Operation::new(Domain::Dispatch, 2);

    pub(crate) fn new(
        info: DispatchInfo,
        kernel: Kernel,
        agent: &'static Agent,
        thread_id: u64,
        stream_id: u64,
    ) -> Self {
        let (size, kind, operation) = (Self::C_SIZE, Self::KIND, Self::COMPLETE.number());
        let correlation = AsyncId::default();
        Self {
            size,
            kind,
            operation,
            correlation,
            thread_id,
            start: 0,
            end: 0,
            info,
            kernel,
            agent,
            stream_id,
        }
    }

    #[inline]
    pub(crate) fn with_times(self, [start, end]: [u64; 2]) -> Self {
        Self { start, end, ..self }
    }

    #[inline]
    pub(crate) fn with_ids(&self, correlation: CorrelationId) -> Self {
        Self { correlation: AsyncId::new(correlation), ..*self }
    }

    timed!();

    getters! {
        /// The kernel. One whose loading was not seen has id 0 and an empty name.
        kernel: Kernel = kernel;
        /// The GPU.
        agent: &'static Agent = agent;
        /// The HIP stream, or 0 for the default stream and outside HIP.
        stream_id: u64 = stream_id;
    }

    /// The ids of the call that launched it.
    pub fn correlation(&self) -> CorrelationId {
        self.correlation.widen()
    }

    /// Queue, dispatch id and sizes.
    pub fn info(&self) -> &DispatchInfo {
        &self.info
    }
}

#[repr(C)]
pub(crate) struct DispatchData {
    size: u64,
    start: u64,
    end: u64,
    info: DispatchInfo,
}

impl Shown for DispatchRecord {
    type ForC = DispatchData;

    fn for_c(&self) -> DispatchData {
        DispatchData {
            size: size_of::<DispatchData>() as u64,
            start: self.start,
            end: self.end,
            info: self.info,
        }
    }

    fn view(&self) -> Record<'_> {
        Record::Dispatch(self)
    }
}
