//! The seam for crates that add a service, such as counters or sampling, to a context.
//!
//! A [`Service`] is told when its context starts and stops, when the runtime and its code come and
//! go, and of each kernel launch, around which it may put packets of its own.

mod launch;
mod once_per_queue;
mod plug;
mod worker;

use std::any::Any;

pub(crate) use launch::{Additions, OnCompletion, Savers};
pub use launch::{Completion, Launch, Turn};
pub use once_per_queue::OncePerQueue;
pub use plug::services_of;
pub(crate) use plug::{all, of, runtime_up};
use rocprof_schema::{Error, Result};
pub use worker::Worker;

use crate::code::CodeObject;
use crate::engine::component::Needs;
use crate::record::dispatch::DispatchRecord;
use crate::runtime::Runtime;

/// A part of a context that another crate implements. It lives for the life of the process.
///
/// The core holds none of its locks during these calls. Calls for different events may come from several threads at once.
#[allow(unused_variables)]
pub trait Service: Any + Send + Sync {
    /// It is asked once.
    fn needs(&self) -> Needs;

    /// Its context has started, perhaps before the runtime. Starts and stops take turns.
    fn start(&'static self) -> Result<()> {
        Ok(())
    }

    /// Its context is active and the runtime is up, whichever came last. A stop may be on its way, so it
    /// asks `is_active` again under its own lock.
    fn begin(&'static self, runtime: &'static Runtime, is_active: &dyn Fn() -> bool) -> Result<()> {
        Ok(())
    }

    /// Its context has stopped. Kernels that had finished have been completed; others may follow.
    fn stop(&'static self) {}

    /// It must write out what it holds. Kernels that had finished have been completed, and the
    /// buffers are delivered next. It is called whether or not the context is active.
    fn flush(&'static self) {}

    /// The runtime is shutting down, the process is exiting or the context is being dropped. It must
    /// give back what it has of the runtime's, which still works.
    fn runtime_down(&'static self, runtime: &'static Runtime) {}

    /// Its context is gone for good. It drops its tool's callbacks, and calls them no more.
    fn release(&'static self) {}

    /// A code object has been loaded. [`code_objects`](crate::code_objects) has the earlier ones.
    fn code_object_loaded(&'static self, object: &CodeObject) {}

    /// A code object is about to be unloaded.
    fn code_object_unloading(&'static self, object: &CodeObject) {}

    /// A kernel is being launched, on this thread. It must not wait for anything on that queue.
    fn launch(&'static self, launch: &mut Launch<'_>) {}

    /// Whether its results lack a kernel around which it could put no packets.
    fn would_miss(&self, _dispatch: &DispatchRecord) -> bool {
        true
    }
}

/// Starts a thread of a service's.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Result<()> {
    let spawned = crate::engine::thread::spawn(name, || _ = crate::engine::fault::contain(work));
    spawned.map_err(|source| Error::System { action: "start a service's thread", source })
}
