//! Kernels and copies that complete a signal of the program's, and are left as they are.
//!
//! Their times are read from that signal once they have finished: by the completion thread, or sooner
//! if the program is about to use the signal again. So the program waits for no thread of ours, and its
//! own timing calls work unaided.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use hsa_sys::*;

use super::signal_map::{Entries, SignalMap};
use super::switch::original;
use super::timings;
use crate::engine::fault::guard;
use crate::engine::thread;
use crate::runtime::{Runtime, Signal, call};

static WATCHED: SignalMap<Arc<Pending>> = SignalMap::new();

/// Start and end in the runtime's system ticks, unless they are lost.
pub(super) type Ticks = Option<[u64; 2]>;

#[derive(Clone, Copy)]
pub(super) enum Work {
    Kernel(hsa_agent_t),
    Copy,
}

impl Work {
    /// The times in a signal that this work has completed.
    #[inline]
    pub(super) fn ticks(self, runtime: &Runtime, signal: Signal) -> Ticks {
        let (amd, mut ticks) = (runtime.amd, [0u64; 2]);
        let output = &raw mut ticks;
        // SAFETY: the signal is alive, and either output is a start and an end.
        let asked = unsafe {
            match self {
                Self::Kernel(_) if signal.end_stamp() == 0 => return None,
                Self::Kernel(gpu) => {
                    call!(amd, hsa_amd_profiling_get_dispatch_time_fn(gpu, signal.0, output.cast()))
                }
                Self::Copy => {
                    call!(amd, hsa_amd_profiling_get_async_copy_time_fn(signal.0, output.cast()))
                }
            }
        };
        asked.ok().map(|()| ticks)
    }
}

/// Work that ends in a signal of the program's.
pub(super) struct Pending {
    pub(super) runtime: &'static Runtime,
    pub(super) work: Work,
    pub(super) program: Signal,
    /// The end that the signal held before.
    stale_end: u64,
    /// The signal is in [`WATCHED`], and therefore alive while that is locked.
    is_watched: AtomicBool,
    pub(super) outcome: OnceLock<Ticks>,
}

impl Pending {
    pub(super) fn new(runtime: &'static Runtime, work: Work, program: hsa_signal_t) -> Arc<Self> {
        let program = Signal(Signal::without_hints(program));
        let (stale_end, outcome) = (program.end_stamp(), OnceLock::new());
        Arc::new(Self {
            runtime,
            work,
            program,
            stale_end,
            is_watched: AtomicBool::new(false),
            outcome,
        })
    }

    /// Begins to watch the signal, unless other work may complete it too. It holds one pair of times.
    pub(super) fn watch(self: &Arc<Self>) -> bool {
        let mut watched = WATCHED.lock();
        let is_alone = harvest(&mut watched, self.program.0) && self.program.load() == 1;
        if is_alone {
            self.is_watched.store(true, Relaxed);
            watched.insert(self.program.0, self.clone());
            drop(watched);
            timings::forget(self.program.0);
        }
        is_alone
    }

    /// Whether it has its outcome.
    pub(super) fn poll(&self) -> bool {
        self.outcome.get().is_some() || {
            let mut watched = WATCHED.lock();
            if self.is_watched.load(Relaxed)
                && let Some(ticks) = self.finished()
            {
                remove(&mut watched, self.program.0, ticks);
            }
            self.outcome.get().is_some()
        }
    }

    /// Stops watching the signal, if that is being done.
    pub(super) fn give_up(&self) {
        let mut watched = WATCHED.lock();
        if self.is_watched.swap(false, Relaxed) {
            watched.remove(self.program.0);
        }
    }

    /// The signal must be alive.
    #[inline(always)]
    fn finished(&self) -> Option<Ticks> {
        // The GPU writes the times first. They count even if the value has not fallen, or has risen again.
        let has_fallen = self.program.has_fired();
        let is_timed = match self.work {
            Work::Kernel(_) => self.program.end_stamp() != self.stale_end,
            Work::Copy => has_fallen,
        };
        let ticks = || is_timed.then(|| self.work.ticks(self.runtime, self.program)).flatten();
        (has_fallen || is_timed).then(ticks)
    }
}

/// Returns whether no work is left on the signal. The lock keeps that alive, since destroying it comes here first.
fn harvest(watched: &mut Entries<Arc<Pending>>, signal: hsa_signal_t) -> bool {
    let Some(pending) = watched.get(signal) else { return true };
    pending.finished().map(|ticks| remove(watched, signal, ticks)).is_some()
}

fn remove(watched: &mut Entries<Arc<Pending>>, signal: hsa_signal_t, outcome: Ticks) {
    if let Some(pending) = watched.remove(signal) {
        pending.is_watched.store(false, Relaxed);
        let _ = pending.outcome.set(outcome);
    }
}

/// The program is about to change the value of a signal.
#[inline]
pub(super) fn before_change(signal: hsa_signal_t) {
    if let Some(mut watched) = WATCHED.lock_for(signal) {
        harvest(&mut watched, signal);
    }
}

/// The program is about to destroy a signal, or to have untraced work write its times there.
#[inline]
pub(super) fn before_reuse(signal: hsa_signal_t) {
    if let Some(mut watched) = WATCHED.lock_for(signal) {
        harvest(&mut watched, signal);
        remove(&mut watched, signal, None);
    }
    timings::forget(signal);
}

macro_rules! changes {
    ($core:ident, $result:ty, [$($field:ident),*]) => {$({
        unsafe extern "C-unwind" fn hook(signal: hsa_signal_t, value: i64) -> $result {
            guard(thread::current(), || before_change(signal));
            // SAFETY: the program's call is forwarded.
            unsafe { original!($field)(signal, value) }
        }
        $core.$field = Some(hook);
    })*};
}

/// The other ways to arm a signal again. Stores are doorbells too, and have their hooks there.
#[rustfmt::skip]
pub(super) fn hooks(core: &mut CoreApiTable) {
    changes!(core, (), [
        hsa_signal_add_relaxed_fn, hsa_signal_add_scacquire_fn,
        hsa_signal_add_screlease_fn, hsa_signal_add_scacq_screl_fn
    ]);
    changes!(core, i64, [
        hsa_signal_exchange_relaxed_fn, hsa_signal_exchange_scacquire_fn,
        hsa_signal_exchange_screlease_fn, hsa_signal_exchange_scacq_screl_fn
    ]);
}
