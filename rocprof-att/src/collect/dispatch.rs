//! Traces the kernels that a tool chooses, one at a time.
//!
//! All use one trace buffer. A kernel keeps its turn on the GPU until a worker has copied its trace
//! out, so the completion thread never copies and memory stays flat however slow the tool is.

use std::sync::{Arc, Mutex};

use rocprof_core::internal::service::{
    CorrelationRef, Launch, Launches, Needs, Runtime, Service, Turn, Worker,
};
use rocprof_core::{CodeObject, DispatchRecord, Result};
use rocprof_os::revocable::Revoke;

use super::commands::{self, Control};
use super::lock;
use super::target::{Prepared, Target};

pub(super) struct Tracer {
    target: Target,
    serialize_all: bool,
    /// From the first start until the runtime goes.
    state: Mutex<Option<Prepared>>,
    worker: Worker,
}

/// A kernel whose trace is in the buffer.
struct Finished {
    control: Arc<Control>,
    dispatch: DispatchRecord,
    tag: u64,
    turn: Option<Turn>,
    correlation_ref: CorrelationRef,
}

impl Tracer {
    pub(super) fn new(target: Target, serialize_all: bool) -> Self {
        Self { target, serialize_all, state: Mutex::default(), worker: Worker::new("rocprof-att") }
    }

    fn deliver(&self, Finished { control, dispatch, tag, turn, correlation_ref }: Finished) {
        let read = control.read();
        let was_alone = turn.as_ref().is_none_or(Turn::is_alone);
        drop((control, turn));
        if was_alone {
            self.target.deliver(read, Some(dispatch), tag);
        } else {
            let why = "another kernel was let in beside it, and may have written to its buffer";
            self.target.warn("is lost", why);
        }
        drop(correlation_ref);
    }
}

impl Service for Tracer {
    fn needs(&self) -> Needs {
        self.target.needs(Launches::Surrounded)
    }

    fn begin(&'static self, runtime: &'static Runtime, is_active: &dyn Fn() -> bool) -> Result<()> {
        let mut state = lock(&self.state);
        if state.is_none() && is_active() {
            *state = self.target.prepare(runtime)?;
        }
        Ok(())
    }

    fn flush(&'static self) {
        self.worker.wait();
    }

    fn release(&'static self) {
        self.target.callbacks.revoke();
    }

    fn runtime_down(&'static self, _: &'static Runtime) {
        *lock(&self.state) = None;
    }

    fn code_object_loaded(&'static self, object: &CodeObject) {
        if let Some(prepared) =
            lock(&self.state).as_mut().filter(|_| self.target.is_for(object.agent()))
        {
            prepared.add(object).unwrap_or_else(|error| {
                self.target.warn("will lack a code object's load marker", error)
            });
        }
    }

    /// Tools decode with the code that is loaded, so its traces come first.
    fn code_object_unloading(&'static self, object: &CodeObject) {
        self.flush();
        if let Some(prepared) = &mut *lock(&self.state) {
            prepared.remove(object);
        }
    }

    fn launch(&'static self, launch: &mut Launch<'_>) {
        let dispatch = *launch.dispatch();
        // Without a buffer, as after a start that failed, the tool is not asked.
        if !self.target.is_for(dispatch.agent()) || lock(&self.state).is_none() {
            return;
        }
        let choose = || self.target.callbacks.call(|(choose, _)| choose(&dispatch)).flatten();
        let tag = launch.is_selected().then(choose).flatten();
        if tag.is_some() || self.serialize_all {
            launch.serialize();
        }
        let Some(tag) = tag else { return };
        let Some(prepared) = &*lock(&self.state) else { return };
        let (control, correlation_ref) = (Arc::clone(&prepared.control), launch.correlation_ref());
        launch.expect_kept_turn();
        commands::surround(launch, [prepared.start(), prepared.stop()], move |completion| {
            let finished =
                Finished { control, dispatch, tag, turn: completion.keep_turn(), correlation_ref };
            self.worker.give(move || self.deliver(finished));
        });
    }
}
