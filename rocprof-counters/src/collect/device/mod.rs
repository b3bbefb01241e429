//! Counting all that a GPU does, over intervals.

mod lock;
mod sample;
mod session;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};

pub(crate) use lock::DeviceLock;
use rocprof_core::Agent;
use rocprof_core::DispatchRecord;
use rocprof_core::internal::service::{
    self, BufferHandle, Claim, Launch, Launches, Needs, OncePerQueue, Runtime, Service, Worker,
};
use rocprof_os::lock;
use rocprof_os::revocable::{Revocable, Revoke};
pub use sample::{DeviceSample, Sample};
use session::{Profiling, Reach, Span};

use crate::collect::problems::report;
use crate::{CounterSet, Error, Result, Value};

/// Device counting on one GPU, for those who configure a `ContextSpec` themselves. Others use
/// [`Count::count_device`](crate::Count::count_device).
pub struct DeviceCounting {
    agent: &'static Agent,
    buffer: Option<BufferHandle>,
    choose: Revocable<Box<dyn Fn() -> Option<CounterSet> + Send + Sync>>,
    state: Mutex<State>,
    /// Makes this process's queues count, one by one. The driver's lock may be refused, and on gfx12 it
    /// does not reach the queues that exist already.
    own_queues: Mutex<Option<OncePerQueue>>,
    /// Whether the queues count without that.
    reaches_every_queue: AtomicBool,
    /// One thread writes all samples, since a buffer keeps only each thread's records in order.
    writer: Worker,
}

#[derive(Default)]
struct State {
    /// A context is active a moment before its services start, and stopped a moment before they stop.
    started: bool,
    /// The counters of the context's current run, which may have begun before the runtime.
    wanted: Option<CounterSet>,
    profiling: Option<Profiling>,
    /// Present while the hardware is counting.
    running: Option<Reach>,
    /// The tag of a requested sample that the GPU is reading.
    requested: Option<u64>,
    /// Samples that have been read but not yet written.
    unwritten: Vec<Value>,
}

impl DeviceCounting {
    /// `choose` is called at each start of the context. If it gives no counters, the GPU sits that run out.
    /// Samples go to `buffer`, if there is one.
    pub fn new(
        agent: &'static Agent,
        buffer: Option<BufferHandle>,
        choose: impl Fn() -> Option<CounterSet> + Send + Sync + 'static,
    ) -> Self {
        let (state, own_queues, reaches_every_queue) = Default::default();
        let (choose, writer) =
            (Revocable::new(Box::new(choose) as Box<_>), Worker::new("rocprof-counters"));
        Self { agent, buffer, choose, state, own_queues, reaches_every_queue, writer }
    }

    fn start_hardware(&self, state: &mut State, runtime: &'static Runtime) -> Result<()> {
        let Some(set) = state.wanted.as_ref().filter(|_| state.running.is_none()) else {
            return Ok(());
        };
        let profiling = match &mut state.profiling {
            Some(profiling) => profiling,
            empty => empty.insert(Profiling::new(runtime, set)?),
        };
        let (reach, own_queues) = profiling.start(set)?;
        let has_lock = matches!(reach, Reach::AllProcesses { .. });
        self.reaches_every_queue.store(has_lock && self.agent.target_version() < 120_000, Relaxed);
        state.running = Some(reach);
        *lock(&self.own_queues) = Some(own_queues);
        Ok(())
    }

    fn stop_hardware(&self, state: &mut State) {
        self.finish_request(state);
        if let Some(profiling) = state.profiling.as_mut().filter(|_| state.running.is_some())
            && let Err(error) = profiling.stop()
        {
            report(&format_args!("could not stop the counters of {}: {error}", self.agent));
        }
        state.running = None;
        *lock(&self.own_queues) = None;
    }

