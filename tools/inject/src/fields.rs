//! The named numbers of each kind that the recording has no record for. Names are C's where it has them.

use rocprof_core::{AgentId, GraphOperation, Record};
use rocprof_recording::{Field, Meaning};

macro_rules! fields {
    ($($name:ident: $meaning:ident $value:expr),* $(,)?) => {
        vec![$(Field { name: stringify!($name).as_bytes(), meaning: Meaning::$meaning, value: $value }),*]
    };
}

fn agent(id: Option<AgentId>) -> u64 {
    id.map_or(0, AgentId::get)
}

/// The stream and the fields of a record. `None` if it is not of such a kind, or is not kept.
pub(crate) fn of(record: Record<'_>) -> Option<(u64, Vec<Field<'static>>)> {
    Some(match record {
        Record::Graph(it) if it.action() == GraphOperation::Launch => (
            it.stream_id(),
            fields! {
                agent_id: Agent agent(it.agent_id()),
                graph_exec_id: Unsigned it.id(),
                kernel_dispatch_count: Unsigned it.kernels(),
            },
        ),
        Record::HipEvent(it) => (
            it.stream_id(),
            fields! {
                agent_id: Agent agent(it.agent_id()),
                queue_id: Unsigned it.queue_id(),
                hip_event_handle: Address it.handle(),
                source_queue_id: Unsigned it.source_queue_id(),
            },
        ),
        Record::Collective(it) => (
            it.stream_id(),
            fields! {
                bytes: Unsigned it.bytes(),
                communicator: Unsigned it.communicator(),
                sequence: Unsigned it.sequence(),
                communicator_rank: Unsigned it.rank().into(),
                communicator_size: Unsigned it.ranks().into(),
                peer: Signed it.peer().map_or(u64::MAX, u64::from),
                kernel_count: Unsigned it.kernels().into(),
                first_dispatch_id: Unsigned it.dispatch_ids().map_or(0, |ids| *ids.start()),
                last_dispatch_id: Unsigned it.dispatch_ids().map_or(0, |ids| *ids.end()),
            },
        ),
        Record::Migration(it) => (
            0,
            fields! {
                start_address: Address it.addresses().start,
                end_address: Address it.addresses().end,
                src_agent: Agent it.source_agent().get(),
                dst_agent: Agent it.destination_agent().get(),
                error_code: Signed it.error() as u64,
            },
        ),
        Record::Fault(it) => {
            (0, fields! { agent_id: Agent it.agent_id().get(), address: Address it.address() })
        }
        Record::Eviction(it) => (0, fields! { agent_id: Agent it.agent_id().get() }),
        Record::Unmap(it) => (
            0,
            fields! {
                agent_id: Agent it.agent_id().get(),
                start_address: Address it.addresses().start,
                end_address: Address it.addresses().end,
            },
        ),
        Record::DroppedEvents(it) => (0, fields! { count: Unsigned it.count().into() }),
        Record::DeviceEvent(it) => {
            (0, fields! { agent_id: Agent it.agent_id().get(), value: Unsigned it.value() })
        }
        _ => return None,
    })
}
