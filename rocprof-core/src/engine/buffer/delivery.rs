//! The threads on which buffers' callbacks run.

use std::collections::VecDeque;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use rocprof_os::fork::PerProcess;
use rocprof_os::{last, leak, lock, wait_at_most, warn_once};

use super::BufferHandle;
use crate::engine::fault::contain;
use crate::engine::thread::{self, Role};

/// A thread with a timer looks this often whether the program has ended.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Inbox {
    state: Mutex<State>,
    arrived: Condvar,
    thread_id: AtomicU64,
}

#[derive(Default)]
struct State {
    due: VecDeque<BufferHandle>,
    timers: Vec<(Instant, BufferHandle)>,
    running: bool,
}

/// A thread for buffer callbacks. It starts at the first delivery, and sleeps between deliveries.
///
/// Buffers share one such thread unless they are given another.
#[derive(Clone, Copy)]
pub struct CallbackThread(&'static PerProcess<Inbox>);

impl CallbackThread {
    pub(super) fn shared() -> Self {
        static SHARED: PerProcess<Inbox> = PerProcess::new();
        Self(&SHARED)
    }

    /// Another thread, so that a slow callback delays only the buffers that are given this one.
    #[allow(
        clippy::new_without_default,
        reason = "the default is the shared thread, not a new one"
    )]
    pub fn new() -> Self {
        Self(leak(PerProcess::new()))
    }

    pub(super) fn id(self) -> &'static AtomicU64 {
        &self.0.get().thread_id
    }

    /// Has the buffer delivered now, or told at `time` that its interval is over.
    pub(super) fn schedule(self, buffer: BufferHandle, time: Option<Instant>) {
        let inbox = self.0.get();
        let mut state = lock(&inbox.state);
        match time {
            None => state.due.push_back(buffer),
            Some(time) => state.timers.push((time, buffer)),
        }
        let running = std::mem::replace(&mut state.running, true);
        drop(state);
        if running {
            inbox.arrived.notify_one();
        } else if let Err(error) = thread::spawn("rocprof-deliver", move || inbox.serve(true)) {
            warn_once!(
                "could not start a thread ({error}); buffer callbacks run on the program's threads"
            );
            thread::lend(|| inbox.serve(false));
        }
    }
}

impl Inbox {
    fn serve(&'static self, for_ever: bool) {
        let role = thread::current().role.replace(Role::Delivery);
        self.thread_id.store(thread::thread_id(), Relaxed);
        let mut state = lock(&self.state);
        loop {
            let timers = state.timers.iter().map(|(time, _)| *time).enumerate();
            let next = timers.min_by_key(|(_, time)| *time).filter(|_| for_ever);
            let next = next.map(|(position, time)| (position, time - Instant::now()));
            let (buffer, work): (_, fn(_)) = if let Some((position, Duration::ZERO)) = next {
                (state.timers.swap_remove(position).1, BufferHandle::tick)
            } else if let Some(buffer) = state.due.pop_front() {
                (buffer, BufferHandle::deliver)
            } else if for_ever {
                let timers = state.timers.len();
                let is_idle =
                    |state: &mut State| state.due.is_empty() && state.timers.len() == timers;
                let must_end;
                (state, must_end) = match next {
                    Some((_, left)) => {
                        let (state, is_due) =
                            wait_at_most(&self.arrived, state, left.min(LONGEST_WAIT), is_idle);
                        (state, is_due && last::only_ours_are_left())
                    }
                    None => last::idle(&self.state, &self.arrived, state, is_idle),
                };
                if must_end {
                    break;
                }
                continue;
            } else {
                break;
            };
            drop(state);
            contain(|| work(buffer)).unwrap_or_else(|| buffer.abandon());
            state = lock(&self.state);
        }
        state.running = false;
        thread::current().role.set(role);
    }
}

rocprof_schema::debug_as!(CallbackThread, |it| "CallbackThread({:p})", it.0);
