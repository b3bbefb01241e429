//! Signals, read and written in place as the GPU does.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI64, AtomicU64};

use hsa_sys::*;
use rocprof_schema::Result;

use super::{Runtime, call};

/// It has no `Drop`: one that the GPU may still use must be leaked, not destroyed.
#[derive(Clone, Copy)]
pub(crate) struct Signal(pub(crate) hsa_signal_t);

impl Signal {
    /// `signal` without the hints that newer runtimes keep in a handle's low bits. Bit 0 says that there
    /// are ten of those, and not six. A GPU may always ignore them.
    #[inline(always)]
    pub(crate) fn without_hints(signal: hsa_signal_t) -> hsa_signal_t {
        let hints = if signal.handle & 1 == 0 { 0x3f } else { 0x3ff };
        hsa_signal_t { handle: signal.handle & !hints }
    }

    /// A signal that raises no interrupt. The driver has only 4,096 of those to give, and the runtime
    /// spins once the program cannot get one.
    pub(crate) fn polled(runtime: &Runtime) -> Result<Self> {
        Self::create(runtime, HSA_AMD_SIGNAL_AMD_GPU_ONLY.0.into())
    }

    pub(crate) fn interrupting(runtime: &Runtime) -> Result<Self> {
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
    fn end(&self) -> &AtomicU64 {
        // SAFETY: as in `value`.
        unsafe { AtomicU64::from_ptr(&raw mut (*(self.0.handle as *mut amd_signal_t)).end_ts) }
    }

    pub(crate) fn load(self) -> i64 {
        self.value().load(Acquire)
    }

    /// When the last packet that was timed with it began, on the GPU's clock.
    #[inline(always)]
    pub(crate) fn start_stamp(self) -> u64 {
        // SAFETY: as in `value`.
        unsafe { (&raw const (*(self.0.handle as *const amd_signal_t)).start_ts).read_volatile() }
    }

    /// When that packet ended.
    #[inline(always)]
    pub(crate) fn end_stamp(self) -> u64 {
        self.end().load(Acquire)
    }

    /// Returns false, and changes nothing, if it has the value `kept`.
    pub(crate) fn set_unless(self, kept: i64, value: i64) -> bool {
        self.value().fetch_update(AcqRel, Acquire, |found| (found != kept).then_some(value)).is_ok()
    }

    #[inline(always)]
    pub(crate) fn arm(self) {
        self.end().store(0, Relaxed);
        self.value().store(1, Release);
    }

    /// Releases the packets that wait for it. It wakes no host thread.
    pub(crate) fn fire(self) {
        self.value().store(0, Release);
    }

    #[inline(always)]
    pub(crate) fn has_fired(self) -> bool {
        self.value().load(Acquire) < 1
    }

    /// Destroys it after telling its handler, even while the process exits.
    pub(crate) fn store_and_destroy(self, runtime: &Runtime, value: i64) {
        // SAFETY: the signal is ours, and the runtime keeps it until the handler has seen the value.
        unsafe {
            runtime.core.hsa_signal_store_screlease_fn.inspect(|store| store(self.0, value));
            let _ = call!(runtime.core, hsa_signal_destroy_fn(self.0));
        }
    }

    pub(crate) fn destroy(self, runtime: &Runtime) {
        if runtime.is_up() {
            // SAFETY: the signal is ours, and its owner no longer uses it.
            let _ = unsafe { call!(runtime.core, hsa_signal_destroy_fn(self.0)) };
        }
    }
}
