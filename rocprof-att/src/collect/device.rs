//! Traces all that runs on a GPU between a start and a stop.

use std::sync::{Arc, Mutex};

use rocprof_core::internal::service::{
    self, Launch, Launches, Needs, OncePerQueue, OwnQueue, Runtime, Service,
};
use rocprof_core::{CodeObject, Result};
use rocprof_os::revocable::Revoke;

use super::commands::{LoadMarker, Presence, Sequence};
use super::lock;
use super::target::{Prepared, Target};

pub(super) struct Tracer {
    target: Target,
    /// From the first start until the runtime goes.
    state: Mutex<Option<State>>,
    /// For as long, if the trace has counters. A launch must not wait for the state.
    counting: Mutex<Option<OncePerQueue>>,
}

struct State {
    queue: OwnQueue,
    prepared: Prepared,
    is_tracing: bool,
}

impl Tracer {
    pub(super) fn new(target: Target) -> Self {
        Self { target, state: Mutex::new(None), counting: Mutex::new(None) }
    }

    fn end(&self) {
        let read = lock(&self.state).as_mut().filter(|state| state.is_tracing).map(|state| {
            state.is_tracing = false;
            state.prepared.stop().run(&mut state.queue).and_then(|()| state.prepared.control.read())
        });
        if let Some(read) = read {
            self.target.deliver(read, None, 0);
        }
    }

    fn write_load_marker(&self, object: &CodeObject, presence: Presence) {
        if !self.target.is_for(object.agent()) {
            return;
        }
        let written = lock(&self.state).as_mut().map(|State { queue, prepared, is_tracing }| {
            match presence {
                Presence::Unloaded => prepared.remove(object),
                _ => prepared.add(object)?,
            }
            if !*is_tracing {
                return Ok(());
            }
            Sequence::default()
                .then(Arc::new(LoadMarker::new(prepared.gpu, object, presence)?))
                .run(queue)
        });
        if let Some(Err(error)) = written {
            self.target.warn("lacks a code object's load marker", error);
        }
    }
}

impl Service for Tracer {
    fn needs(&self) -> Needs {
        self.target.needs(if self.target.has_counters {
            Launches::Surrounded
        } else {
            Launches::Ignored
        })
    }

    fn begin(&'static self, runtime: &'static Runtime, is_active: &dyn Fn() -> bool) -> Result<()> {
        let mut slot = lock(&self.state);
        if !is_active() {
            return Ok(());
        }
        let state = match &mut *slot {
            Some(state) => state,
            None => {
                let Some(prepared) = self.target.prepare(runtime)? else { return Ok(()) };
                let queue = runtime.own_queue(self.target.agent)?;
                let counting = self.target.has_counters.then(|| prepared.gpu.enable_counting());
                *lock(&self.counting) = counting.transpose()?;
                slot.insert(State { queue, prepared, is_tracing: false })
            }
        };
        if !state.is_tracing {
            state.prepared.start().run(&mut state.queue)?;
            state.is_tracing = true;
        }
        Ok(())
    }

    fn stop(&'static self) {
        // A forked child has no runtime, and must leave its parent's trace alone.
        if service::runtime().is_some() {
            self.end();
        }
    }

    fn release(&'static self) {
        self.target.callbacks.revoke();
    }

    fn runtime_down(&'static self, _: &'static Runtime) {
        self.end();
        *lock(&self.state) = None;
        *lock(&self.counting) = None;
    }

    fn launch(&'static self, launch: &mut Launch<'_>) {
        if self.target.is_for(launch.dispatch().agent())
            && let Some(counting) = &mut *lock(&self.counting)
        {
            counting.serve(launch);
        }
    }

    fn code_object_loaded(&'static self, object: &CodeObject) {
        self.write_load_marker(object, Presence::Loaded);
    }

    fn code_object_unloading(&'static self, object: &CodeObject) {
        self.write_load_marker(object, Presence::Unloaded);
    }
}