    /// Locks the state. In a forked child, what it holds is the parent's and must not be touched.
    fn state(&self) -> MutexGuard<'_, State> {
        let mut state = lock(&self.state);
        if state.profiling.as_ref().is_some_and(|profiling| !profiling.runtime.is_up()) {
            let (started, wanted) = (state.started, state.wanted.take());
            std::mem::forget(std::mem::replace(
                &mut *state,
                State { started, wanted, ..State::default() },
            ));
        }
        state
    }

    /// Has the GPU read its counters. False if it is sitting this run out.
    fn begin_read(&self, state: &mut State) -> Result<bool> {
        self.finish_request(state);
        if !state.started {
            return Err(Error::NotStarted);
        }
        if state.wanted.is_none() {
            return Ok(false);
        }
        // If starting failed while the runtime came up, there was no caller to tell.
        self.start_hardware(state, service::runtime().ok_or(Error::NoRuntime)?)?;
        state.profiling.as_mut().map_or(Ok(()), Profiling::begin_read).map(|()| true)
    }

    /// Gives the time since which the values were counted.
    fn finish_read(
        &self,
        state: &mut State,
        span: Span,
        tag: u64,
        values: &mut Vec<Value>,
    ) -> Result<u64> {
        let partial = matches!(state.running, Some(Reach::Refused))
            && lock(&self.own_queues).as_ref().is_some_and(OncePerQueue::is_idle);
        state
            .profiling
            .as_mut()
            .map_or(Ok(u64::MAX), |profiling| profiling.finish_read(partial, span, tag, values))
    }

    fn finish_request(&self, state: &mut State) {
        let Some(tag) = state.requested.take() else { return };
        let mut values = std::mem::take(&mut state.unwritten);
        if let Err(error) = self.finish_read(state, Span::Total, tag, &mut values) {
            report(&format_args!("a sample of {} was dropped: {error}", self.agent));
            let lost = state.wanted.as_ref().map_or(0, CounterSet::value_count);
            self.buffer.inspect(|buffer| buffer.count_dropped(lost as u64));
        }
        state.unwritten = values;
    }

    fn request(&'static self, tag: u64) -> Result<()> {
        self.buffer.ok_or(Error::NoBuffer)?;
        // Waiting here for the buffer keeps a fast caller from piling samples up.
        self.deliver();
        let mut state = self.state();
        if self.begin_read(&mut state)? {
            state.requested = Some(tag);
            drop(state);
            self.writer.give(|| self.write());
        }
        Ok(())
    }

    /// Returns when every sample so far is in the buffer.
    fn deliver(&'static self) {
        if !self.state().unwritten.is_empty() {
            self.writer.give(|| self.write());
        }
        self.writer.wait();
    }

    fn write(&self) {
        let mut state = self.state();
        self.finish_request(&mut state);
        let values = std::mem::take(&mut state.unwritten);
        // The write may wait for a buffer callback, which may itself take a sample.
        drop(state);
        if let (Some(buffer), [first, rest @ ..]) = (self.buffer, &values[..]) {
            buffer.write_group(*first, rest);
        }
    }
}

impl Service for DeviceCounting {
    fn needs(&self) -> Needs {
        let claims = vec![Claim::new(Claim::COUNTERS, Some(self.agent.id()))];
        Needs {
            name: "device counting",
            claims,
            launches: Launches::Surrounded,
            buffer: self.buffer,
        }
    }

    fn start(&'static self) -> rocprof_core::Result<()> {
        let set = self.choose.call(|choose| choose()).flatten();
        if set.as_ref().is_some_and(|set| set.agent().id() != self.agent.id()) {
            return Err(Error::WrongGpu { agent: self.agent.to_string() }.into());
        }
        let mut state = self.state();
        (state.started, state.wanted) = (true, set);
        Ok(())
    }

    fn begin(
        &'static self,
        runtime: &'static Runtime,
        _: &dyn Fn() -> bool,
    ) -> rocprof_core::Result<()> {
        Ok(self.start_hardware(&mut self.state(), runtime)?)
    }

    fn stop(&'static self) {
        let mut state = self.state();
        self.stop_hardware(&mut state);
        (state.started, state.wanted) = (false, None);
    }

    fn flush(&'static self) {
        self.deliver();
    }

    fn release(&'static self) {
        self.choose.revoke();
    }

    fn runtime_down(&'static self, _runtime: &'static Runtime) {
        let mut state = self.state();
        self.stop_hardware(&mut state);
        state.profiling = None;
    }

    fn would_miss(&self, dispatch: &DispatchRecord) -> bool {
        dispatch.agent().id() == self.agent.id() && !self.reaches_every_queue.load(Relaxed)
    }

    fn launch(&'static self, launch: &mut Launch<'_>) {
        if launch.dispatch().agent().id() == self.agent.id()
            && let Some(own_queues) = &mut *lock(&self.own_queues)
        {
            own_queues.serve(launch);
        }
    }
}
