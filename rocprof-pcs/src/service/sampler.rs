//! Samples one GPU for one context.
//!
//! Collecting from the GPU, and parsing into the buffer, are separate steps under separate locks.
//! Writing may wait for the buffer's callback, and that callback may itself flush, stop or unload code.

use std::sync::{Arc, Mutex, TryLockError, Weak};
use std::time::Duration;

use rocprof_core::internal::service::{
    self, BufferHandle, Claim, CorrelationRef, Launch, Launches, Needs, Runtime, Service,
};
use rocprof_core::{Agent, CodeObject, Error, Result};
use rocprof_os::warn;

use super::ledger::Ledger;
use super::session::Session;
use super::{lock, ring_slot, support};
use crate::parse::{Batch, CodeMap, Format, PORTION, RingSlot};
use crate::record::INVALID;
use crate::{DispatchIds, Sampling};

const PERIOD: Duration = Duration::from_millis(10);
const PERIODS_WHILE_IDLE: u32 = 10;

pub(super) struct Sampler {
    agent: &'static Agent,
    sampling: Sampling,
    format: Format,
    buffer: BufferHandle,
    /// Taken before the ledger.
    run: Mutex<Option<Run>>,
    /// Taken before the ledger. It keeps collections in order.
    writing: Mutex<Batch>,
    ledger: Mutex<Ledger<CorrelationRef, Collection>>,
}

/// What exists only while the GPU is sampled.
struct Run {
    session: Session,
    code: Arc<CodeMap>,
    has_failed: bool,
    /// Dropping it ends the worker.
    _worker: Arc<()>,
}

/// Raw samples, and the code that was loaded when they were taken.
struct Collection {
    bytes: Vec<u8>,
    code: Arc<CodeMap>,
    is_last: bool,
}

impl Sampler {
    pub(super) fn new(
        agent: &'static Agent,
        sampling: Sampling,
        format: Format,
        buffer: BufferHandle,
    ) -> Self {
        let (run, ledger) = Default::default();
        let writing = Mutex::new(Batch::new(format));
        Self { agent, sampling, format, buffer, run, writing, ledger }
    }

    pub(super) fn submitted(&self, queue: u64, slot: RingSlot, ids: DispatchIds) {
        let mut ledger = lock(&self.ledger);
        ledger.note_queue(slot, queue, rocprof_core::timestamp);
        ledger.submitted(slot, ids);
    }

    fn end(&self) {
        let mut slot = lock(&self.run);
        if let Some(mut run) = slot.take() {
            run.session.stop().unwrap_or_else(|error| self.report(&mut run, &error));
            let collection = Collection { is_last: true, ..self.fetch(&mut run) };
            lock(&self.ledger).stopped(collection);
        }
        drop(slot);
        self.write();
    }

    fn work(&self, run: &Weak<()>) {
        let mut idle_periods = 0;
        loop {
            std::thread::sleep(PERIOD);
            if run.strong_count() == 0 || rocprof_os::last::only_ours_are_left() {
                return;
            }
            idle_periods += 1;
            if idle_periods >= PERIODS_WHILE_IDLE || !lock(&self.ledger).is_idle() {
                // Samples with no known dispatch in flight are of kernels launched before the start.
                let had_samples = lock(&self.run).as_mut().is_some_and(|run| self.collect(run));
                idle_periods = if had_samples { PERIODS_WHILE_IDLE } else { 0 };
                self.write();
            }
        }
    }

    /// Puts all samples taken so far in line for writing, and returns whether there were any.
    fn collect(&self, run: &mut Run) -> bool {
        let began = lock(&self.ledger).mark();
        let collection = self.fetch(run);
        let has_samples = !collection.bytes.is_empty();
        lock(&self.ledger).collected(collection, began);
        has_samples
    }

    fn fetch(&self, run: &mut Run) -> Collection {
        run.session.flush().unwrap_or_else(|error| self.report(run, &error));
        let delivery = run.session.take();
        self.buffer.count_dropped(delivery.lost);
        Collection { bytes: delivery.bytes, code: run.code.clone(), is_last: false }
    }

    fn report(&self, run: &mut Run, error: &Error) {
        if !std::mem::replace(&mut run.has_failed, true) {
            warn(format_args!("PC samples of {} may be missing: {error}", self.agent));
        }
    }

