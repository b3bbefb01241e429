//! What a crate needs to add a service, such as counters or sampling, to a context.
//!
//! A [`Service`] is told when its context starts and stops, when the runtime and its code come and
//! go, and of each kernel launch, around which it may put packets of its own.

use std::any::Any;

pub use crate::buffer::BufferHandle;
pub use crate::context::{Configure, ContextSpec};
pub use crate::correlation::{Audience, Hold};
pub use crate::diagnostics::{tool_callback, warn};
pub use crate::hsa::{
    Completion, GpuMemory, Launch, OwnQueue, Packet, Placement, Runtime, Turn,
    expect_added_packets, runtime,
};
pub use crate::os::kfd::Kfd;
pub use crate::os::worker::spawn;
pub use crate::record::{RecordType, record_as};
use crate::{AgentId, CodeObject, ContextHandle, Error, Result};

/// Whether the calling thread runs buffer callbacks. It must not wait for any thread that writes
/// records, which may be waiting for it.
pub fn in_buffer_callback() -> bool {
    crate::thread::current().role.get() == crate::thread::Role::Delivery
}

/// The services of type `S` that a context was given.
pub fn services_of<S: Service>(context: ContextHandle) -> impl Iterator<Item = &'static S> {
    context.services().iter().filter_map(|service| (*service as &dyn Any).downcast_ref())
}

/// Something that only one active service can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    resource: &'static str,
    agent: Option<AgentId>,
}

impl Claim {
    /// The name of the counter hardware, which counting and PC sampling both need.
    pub const COUNTERS: &'static str = "the performance counters";

    /// A claim on `resource` of one agent or, with `None`, of all. Equal names are the same resource.
    pub fn new(resource: &'static str, agent: Option<AgentId>) -> Self {
        Self { resource, agent }
    }
}

/// A part of a context that another crate implements. It lives for the life of the process.
///
/// The core holds none of its locks during these calls. Calls for different events may come from several threads at once.
#[allow(unused_variables)]
pub trait Service: Any + Send + Sync {
    /// What errors call it, such as "PC sampling".
    fn name(&self) -> &'static str;

    /// What it needs for itself while it is active. The answer must not change.
    fn claims(&self) -> Vec<Claim> {
        Vec::new()
    }

    /// Whether [`launch`](Self::launch) is called while its context is active. The answer must not change.
    fn watches_dispatches(&self) -> bool {
        false
    }

    /// Whether it puts packets around kernels, for which queues that are made from now on get a proxy.
    /// Its crate must call [`expect_added_packets`] as it loads, for the queues that are made earlier.
    fn adds_packets(&self) -> bool {
        false
    }

    /// Its context has started, perhaps before the runtime. Starts and stops take turns.
    fn start(&'static self) -> Result<()> {
        Ok(())
    }

    /// Its context has stopped. Kernels that had finished have been completed; others may follow.
    fn stop(&'static self) {}

    /// It must write out what it holds. Kernels that had finished have been completed, and the
    /// buffers are delivered next. It is called whether or not the context is active.
    fn flush(&'static self) {}

    /// The runtime has come up, or was up when the context was built.
    fn runtime_up(&'static self, runtime: &'static Runtime) {}

    /// The runtime is shutting down, the process is exiting or the context is being dropped. It must
    /// give back what it has of the runtime's, which still works.
    fn runtime_down(&'static self, runtime: &'static Runtime) {}

    /// A code object has been loaded. [`code_objects`](crate::code_objects) has the earlier ones.
    fn code_object_loaded(&'static self, object: &CodeObject) {}

    /// A code object is about to be unloaded.
    fn code_object_unloading(&'static self, object: &CodeObject) {}

    /// A kernel is being launched, on this thread. It must not wait for anything on that queue.
    fn launch(&'static self, launch: &mut Launch<'_>) {}
}

/// Each side is a service and the name of its context.
pub(crate) fn check_claims(
    holder: (&dyn Service, &str),
    asker: (&dyn Service, &str),
) -> Result<()> {
    for held in holder.0.claims() {
        let overlaps = |asked: &Claim| {
            asked.resource == held.resource
                && asked.agent.zip(held.agent).is_none_or(|(a, b)| a == b)
        };
        if let Some(asked) = asker.0.claims().into_iter().find(overlaps) {
            let [first, second] = [holder, asker]
                .map(|(service, context)| format!("{} in {context}", service.name()));
            let agent = held.agent.or(asked.agent).and_then(AgentId::agent);
            let place = agent.map(|agent| format!(" of {agent}")).unwrap_or_default();
            return Err(Error::Conflict {
                first,
                second,
                resource: format!("{}{place}", held.resource),
            });
        }
    }
    Ok(())
}
