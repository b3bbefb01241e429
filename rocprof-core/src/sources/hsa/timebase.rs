//! A GPU's clock in the runtime's system ticks, without asking the runtime for each of many short kernels.

use hsa_sys::hsa_agent_t;

use super::watch::{Ticks, Work};
use crate::runtime::{Runtime, Signal, call};

/// In the GPU's ticks: under a millisecond, over which the runtime's own conversion is a straight line.
const WINDOW: u64 = 1 << 16;

#[derive(Default)]
pub(super) struct Timebase {
    /// Where the window begins on the GPU's clock, and its two ends on the system's.
    window: Option<(u64, [u64; 2])>,
    latest_end: u64,
}

impl Timebase {
    /// The times in a signal that a kernel has completed.
    #[inline(always)]
    pub(super) fn ticks(&mut self, runtime: &Runtime, gpu: hsa_agent_t, signal: Signal) -> Ticks {
        let (start, end) = (signal.start_stamp(), signal.end_stamp());
        let previous = std::mem::replace(&mut self.latest_end, end);
        self.convert([start, end]).or_else(|| {
            std::hint::cold_path();
            // A window pays only if more kernels fall into it.
            if end != 0 && end.wrapping_sub(previous) < WINDOW / 4 {
                let first = if end.wrapping_sub(start) < WINDOW / 4 { start } else { end };
                self.window = measure(runtime, gpu, first);
            }
            self.convert([start, end]).or_else(|| Work::Kernel(gpu).ticks(runtime, signal))
        })
    }

    #[inline(always)]
    fn convert(&self, stamps: [u64; 2]) -> Ticks {
        let (first, [from, to]) = self.window?;
        let offsets = stamps.map(|stamp| stamp.wrapping_sub(first));
        (offsets[0] | offsets[1] < WINDOW)
            .then(|| offsets.map(|offset| from + offset * (to - from) / WINDOW))
    }
}

#[cold]
fn measure(runtime: &Runtime, gpu: hsa_agent_t, first: u64) -> Option<(u64, [u64; 2])> {
    let convert = |tick| {
        let (amd, mut system) = (runtime.amd, 0);
        // SAFETY: the output is a local.
        unsafe {
            call!(amd, hsa_amd_profiling_convert_tick_to_system_domain_fn(gpu, tick, &mut system))
        }
        .ok()
        .map(|()| system)
    };
    // The runtime may match the two clocks anew at any time, which would bend the line.
    let (to, from) = (convert(first + WINDOW)?, convert(first)?);
    (from < to && convert(first + WINDOW)? == to).then_some((first, [from, to]))
}
