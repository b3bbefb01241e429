//! Delivery on a timer, which runs only while a context that writes to the buffer is active.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use rocprof_os::lock;

use super::BufferHandle;
use crate::engine::context;

impl BufferHandle {
    pub(crate) fn start_timer(self) {
        let due = self.0.config.interval.and_then(|interval| Instant::now().checked_add(interval));
        if due.is_some() && !std::mem::replace(&mut lock(&self.0.shared.get().state).is_timed, true)
        {
            self.callback_thread().schedule(self, due);
        }
    }

    /// Runs on the callback thread when the time has come.
    pub(super) fn tick(self) {
        let mut state = lock(&self.0.shared.get().state);
        state.is_timed = false;
        if self.0.closed.load(Relaxed) {
            return;
        }
        self.schedule(state);
        if context::registered().any(|context| context.is_active() && context.writes_to(self)) {
            self.start_timer();
        }
    }
}
