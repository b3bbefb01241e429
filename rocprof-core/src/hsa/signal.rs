//! Signals of our own.

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::{Acquire, Release};

use hsa_sys::*;

use super::{Runtime, call};
use crate::Result;

/// It has no `Drop`: one that the GPU may still use must be leaked, not destroyed.
#[derive(Clone, Copy)]
pub(super) struct Signal(pub(super) hsa_signal_t);

impl Signal {
    /// A signal that raises no interrupt. The driver has only 4,096 of those to give, and the runtime
    /// spins once the program cannot get one.
    pub(super) fn polled(runtime: &Runtime) -> Result<Self> {
        Self::create(runtime, HSA_AMD_SIGNAL_AMD_GPU_ONLY.0.into())
    }

    pub(super) fn interrupting(runtime: &Runtime) -> Result<Self> {
        Self::create(runtime, 0)
    }

    fn create(runtime: &Runtime, attributes: u64) -> Result<Self> {
        let mut signal = hsa_signal_t::default();
        // SAFETY: there is no list of consumers, and the output is a local.
        unsafe {
            call!(
                runtime.amd,
                hsa_amd_signal_create_fn(1, 0, std::ptr::null(), attributes, &mut signal)
            )
        }?;
        Ok(Self(signal))
    }

    #[inline(always)]
    fn value(&self) -> &AtomicI64 {
        // SAFETY: a handle is the address of this struct, which is the runtime's contract with the GPU.
        unsafe {
            AtomicI64::from_ptr(
                (&raw mut (*(self.0.handle as *mut amd_signal_t)).__bindgen_anon_1).cast(),
            )
        }
    }

    #[inline(always)]
    pub(super) fn arm(self) {
        self.value().store(1, Release);
    }

    /// Releases the packets that wait for it. It wakes no host thread.
    pub(super) fn fire(self) {
        self.value().store(0, Release);
    }

    #[inline(always)]
    pub(super) fn has_fired(self) -> bool {
        self.value().load(Acquire) < 1
    }

    pub(super) fn destroy(self, runtime: &Runtime) {
        if runtime.is_up() {
            // SAFETY: the signal is ours, and its owner no longer uses it.
            let _ = unsafe { call!(runtime.core, hsa_signal_destroy_fn(self.0)) };
        }
    }
}
