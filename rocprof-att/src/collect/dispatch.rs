//! Traces the kernels that a tool chooses, one at a time.
//!
//! All use one trace buffer. A kernel keeps its turn on the GPU until a worker has copied its trace
//! out, so the completion thread never copies and memory stays flat however slow the tool is.

use std::cell::Cell;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex};

use rocprof_core::internal::service::{
    self, Hold, Launch, Launches, Needs, Runtime, Service, Turn,
};
use rocprof_core::{CodeObject, DispatchRecord, Result};
use rocprof_os::revocable::Revoke;

use super::commands::{self, Control};
use super::lock;
use super::target::{Prepared, Target};

thread_local!(static IS_WORKER: Cell<bool> = const { Cell::new(false) });

pub(super) struct Tracer {
    target: Target,
    serialize_all: bool,
    /// From the first start until the runtime goes. The worker ends after the last sender.
    state: Mutex<Option<(Prepared, Sender<Finished>)>>,
    progress: Mutex<Progress>,
    delivered: Condvar,
}

#[derive(Default)]
struct Progress {
    finished: u64,
    delivered: u64,
}

/// A kernel whose trace is in the buffer.
struct Finished {
    control: Arc<Control>,
    dispatch: DispatchRecord,
    tag: u64,
    turn: Option<Turn>,
    hold: Hold,
}

impl Tracer {
    pub(super) fn new(target: Target, serialize_all: bool) -> Self {
        let (state, progress, delivered) = Default::default();
        Self { target, serialize_all, state, progress, delivered }
    }

    fn work(&self, kernels: Receiver<Finished>) {
        IS_WORKER.set(true);
        for Finished { control, dispatch, tag, turn, hold } in kernels {
            let read = control.read();
            let was_alone = turn.as_ref().is_none_or(Turn::is_alone);
            drop((control, turn));
            if was_alone {
                self.target.deliver(read, Some(dispatch), tag);
            } else {
                let why = "another kernel was let in beside it, and may have written to its buffer";
                self.target.warn("is lost", why);
            }
            drop(hold);
            self.count_delivery();
        }
    }

    fn count_delivery(&self) {
        lock(&self.progress).delivered += 1;
        self.delivered.notify_all();
    }
}

impl Service for Tracer {
    fn needs(&self) -> Needs {
        self.target.needs(Launches::Surrounded)
    }

    fn begin(&'static self, runtime: &'static Runtime, is_active: &dyn Fn() -> bool) -> Result<()> {
        let mut state = lock(&self.state);
        if state.is_none()
            && is_active()
            && let Some(prepared) = self.target.prepare(runtime)?
        {
            let (sender, receiver) = mpsc::channel();
            service::spawn("rocprof-att", move || self.work(receiver))?;
            *state = Some((prepared, sender));
        }
        Ok(())
    }

    /// A callback does not wait, since the worker may be waiting for it. Nor does a forked child,
    /// which has no worker.
    fn flush(&'static self) {
        if service::runtime().is_some() && !IS_WORKER.get() && !service::in_buffer_callback() {
            let mut progress = lock(&self.progress);
            let finished = progress.finished;
            while progress.delivered < finished {
                progress = rocprof_os::wait(&self.delivered, progress);
            }
        }
    }

    fn release(&'static self) {
        self.target.callbacks.revoke();
    }

    fn runtime_down(&'static self, _: &'static Runtime) {
        *lock(&self.state) = None;
    }

    fn code_object_loaded(&'static self, object: &CodeObject) {
        if let Some((prepared, _)) =
            lock(&self.state).as_mut().filter(|_| self.target.is_for(object.agent()))
        {
            prepared.add(object).unwrap_or_else(|error| {
                self.target.warn("will lack a code object's marker", error)
            });
        }
    }

    /// Tools decode with the code that is loaded, so its traces come first.
    fn code_object_unloading(&'static self, object: &CodeObject) {
        self.flush();
        if let Some((prepared, _)) = &mut *lock(&self.state) {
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
        let Some((prepared, worker)) = &*lock(&self.state) else { return };
        let (control, worker, hold) =
            (Arc::clone(&prepared.control), worker.clone(), launch.hold());
        commands::surround(launch, [prepared.start(), prepared.stop()], move |completion| {
            lock(&self.progress).finished += 1;
            let finished = Finished { control, dispatch, tag, turn: completion.keep_turn(), hold };
            worker.send(finished).unwrap_or_else(|_| self.count_delivery());
        });
    }
}
