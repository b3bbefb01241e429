//! Everything that touches the HSA runtime: its tables, and the calls that are more than traced.

mod address_map;
mod allocation;
mod backlog;
mod calling;
pub(crate) mod completion;
mod copy;
mod flight;
mod forwarder;
mod gaps;
mod launch;
pub(crate) mod lifecycle;
mod memory;
mod newer;
mod own_queue;
mod packet;
mod queue;
mod relay;
mod runtime;
mod scratch;
mod serializer;
mod signal;
mod signal_map;
mod switch;
mod timings;
mod watch;

pub(crate) use address_map::{AddressMap, MapView, SharedMap};
pub(crate) use calling::{call, check, collect, collect_third, forward, query, query_text};
pub use flight::Completion;
pub use launch::Launch;
pub use memory::{GpuMemory, Placement};
pub use own_queue::OwnQueue;
pub use packet::Packet;
pub(crate) use queue::{Queue, count_missed_kernels, follow_listeners};
pub use queue::{contexts_precede_queues, expect_added_packets};
pub use runtime::{Runtime, runtime};
pub use serializer::Turn;
