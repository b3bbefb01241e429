//! The faults in force.

use std::time::Duration;

use rocprof_sim_model::{Call, Fault};

#[derive(Default)]
pub(crate) struct Faults {
    /// In nanoseconds.
    pub(crate) completion_delay: u64,
    /// In nanoseconds.
    pub(crate) interrupt_delay: u64,
    pub(crate) event_limit: Option<u32>,
    pub(crate) firmware: Option<u32>,
    /// The interval of another process's host traps.
    pub(crate) sampled_elsewhere: Option<u64>,
    /// The state of the generator, while kernels are reordered.
    reorder: Option<u64>,
    /// How many more times each call will succeed.
    allowances: Vec<(Call, u32)>,
    others: Vec<Fault>,
}

impl Faults {
    pub(crate) fn add(&mut self, fault: Fault) {
        let nanoseconds = |delay: Duration| delay.as_nanos().min(1 << 62) as u64;
        match fault {
            Fault::DelayCompletions(delay) => self.completion_delay = nanoseconds(delay),
            Fault::DelayInterrupts(delay) => self.interrupt_delay = nanoseconds(delay),
            Fault::EventLimit(limit) => self.event_limit = Some(limit),
            Fault::Firmware(version) => self.firmware = Some(version),
            Fault::SampledElsewhere(interval) => self.sampled_elsewhere = Some(interval),
            Fault::Reorder(seed) => self.reorder = Some(seed),
            Fault::Fail(call, after) => {
                self.allowances.retain(|(other, _)| *other != call);
                self.allowances.push((call, after));
            }
            _ => self.others.push(fault),
        }
    }

    pub(crate) fn has(&self, fault: Fault) -> bool {
        self.others.contains(&fault)
    }

    /// Counts a call against its allowance; the error is an `errno`.
    pub(crate) fn permit(&mut self, call: Call) -> Result<(), i32> {
        if let Some((_, left)) = self.allowances.iter_mut().find(|(other, _)| *other == call) {
            *left = left.checked_sub(1).ok_or(libc::ENOMEM)?;
        }
        Ok(())
    }

    pub(crate) fn reorders(&self) -> bool {
        self.reorder.is_some()
    }

    /// Nanoseconds to add to the next kernel.
    pub(crate) fn jitter(&mut self) -> u64 {
        self.reorder.as_mut().map_or(0, |state| {
            *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (*state >> 33) % 200_000
        })
    }
}
