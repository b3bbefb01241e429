//! Signals.

use std::ops::Range;

use hsa_sys::*;

use super::{Agent, Hsa, check, output};
use crate::hsa_fn;

/// A signal. Work that completes takes one from its value.
pub struct Signal {
    raw: hsa_signal_t,
    _hsa: Hsa,
}

impl Hsa {
    /// A new signal.
    pub fn signal(&self, value: i64) -> Signal {
        let create = hsa_fn!(CoreApiTable.hsa_signal_create_fn);
        // SAFETY: no consumers are named, and the call writes the handle.
        let raw = unsafe { output(|signal| create(value, 0, std::ptr::null(), signal)) };
        Signal { raw, _hsa: self.clone() }
    }
}

impl Signal {
    /// The runtime's handle.
    pub fn raw(&self) -> hsa_signal_t {
        self.raw
    }

    /// The current value.
    pub fn load(&self) -> i64 {
        // SAFETY: the signal is alive.
        unsafe { hsa_fn!(CoreApiTable.hsa_signal_load_scacquire_fn)(self.raw) }
    }

    /// Sets the value.
    pub fn store(&self, value: i64) {
        // SAFETY: the signal is alive.
        unsafe { hsa_fn!(CoreApiTable.hsa_signal_store_screlease_fn)(self.raw, value) }
    }

    /// Waits until the value is zero or less.
    pub fn wait(&self) {
        let wait = hsa_fn!(CoreApiTable.hsa_signal_wait_scacquire_fn);
        let (below, blocked) = (HSA_SIGNAL_CONDITION_LT, HSA_WAIT_STATE_BLOCKED);
        // SAFETY: the signal is alive.
        while unsafe { wait(self.raw, below, 1, u64::MAX, blocked) } >= 1 {}
    }

    /// When the kernel that completed this signal ran, in the runtime's ticks. Its queue must have
    /// had [`enable_profiling`](super::Queue::enable_profiling) called.
    pub fn dispatch_time(&self, gpu: &Agent) -> Range<u64> {
        let get_time = hsa_fn!(AmdExtTable.hsa_amd_profiling_get_dispatch_time_fn);
        // SAFETY: both handles are alive, and the call writes the times.
        let time = unsafe { output(|time| get_time(gpu.raw, self.raw, time)) };
        time.start..time.end
    }
}

impl Drop for Signal {
    fn drop(&mut self) {
        // SAFETY: the signal is ours, and is destroyed once.
        check(unsafe { hsa_fn!(CoreApiTable.hsa_signal_destroy_fn)(self.raw) });
    }
}
