//! Keeping the program's own timings true.
//!
//! A kernel behind a proxy, and relayed work, completes a signal of ours, so the program's signal gets
//! no useful timestamps. When the program asks for them, the answer comes from here.

use hsa_sys::*;

use super::signal_map::SignalMap;
use super::watch::{self, Ticks};
use crate::engine::fault::guard;
use crate::engine::thread;
use crate::runtime::{Signal, forward, hooked_runtime};

#[derive(Clone, Copy)]
enum Source {
    /// Our signal, which is not reused while it stands here.
    StandIn(Signal),
    /// Start and end in the runtime's system ticks.
    Known([u64; 2]),
}

#[derive(Clone, Copy)]
struct Entry {
    source: Source,
    /// If no packet completes the program's signal: the end that it holds until untraced work does.
    end_stamp: Option<u64>,
}

static ENTRIES: SignalMap<Entry> = SignalMap::new();

pub(super) fn stand_in(program: hsa_signal_t, ours: Signal, is_relayed: bool) {
    let end_stamp = is_relayed.then(|| Signal(program).end_stamp());
    ENTRIES.lock().insert(program, Entry { source: Source::StandIn(ours), end_stamp });
}

/// Lets go of our signal, keeping its times if there are any.
pub(super) fn settle(program: hsa_signal_t, ours: Signal, ticks: Ticks) {
    let Some(mut entries) = ENTRIES.lock_for(program) else { return };
    if let Some(&entry @ Entry { source: Source::StandIn(signal), .. }) = entries.get(program)
        && signal.0 == ours.0
    {
        match ticks {
            Some(ticks) => entries.insert(program, Entry { source: Source::Known(ticks), ..entry }),
            None => _ = entries.remove(program),
        }
    }
}

/// The program's signal is about to get timestamps of its own, or to be destroyed.
#[inline]
pub(super) fn forget(program: hsa_signal_t) {
    ENTRIES.lock_for(program).map(|mut entries| entries.remove(program));
}

pub(super) fn clear() {
    ENTRIES.lock().clear();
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
    let Some(entries) = ENTRIES.lock_for(program).filter(|_| !times.is_null()) else {
        return ask(program);
    };
    let is_current =
        |entry: &&Entry| entry.end_stamp.is_none_or(|end| end == Signal(program).end_stamp());
    match entries.get(program).filter(is_current).map(|entry| &entry.source) {
        None => ask(program),
        Some(Source::StandIn(ours)) => ask(ours.0),
        Some(Source::Known(ticks)) => {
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
    guard(thread::current(), || watch::before_reuse(signal));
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
