//! Records of what the kernel driver reports. They belong to no thread and have no ids.
//!
//! An operation's name gives the cause, as in `ROCPROFILER_KFD_PAGE_MIGRATE_PAGEFAULT_GPU`.

use std::ops::Range;

use rocprof_schema::{DeviceOperation, Domain, Operation, c_struct, getters};

use super::activity::{Facts, HasFacts};
use super::{Head, Shown};
use crate::agent::AgentId;

/// What the records of a migration share.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Migration {
    pub(crate) addresses: [u64; 2],
    pub(crate) source: AgentId,
    pub(crate) destination: AgentId,
    pub(crate) prefetch: AgentId,
    pub(crate) preferred: AgentId,
    pub(crate) error: i32,
    pub(crate) padding: u32,
}

// The driver's process id has 32 bits, and its padding is the upper half of `pid`.
c_struct! {
    /// The start or the end of a migration of pages.
    pub struct MigrationEventRecord = buffer_tracing_kfd_event_page_migrate_record_t {
        head: Head<Self, u32> = size,
        times: [u64; 1] = timestamp,
        pid: u64 = pid,
        migration: Migration = start_address,
    }

    /// A migration of pages, from its start to its end.
    pub struct MigrationRecord = buffer_tracing_kfd_page_migrate_record_t {
        head: Head<Self, u32> = size,
        times: [u64; 2] = start_timestamp,
        pid: u64 = pid,
        migration: Migration = start_address,
    }

    /// The start or the end of a GPU's page fault.
    pub struct FaultEventRecord = buffer_tracing_kfd_event_page_fault_record_t {
        head: Head<Self, u32> = size,
        times: [u64; 1] = timestamp,
        pid: u64 = pid,
        /// The GPU.
        pub agent_id: AgentId = agent_id,
        /// The address of the page.
        pub address: u64 = address,
    }

    /// A GPU's page fault, from its start to its end.
    pub struct FaultRecord = buffer_tracing_kfd_page_fault_record_t {
        head: Head<Self, u32> = size,
        times: [u64; 2] = start_timestamp,
        pid: u64 = pid,
        /// The GPU.
        pub agent_id: AgentId = agent_id,
        /// The address of the page.
        pub address: u64 = address,
    }

    /// The process's queues taken off a GPU, or put back.
    pub struct QueueEventRecord = buffer_tracing_kfd_event_queue_record_t {
        head: Head<Self, u32> = size,
        times: [u64; 1] = timestamp,
        pid: u64 = pid,
        /// The GPU.
        pub agent_id: AgentId = agent_id,
    }

    /// A time for which the process's queues were off a GPU, and none of its kernels ran there.
    pub struct EvictionRecord = buffer_tracing_kfd_queue_record_t {
        head: Head<Self, u32> = size,
        times: [u64; 2] = start_timestamp,
        pid: u64 = pid,
        /// The GPU.
        pub agent_id: AgentId = agent_id,
    }

    /// Pages unmapped from a GPU.
    pub struct UnmapRecord = buffer_tracing_kfd_event_unmap_from_gpu_record_t {
        head: Head<Self, u32> = size,
        times: [u64; 1] = timestamp,
        pid: u64 = pid,
        /// The GPU.
        pub agent_id: AgentId = agent_id,
        addresses: [u64; 2] = start_address,
    }

    /// Events that the kernel driver has had no room for. Only AMD's own driver tells.
    pub struct DroppedEventsRecord = buffer_tracing_kfd_event_dropped_events_record_t {
        head: Head<Self, u32> = size,
        times: [u64; 1] = timestamp,
        pid: u32 = pid,
        /// How many.
        pub count: u32 = count,
    }
}

macro_rules! of_the_driver {
    ($($record:ident in $domain:ident,)*) => {$(
        impl HasFacts for $record {
            fn facts(&self) -> Facts {
                let operation = Operation::new(Domain::$domain, self.head.operation);
                let times = [self.times[0], self.times[self.times.len() - 1]];
                Facts { times, ..Facts::instant(operation, 0, 0) }
            }
        }

        impl Shown for $record {
            fn for_c(&self) -> impl Sized {}
        }
    )*};
}

of_the_driver! {
    MigrationEventRecord in KfdMigrationEvent,
    MigrationRecord in KfdMigration,
    FaultEventRecord in KfdFaultEvent,
    FaultRecord in KfdFault,
    QueueEventRecord in KfdQueueEvent,
    EvictionRecord in KfdEviction,
    UnmapRecord in KfdUnmap,
    DroppedEventsRecord in KfdDropped,
}

macro_rules! migrations {
    ($($record:ident),*) => {$(
        impl $record {
            getters! {
                /// Where the pages were. For the host's memory it is the first CPU.
                source_agent: AgentId = migration.source;
                /// Where they go.
                destination_agent: AgentId = migration.destination;
                /// Once it has ended: 0, or the driver's negative error number.
                error: i32 = migration.error;
            }

            /// The pages.
            pub fn addresses(&self) -> Range<u64> {
                self.migration.addresses[0]..self.migration.addresses[1]
            }
        }
    )*};
}

migrations!(MigrationEventRecord, MigrationRecord);

impl UnmapRecord {
    /// The pages.
    pub fn addresses(&self) -> Range<u64> {
        self.addresses[0]..self.addresses[1]
    }
}

/// Something that befalls a whole GPU, whichever process is the cause. Its time is when we heard of it.
#[derive(Clone, Copy, Debug)]
pub struct DeviceEventRecord {
    pub(crate) action: DeviceOperation,
    pub(crate) timestamp: u64,
    pub(crate) agent_id: AgentId,
    pub(crate) value: u64,
}

impl DeviceEventRecord {
    getters! {
        /// What happens.
        action: DeviceOperation = action;
        /// The GPU.
        agent_id: AgentId = agent_id;
        /// The process id of a violation, the firmware's mask of reasons for throttling, or the number of a reset.
        value: u64 = value;
    }
}

impl HasFacts for DeviceEventRecord {
    fn facts(&self) -> Facts {
        Facts::instant(self.action, 0, self.timestamp)
    }
}

impl Shown for DeviceEventRecord {
    fn for_c(&self) -> impl Sized {}
}