    /// Returns when all that was collected is in the buffer. A buffer's callback leaves that to
    /// whoever is writing already, who may be waiting for it.
    fn write(&self) {
        let mut batch = match self.writing.try_lock() {
            Ok(writing) => writing,
            Err(TryLockError::WouldBlock) if service::in_buffer_callback() => return,
            Err(TryLockError::WouldBlock) => lock(&self.writing),
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
        };
        let next = || lock(&self.ledger).unwritten();
        while let Some(Collection { bytes, code, is_last }) = next() {
            for portion in bytes.chunks(PORTION) {
                batch.parse(portion, &code, &lock(&self.ledger).dispatches);
                self.empty_into_buffer(&mut batch);
            }
            let mut ledger = lock(&self.ledger);
            batch.decide(&ledger.dispatches, if is_last { 0 } else { self.sampling.capacity });
            let references = ledger.parsed();
            drop(ledger);
            self.empty_into_buffer(&mut batch);
            if is_last {
                *batch = Batch::new(self.format);
            }
            // Retiring writes records too, so it must not happen under the ledger's lock.
            let later = lock(&self.ledger).written();
            drop((references, later));
        }
    }

    fn empty_into_buffer(&self, batch: &mut Batch) {
        batch.host_trap().iter().for_each(|record| self.buffer.write(*record));
        batch.stochastic().iter().for_each(|record| self.buffer.write(*record));
        (0..batch.invalid()).for_each(|_| self.buffer.write(INVALID));
        batch.clear();
    }

    fn map(&self, code: &mut CodeMap, object: &CodeObject) {
        if object.agent().id() == self.agent.id() {
            code.insert(object.id(), object.addresses(), object.load_delta() as u64);
        }
    }
}

impl Service for Sampler {
    fn needs(&self) -> Needs {
        // Counting switches the clock gating that sampling needs off, which can hang the GPU.
        let claims = vec![Claim::new(Claim::COUNTERS, Some(self.agent.id()))];
        Needs {
            name: "PC sampling",
            claims,
            launches: Launches::Watched,
            buffer: Some(self.buffer),
        }
    }

    fn begin(&'static self, runtime: &'static Runtime, is_active: &dyn Fn() -> bool) -> Result<()> {
        // A GPU that is hidden from the runtime runs none of this process's kernels.
        let Some(handle) = runtime.handle(self.agent.id()) else { return Ok(()) };
        let mut run = lock(&self.run);
        if run.is_some() || !is_active() {
            return Ok(());
        }
        // The runtime may not have been loaded when the context was built.
        support::check(self.agent, self.sampling)?;
        let session = Session::start(runtime, self.agent, handle, self.sampling)?;
        let worker = Arc::new(());
        let token = Arc::downgrade(&worker);
        service::spawn("rocprof-pcs", move || self.work(&token))?;
        let mut code = CodeMap::default();
        rocprof_core::code_objects().iter().for_each(|object| self.map(&mut code, object));
        lock(&self.ledger).start();
        *run = Some(Run { session, code: code.into(), has_failed: false, _worker: worker });
        Ok(())
    }

    // Without a runtime there is nothing to do; in a forked child, the locks may also be stuck.
    fn stop(&'static self) {
        if service::runtime().is_some() {
            self.end();
        }
    }

    fn flush(&'static self) {
        if service::runtime().is_some() {
            lock(&self.run).as_mut().map(|run| self.collect(run));
            self.write();
        }
    }

    fn runtime_down(&'static self, _: &'static Runtime) {
        self.end();
    }

    fn code_object_loaded(&'static self, object: &CodeObject) {
        if let Some(run) = &mut *lock(&self.run) {
            self.map(Arc::make_mut(&mut run.code), object);
        }
    }

    fn code_object_unloading(&'static self, object: &CodeObject) {
        if object.agent().id() != self.agent.id() {
            return;
        }
        if let Some(run) = &mut *lock(&self.run) {
            self.collect(run);
            Arc::make_mut(&mut run.code).remove(object.id());
        }
        self.write();
    }

    fn launch(&'static self, launch: &mut Launch<'_>) {
        let dispatch = launch.dispatch();
        if dispatch.agent().id() != self.agent.id() {
            return;
        }
        let (dispatch_id, correlation) = (dispatch.info().dispatch_id(), dispatch.correlation());
        let ids = DispatchIds {
            dispatch_id,
            correlation_id: correlation.internal(),
            external_id: correlation.external(),
        };
        ring_slot::learn(launch, self, ids);
        let kernel = InFlight {
            sampler: self,
            dispatch_id,
            end: None,
            correlation_ref: Some(launch.correlation_ref()),
        };
        launch.on_completion(move |completion| kernel.finish(completion.measured_times()[1]));
    }
}

/// Tells the ledger of a kernel's end when dropped, so also if its queue goes before it finishes.
struct InFlight {
    sampler: &'static Sampler,
    dispatch_id: u64,
    end: Option<u64>,
    correlation_ref: Option<CorrelationRef>,
}

impl InFlight {
    fn finish(mut self, end: u64) {
        self.end = Some(end);
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        let end = self.end.unwrap_or_else(rocprof_core::timestamp);
        let free = self.correlation_ref.take().map(|correlation_ref| {
            lock(&self.sampler.ledger).completed(self.dispatch_id, end, correlation_ref)
        });
        drop(free);
    }
}
