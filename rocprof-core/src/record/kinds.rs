//! The list of all records. Each gets from it a number, a variant of [`Record`] and one of [`Details`].
#![allow(unsafe_code)]

use rocprof_schema::{CopyDirection, Domain};

use super::{
    Activity, CATEGORY_TRACING, CallRecord, OwnedValue, RawRecord, RecordType, Viewed, record_as,
};
use crate::agent::AgentId;

/// Each entry is a variant, its record, the domain whose buffer kind it has, and what its owned form
/// keeps. A second record of a domain that C does not buffer adds 1 to that kind, and so on.
macro_rules! records {
    ($($(#[$doc:meta])* $variant:ident($module:ident::$record:ident) in $domain:ident $(+ $more:literal)?, |$each:pat_param| {
        $($field:ident: $type:ty = $value:expr,)*
    })*) => {
        $(pub use super::$module::$record;

        // SAFETY: the kind is this type's alone, or `Record::of` would have an unreachable pattern.
        unsafe impl RecordType for $record {
            const CATEGORY: u32 = CATEGORY_TRACING;
            const KIND: u32 = Domain::$domain.buffer_kind() $(+ $more)?;
        }

        impl Activity for $record {}

        impl Viewed for $record {
            fn view(&self) -> Record<'_> {
                Record::$variant(self)
            }
        })*

        /// One record.
        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        pub enum Record<'a> {
            /// A call of a runtime or a library, or a whole marker range.
            Call(CallRecord<'a>),
            $($(#[$doc])* $variant(&'a $record),)*
            /// A record of a service of another crate, which says how to read it.
            Other(&'a RawRecord),
        }

        /// What an [`OwnedRecord`](super::OwnedRecord) has besides what all have. Each field is what
        /// the record's method of that name gives.
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the records document their fields")]
        pub enum Details {
            /// A call, with its arguments by name and its result if the record has them.
            #[non_exhaustive]
            Call { arguments: Vec<(String, OwnedValue)>, result: Option<OwnedValue> },
            $($(#[$doc])* #[non_exhaustive] $variant { $($field: $type),* },)*
        }

        impl<'a> Record<'a> {
            #[inline]
            pub(super) fn of(raw: &'a RawRecord) -> Self {
                #[deny(unreachable_patterns)]
                let typed = || match raw.kind {
                    $(<$record>::KIND => record_as(raw).map(Self::$variant),)*
                    _ => None,
                };
                CallRecord::of(raw).map(Self::Call).or_else(typed).unwrap_or(Self::Other(raw))
            }

            /// What all records share, unless it is another crate's.
            #[inline]
            pub fn activity(&self) -> Option<&dyn Activity> {
                match self {
                    Self::Call(call) => Some(call),
                    $(Self::$variant(record) => Some(*record),)*
                    Self::Other(_) => None,
                }
            }

            pub(super) fn details(&self) -> Option<Details> {
                match *self {
                    Self::Call(call) => Some(Details::of_call(call)),
                    $(Self::$variant($each) => Some(Details::$variant { $($field: $value),* }),)*
                    Self::Other(_) => None,
                }
            }
        }
    };
}

records! {
    /// A kernel that has run.
    Dispatch(dispatch::DispatchRecord) in Dispatch, |record| {
        kernel_name: String = record.kernel().name().into(),
        kernel_id: u64 = record.info().kernel_id(),
        agent_id: AgentId = record.info().agent_id(),
        queue_id: u64 = record.info().queue_id(),
        stream_id: u64 = record.stream_id(),
        dispatch_id: u64 = record.info().dispatch_id(),
        scratch_bytes: u32 = record.info().scratch_bytes(),
        lds_bytes: u32 = record.info().lds_bytes(),
        workgroup: [u32; 3] = record.info().workgroup(),
        grid: [u32; 3] = record.info().grid(),
        graph_node: Option<(u64, u64)> = record.graph_node(),
    }
    /// An asynchronous copy.
    MemoryCopy(memory::CopyRecord) in MemoryCopy, |record| {
        direction: CopyDirection = record.direction(),
        bytes: u64 = record.bytes(),
        source_agent: AgentId = record.source_agent(),
        destination_agent: AgentId = record.destination_agent(),
        source: u64 = record.source(),
        destination: u64 = record.destination(),
        stream_id: u64 = record.stream_id(),
    }
    /// Memory allocated or freed.
    Allocation(memory::AllocationRecord) in Allocation, |record| {
        agent_id: Option<AgentId> = record.agent_id(),
        address: u64 = record.address(),
        bytes: u64 = record.bytes(),
        stream_id: u64 = record.stream_id(),
    }
    /// Scratch memory given to a queue or taken back.
    Scratch(memory::ScratchRecord) in Scratch, |record| {
        agent_id: AgentId = record.agent_id(),
        queue_id: u64 = record.queue_id(),
        flags: u32 = record.flags(),
        bytes: u64 = record.bytes(),
    }
    /// A code object loaded or unloaded.
    CodeObject(code::CodeObjectRecord) in CodeObject, |record| {
        is_load: bool = record.is_load(),
        id: u64 = record.code_object().id(),
        agent_id: AgentId = record.code_object().agent().id(),
        uri: String = record.code_object().uri().to_string_lossy().into(),
        addresses: std::ops::Range<u64> = record.code_object().addresses(),
        load_delta: i64 = record.code_object().load_delta(),
    }
    /// A kernel loaded or unloaded.
    Kernel(code::KernelRecord) in CodeObject + 1, |record| {
        is_load: bool = record.is_load(),
        id: u64 = record.kernel().id(),
        name: String = record.kernel().name().into(),
        code_object_id: u64 = record.kernel().code_object_id(),
        address: u64 = record.kernel().address(),
        sgprs: u32 = record.kernel().sgprs(),
        arch_vgprs: u32 = record.kernel().arch_vgprs(),
        accum_vgprs: u32 = record.kernel().accum_vgprs(),
    }
    /// The host function by which a HIP program launches a kernel that has been loaded.
    HostFunction(hip::HostFunctionRecord) in CodeObject + 2, |record| {
        id: u64 = record.id(),
        address: u64 = record.address(),
        kernel_id: u64 = record.kernel().id(),
    }
    /// A HIP stream created, destroyed or used.
    Stream(hip::StreamRecord) in HipStream, |record| {
        id: u64 = record.id(),
        handle: u64 = record.handle(),
    }
    /// A runtime that has come up.
    RuntimeInit(call::RuntimeInitRecord) in RuntimeInit, |record| {
        version: u64 = record.version(),
        instance: u64 = record.instance(),
    }
    /// A correlation id that no later record of this buffer carries.
    Retirement(call::RetirementRecord) in Retirement, |record| {
        id: u64 = record.id(),
    }
    /// A region or an instant of OpenMP's.
    OpenMp(openmp::OpenMpRecord) in OpenMp, |record| {
        offload: Option<super::Offload> = record.offload(),
    }
    /// A HIP graph created, destroyed or launched.
    Graph(graph::GraphRecord) in HipGraph, |record| {
        id: u64 = record.id(),
        handle: u64 = record.handle(),
        agent_id: Option<AgentId> = record.agent_id(),
        stream_id: u64 = record.stream_id(),
        kernels: u64 = record.kernels(),
    }
    /// A GPU passing a HIP event, or ending its wait for one.
    HipEvent(graph::HipEventRecord) in HipEvent, |record| {
        handle: u64 = record.handle(),
        agent_id: Option<AgentId> = record.agent_id(),
        queue_id: u64 = record.queue_id(),
        source_queue_id: u64 = record.source_queue_id(),
        stream_id: u64 = record.stream_id(),
    }
    /// One rank's part in a collective, or a send or a receive.
    Collective(collective::CollectiveRecord) in Collective, |record| {
        bytes: u64 = record.bytes(),
        communicator: u64 = record.communicator(),
        sequence: u64 = record.sequence(),
        rank: u32 = record.rank(),
        ranks: u32 = record.ranks(),
        peer: Option<u32> = record.peer(),
        stream_id: u64 = record.stream_id(),
        kernels: u32 = record.kernels(),
        dispatch_ids: Option<std::ops::RangeInclusive<u64>> = record.dispatch_ids(),
    }
    /// The start or the end of a migration of pages.
    MigrationEvent(driver::MigrationEventRecord) in KfdMigrationEvent, |record| {
        addresses: std::ops::Range<u64> = record.addresses(),
        source_agent: AgentId = record.source_agent(),
        destination_agent: AgentId = record.destination_agent(),
        error: i32 = record.error(),
    }
    /// A whole migration of pages.
    Migration(driver::MigrationRecord) in KfdMigration, |record| {
        addresses: std::ops::Range<u64> = record.addresses(),
        source_agent: AgentId = record.source_agent(),
        destination_agent: AgentId = record.destination_agent(),
        error: i32 = record.error(),
    }
    /// The start or the end of a GPU's page fault.
    FaultEvent(driver::FaultEventRecord) in KfdFaultEvent, |record| {
        agent_id: AgentId = record.agent_id(),
        address: u64 = record.address(),
    }
    /// A whole page fault.
    Fault(driver::FaultRecord) in KfdFault, |record| {
        agent_id: AgentId = record.agent_id(),
        address: u64 = record.address(),
    }
    /// The process's queues taken off a GPU, or put back.
    QueueEvent(driver::QueueEventRecord) in KfdQueueEvent, |record| {
        agent_id: AgentId = record.agent_id(),
    }
    /// The whole time for which they were off.
    Eviction(driver::EvictionRecord) in KfdEviction, |record| {
        agent_id: AgentId = record.agent_id(),
    }
    /// Pages unmapped from a GPU.
    Unmap(driver::UnmapRecord) in KfdUnmap, |record| {
        agent_id: AgentId = record.agent_id(),
        addresses: std::ops::Range<u64> = record.addresses(),
    }
    /// Events that the kernel driver has had no room for.
    DroppedEvents(driver::DroppedEventsRecord) in KfdDropped, |record| {
        count: u32 = record.count(),
    }
    /// Throttling, a reset or a memory violation.
    DeviceEvent(driver::DeviceEventRecord) in KfdDevice, |record| {
        agent_id: AgentId = record.agent_id(),
        value: u64 = record.value(),
    }
}
