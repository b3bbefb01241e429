//! The thread that runs the engine, and sleeps when that has nothing to do.
#![allow(unsafe_code)]

use std::thread;
use std::time::Duration;

use super::Device;
use crate::clock;
use crate::engine::{LONGEST_NAP, visit_queues};

/// Nanoseconds for which spinning is cheaper than sleeping.
const SPIN: u64 = 10_000;
/// What stands for that, and for the longest nap, when the engine races producers to their doorbells.
const EAGER_SPIN: u64 = 1_000_000;
const EAGER_NAP: u64 = 100_000;

pub(super) fn run(device: &Device) {
    // SAFETY: this only makes the thread's own sleeps exact.
    unsafe { libc::prctl(libc::PR_SET_TIMERSLACK, 1000) };
    let mut busy_at = clock::now();
    loop {
        let round = visit_queues(device.lock(), &device.events);
        let now = clock::now();
        if round.progressed {
            busy_at = now;
        }
        let (idle, until_due) = (now - busy_at, round.deadline.saturating_sub(now));
        let (spin, longest_nap) =
            if round.eager { (EAGER_SPIN, EAGER_NAP) } else { (SPIN, LONGEST_NAP) };
        if device.is_contended() {
            thread::park_timeout(Duration::from_nanos(SPIN));
        } else if idle > spin && until_due > SPIN {
            thread::park_timeout(Duration::from_nanos(
                (idle / 4).clamp(2 * SPIN, longest_nap).min(until_due),
            ));
        }
    }
}
