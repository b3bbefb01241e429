//! Counts signals, from a layer over the runtime.

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use hsa_sys::*;
use rocprof_testkit::layer::real;

static SIGNALS: AtomicI64 = AtomicI64::new(0);

/// How many signals the program and the profiler have, under [`count_signals`].
pub(crate) fn live_signals() -> i64 {
    SIGNALS.load(Relaxed)
}

pub(crate) fn count_signals(root: &mut HsaApiTable) {
    unsafe extern "C-unwind" fn create_with(
        value: i64,
        count: u32,
        consumers: *const hsa_agent_t,
        attributes: u64,
        signal: *mut hsa_signal_t,
    ) -> hsa_status_t {
        SIGNALS.fetch_add(1, Relaxed);
        // SAFETY: the call is forwarded.
        unsafe { real!(amd.hsa_amd_signal_create_fn)(value, count, consumers, attributes, signal) }
    }
    unsafe extern "C-unwind" fn create(
        value: i64,
        count: u32,
        consumers: *const hsa_agent_t,
        signal: *mut hsa_signal_t,
    ) -> hsa_status_t {
        // SAFETY: as above.
        unsafe { create_with(value, count, consumers, 0, signal) }
    }
    unsafe extern "C-unwind" fn destroy(signal: hsa_signal_t) -> hsa_status_t {
        SIGNALS.fetch_sub(1, Relaxed);
        // SAFETY: as above.
        unsafe { real!(core.hsa_signal_destroy_fn)(signal) }
    }
    // SAFETY: the root leads to the runtime's tables.
    unsafe {
        (*root.core_).hsa_signal_create_fn = Some(create);
        (*root.core_).hsa_signal_destroy_fn = Some(destroy);
        (*root.amd_ext_).hsa_amd_signal_create_fn = Some(create_with);
    }
}
