//! Everything that touches the HSA runtime: its tables, and the calls that are more than traced.

mod address_map;
mod allocation;
mod calling;
pub(crate) mod completion;
mod cooperative;
mod copy;
mod creation;
mod flight;
mod intercept;
mod launch;
pub(crate) mod lifecycle;
mod memory;
mod newer;
mod own_queue;
mod packet;
mod queue;
pub(crate) mod reservation;
mod runtime;
mod scratch;
mod serializer;
mod signal;
mod timings;

pub(crate) use address_map::{AddressMap, MapView, SharedMap};
pub(crate) use calling::{call, check, collect, collect_third, forward, query, query_text};
pub use creation::intercept_only_if_wanted;
pub(crate) use creation::warn_of_unseen_queues;
pub use flight::Completion;
pub use launch::Launch;
pub use memory::{GpuMemory, Placement};
pub use own_queue::OwnQueue;
pub use packet::Packet;
pub(crate) use queue::Queue;
pub use runtime::{Runtime, runtime};
pub use serializer::Turn;
