//! The threads on which buffers' callbacks run.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Condvar, Mutex};

use super::BufferHandle;
use crate::diagnostics::{contain, warn_once};
use crate::os::fork::PerProcess;
use crate::os::{leak, lock, wait, worker};
use crate::thread::{self, Role};

#[derive(Default)]
struct Inbox {
    state: Mutex<State>,
    arrived: Condvar,
}

#[derive(Default)]
struct State {
    due: VecDeque<BufferHandle>,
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

    pub(super) fn schedule(self, buffer: BufferHandle) {
        let inbox = self.0.get();
        let mut state = lock(&inbox.state);
        state.due.push_back(buffer);
        let running = std::mem::replace(&mut state.running, true);
        drop(state);
        if running {
            inbox.arrived.notify_one();
        } else if let Err(error) = worker::spawn("rocprof-deliver", move || inbox.serve(true)) {
            warn_once!(
                "could not start a thread ({error}); buffer callbacks run on the program's threads"
            );
            inbox.serve(false);
        }
    }
}

impl Inbox {
    fn serve(&self, for_ever: bool) {
        let role = thread::current().role.replace(Role::Delivery);
        let mut state = lock(&self.state);
        loop {
            match state.due.pop_front() {
                Some(buffer) => {
                    drop(state);
                    contain(|| buffer.deliver());
                    state = lock(&self.state);
                }
                None if for_ever => state = wait(&self.arrived, state),
                None => break,
            }
        }
        state.running = false;
        thread::current().role.set(role);
    }
}

impl fmt::Debug for CallbackThread {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "CallbackThread({:p})", self.0)
    }
}
