//! What a crate needs to add a [`Service`], such as counters or sampling, to a context.

pub use crate::context::Configure;
pub use crate::engine::buffer::BufferHandle;
pub use crate::engine::component::{Claim, Launches, Needs};
pub use crate::engine::context::ContextSpec;
pub use crate::engine::correlation::{Audience, CorrelationRef};
pub use crate::engine::fault::contain;
pub use crate::engine::thread::in_buffer_callback;
pub use crate::record::{RecordType, record_as};
pub use crate::runtime::{GpuMemory, OwnQueue, Packet, Placement, Runtime, runtime};
pub use crate::service::{
    Completion, Launch, OncePerQueue, Service, Turn, Worker, services_of, spawn,
};
pub use crate::sources::hsa::expect_added_packets;
