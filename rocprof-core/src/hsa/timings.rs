//! Keeping the program's own timings true.
//!
//! A traced kernel or copy completes a signal of ours, so the program's signal gets no useful
//! timestamps. When the program asks for them, the answer comes from here.

use std::sync::Mutex;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use hsa_sys::*;

use super::runtime::hooked_runtime;
use super::signal::Signal;
use super::{AddressMap, forward};
use crate::os::fork::PerProcess;
use crate::os::lock;

#[derive(Clone, Copy)]
enum Entry {
    /// Our signal, which is not reused while it stands here.
    StandIn(Signal),
    /// Start and end in the runtime's system ticks.
    Known([u64; 2]),
}

static ENTRIES: PerProcess<Mutex<AddressMap<Entry>>> = PerProcess::new();
/// Entries by hash, so that untraced work learns without a lock that it has none to remove.
static COUNTS: [AtomicU32; 4096] = [const { AtomicU32::new(0) }; 4096];

#[inline(always)]
fn count_for(signal: hsa_signal_t) -> &'static AtomicU32 {
    &COUNTS[(signal.handle >> 7) as usize % COUNTS.len()]
}

pub(super) fn stand_in(program: hsa_signal_t, ours: Signal) {
    let mut entries = lock(ENTRIES.get());
    if entries.insert(program.handle, Entry::StandIn(ours)).is_none() {
        count_for(program).fetch_add(1, Relaxed);
    }
}

/// Lets go of our signal, keeping its times if there are any.
pub(super) fn settle(program: hsa_signal_t, ours: Signal, ticks: Option<[u64; 2]>) {
    let mut entries = lock(ENTRIES.get());
    let stands_in =
        |entry: &&mut Entry| matches!(entry, Entry::StandIn(signal) if signal.0 == ours.0);
    let Some(entry) = entries.get_mut(&program.handle).filter(stands_in) else { return };
    match ticks {
        Some(ticks) => *entry = Entry::Known(ticks),
        None => {
            entries.remove(&program.handle);
            count_for(program).fetch_sub(1, Relaxed);
        }
    }
}

/// Whether [`forget`] may have anything to do.
#[inline(always)]
pub(super) fn may_know(program: hsa_signal_t) -> bool {
    program.handle != 0 && count_for(program).load(Relaxed) != 0
}

/// The program's signal is about to get timestamps of its own, or to be destroyed.
pub(super) fn forget(program: hsa_signal_t) {
    if may_know(program) && lock(ENTRIES.get()).remove(&program.handle).is_some() {
        count_for(program).fetch_sub(1, Relaxed);
    }
}

pub(super) fn clear() {
    lock(ENTRIES.get()).clear();
    COUNTS.iter().for_each(|count| count.store(0, Relaxed));
}

pub(super) fn hooks(core: &mut CoreApiTable, amd: &mut AmdExtTable) {
    core.hsa_signal_destroy_fn = Some(destroy_signal);
    amd.hsa_amd_profiling_get_dispatch_time_fn = Some(dispatch_time);
    amd.hsa_amd_profiling_get_async_copy_time_fn = Some(copy_time);
}

/// # Safety
/// `times` must be null or writable.
unsafe fn answer(
    program: hsa_signal_t,
    times: *mut [u64; 2],
    ask: impl FnOnce(hsa_signal_t) -> hsa_status_t,
) -> hsa_status_t {
    if !may_know(program) || times.is_null() {
        return ask(program);
    }
    let entries = lock(ENTRIES.get());
    match entries.get(&program.handle) {
        None => ask(program),
        Some(Entry::StandIn(ours)) => ask(ours.0),
        Some(Entry::Known(ticks)) => {
            // SAFETY: the caller vouches for the pointer.
            unsafe { times.write(*ticks) };
            HSA_STATUS_SUCCESS
        }
    }
}

unsafe extern "C-unwind" fn dispatch_time(
    agent: hsa_agent_t,
    signal: hsa_signal_t,
    times: *mut hsa_amd_profiling_dispatch_time_t,
) -> hsa_status_t {
    let amd = hooked_runtime!().amd;
    // SAFETY: the program's call is forwarded, or answered as the runtime would.
    unsafe {
        answer(signal, times.cast(), |signal| {
            forward!(amd, hsa_amd_profiling_get_dispatch_time_fn(agent, signal, times))
        })
    }
}

unsafe extern "C-unwind" fn copy_time(
    signal: hsa_signal_t,
    times: *mut hsa_amd_profiling_async_copy_time_t,
) -> hsa_status_t {
    let amd = hooked_runtime!().amd;
    // SAFETY: as above.
    unsafe {
        answer(signal, times.cast(), |signal| {
            forward!(amd, hsa_amd_profiling_get_async_copy_time_fn(signal, times))
        })
    }
}

unsafe extern "C-unwind" fn destroy_signal(signal: hsa_signal_t) -> hsa_status_t {
    forget(signal);
    // SAFETY: the program's call is forwarded.
    unsafe { forward!(hooked_runtime!().core, hsa_signal_destroy_fn(signal)) }
}

/// Moves an interval that the GPU measured so that it lies between two moments that the host saw,
/// keeping its length. The two clocks are matched only to a few microseconds.
pub(super) fn fit([start, end]: [u64; 2], not_before: u64, not_after: u64) -> [u64; 2] {
    let length = end.saturating_sub(start);
    let start = start.min(not_after.saturating_sub(length)).max(not_before);
    [start, start.saturating_add(length)]
}

#[cfg(test)]
mod tests {
    use super::fit;

    #[test]
    fn an_interval_is_shifted_but_never_shortened() {
        assert_eq!(fit([20, 30], 10, 40), [20, 30]);
        assert_eq!(fit([5, 15], 10, 40), [10, 20]);
        assert_eq!(fit([35, 45], 10, 40), [30, 40]);
        assert_eq!(fit([0, 50], 10, 40), [10, 60]);
    }
}
