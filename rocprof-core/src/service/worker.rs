//! A thread that does a service's slow work, in order. It runs only while there has lately been some.
//!
//! A channel would do, but waiting on one takes the loader's lock the first time.

use std::collections::VecDeque;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use rocprof_os::fork::PerProcess;
use rocprof_os::worker::wait_for_worker;
use rocprof_os::{lock, wait_at_most, warn_once};

use crate::engine::fault::contain;
use crate::engine::thread;

const LINGER: Duration = Duration::from_secs(1);

/// Runs jobs in order, on a thread of its own.
pub struct Worker {
    name: &'static str,
    shared: PerProcess<Shared>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    arrived: Condvar,
    finished: Condvar,
    thread_id: AtomicU64,
}

#[derive(Default)]
struct State {
    jobs: VecDeque<Box<dyn FnOnce() + Send>>,
    given: u64,
    done: u64,
    is_running: bool,
}

rocprof_schema::debug_as!(Worker, |it| "{}", it.name);

impl Worker {
    /// `name` is its thread's.
    pub const fn new(name: &'static str) -> Self {
        Self { name, shared: PerProcess::new() }
    }

    /// Has `job` run after all that were given before. Without a thread, the caller runs it.
    pub fn give(&self, job: impl FnOnce() + Send + 'static) {
        let shared = self.shared.get();
        let mut state = lock(&shared.state);
        state.jobs.push_back(Box::new(job));
        state.given += 1;
        let is_running = std::mem::replace(&mut state.is_running, true);
        drop(state);
        if is_running {
            shared.arrived.notify_one();
        } else if let Err(error) = thread::spawn(self.name, || shared.serve(LINGER)) {
            warn_once!(
                "could not start a thread ({error}); the program does its work, and may slow down"
            );
            shared.serve(Duration::ZERO);
        }
    }

    /// Returns when the jobs given so far are done. A job does not wait, nor does a buffer's callback,
    /// for which one may be waiting.
    pub fn wait(&self) {
        let Shared { state, finished, thread_id, .. } = self.shared.get();
        if thread::in_buffer_callback() || thread_id.load(Relaxed) == thread::thread_id() {
            return;
        }
        let state = lock(state);
        let given = state.given;
        if !wait_for_worker(finished, state, thread_id, |state| state.done < given).1 {
            warn_once!(
                "a callback on the thread {} is blocked; its results come when it returns",
                self.name
            );
        }
    }
}

impl Shared {
    fn serve(&self, linger: Duration) {
        self.thread_id.store(thread::thread_id(), Relaxed);
        let mut state = lock(&self.state);
        loop {
            state = wait_at_most(&self.arrived, state, linger, |state| state.jobs.is_empty()).0;
            let Some(job) = state.jobs.pop_front() else { break };
            drop(state);
            contain(job);
            state = lock(&self.state);
            state.done += 1;
            self.finished.notify_all();
        }
        self.thread_id.store(0, Relaxed);
        state.is_running = false;
    }
}
