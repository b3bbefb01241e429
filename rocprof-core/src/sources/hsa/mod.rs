//! HSA: its tables, and the calls that are more than traced.

mod address_map;
mod allocation;
mod backlog;
pub(super) mod batch;
pub(super) mod code;
mod completion;
mod copy;
mod forwarder;
mod gaps;
mod in_flight;
mod late;
mod launch;
mod lifecycle;
mod newer;
mod queue;
mod relay;
mod scratch;
mod serializer;
mod signal_map;
mod switch;
mod timebase;
mod timings;
mod watch;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use address_map::{AddressMap, MapView, SharedMap};
pub use code::code_objects;
pub(crate) use late::missed_the_runtime;
pub use newer::is_rocm_10_or_later;
pub use queue::{
    QueueStatus, contexts_precede_queues, expect_added_packets, expect_later_contexts, queues,
};
use rocprof_schema::{Domains, Error, Result, RuntimeName};

use crate::engine::context::ContextId;
use crate::engine::source::{self, Offer, Source};
use crate::engine::thread::{SourceState, Thread};

pub(super) struct Hsa;

#[derive(Default)]
struct HsaThread {
    /// How often it has reserved slots of a queue while kernels were traced.
    reservations: Cell<u64>,
    queues: queue::ThreadQueues,
    kernels: code::KnownKernels,
    batch: RefCell<Option<Arc<batch::Batch>>>,
}

// SAFETY: it is this source's one state.
unsafe impl SourceState for HsaThread {
    const RUNTIME: RuntimeName = RuntimeName::Hsa;
}

impl Source for Hsa {
    unsafe fn accept(&self, offer: &Offer<'_>) -> Option<Result<bool>> {
        match offer.name.to_bytes() {
            b"hsa" => {
                // SAFETY: the caller vouches for the table.
                let accepted = unsafe { lifecycle::accept(offer.tables[0].cast()) };
                // Other runtimes start this one, so one that was loaded late is there by now.
                Some(accepted.inspect(|_| source::look_for_runtimes()))
            }
            // It holds hooks for tools, and no calls of the program's.
            b"rocattach" => Some(Ok(false)),
            _ => None,
        }
    }

    fn look_for_missed_tables(&self) -> Result<()> {
        if late::take_over() { Ok(()) } else { Err(Error::TooLate) }
    }

    fn pausing(&self, domains: Domains) {
        if domains.contains(Domains::DISPATCH) {
            queue::count_missed_kernels();
        }
    }

    fn switched(&self, domains: Domains, is_active: bool) {
        let in_queues = Domains::DISPATCH | Domains::HIP_GRAPH | Domains::HIP_EVENT;
        if domains.intersects(in_queues | Domains::MEMORY_COPY) {
            queue::follow_listeners();
        }
        if is_active && domains.contains(Domains::CODE_OBJECT) {
            code::announce();
        }
    }

    fn forget(&self, context: ContextId) {
        code::forget_context(context);
    }

    fn collect(&self) -> Result<()> {
        queue::count_missed_kernels();
        completion::sweep()
    }

    fn settle(&self) -> bool {
        queue::count_missed_kernels();
        completion::wait_for_work_in_flight();
        completion::is_idle()
    }

    fn finish(&self) {
        lifecycle::wind_down();
    }

    fn after_fork(&self, thread: &Thread) {
        thread.existing_state::<HsaThread>().inspect(|state| state.queues.after_fork());
    }
}
