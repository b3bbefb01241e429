//! The thread that runs the engine, and sleeps when that has nothing to do.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use rocprof_os::{last, lock, wait_at_most};

use super::Device;
use crate::clock;
use crate::engine::{LONGEST_NAP, visit_queues};

/// Nanoseconds for which spinning is cheaper than sleeping.
const SPIN: u64 = 10_000;
/// What stands for that, and for the longest nap, when the engine races producers to their doorbells.
const EAGER_SPIN: u64 = 1_000_000;
const EAGER_NAP: u64 = 100_000;

/// After so many nanoseconds of idleness the thread looks whether the program has any threads left.
const LONELY: u64 = 200_000_000;

/// Parking would do, but needs the loader's lock the first time.
#[derive(Default)]
pub(super) struct Alarm(Mutex<bool>, Condvar);

impl Alarm {
    pub(super) fn ring(&self) {
        if !std::mem::replace(&mut *lock(&self.0), true) {
            self.1.notify_one();
        }
    }

    fn sleep(&self, nanoseconds: u64) {
        let limit = Duration::from_nanos(nanoseconds);
        *wait_at_most(&self.1, lock(&self.0), limit, |has_rung| !*has_rung).0 = false;
    }
}

pub(super) fn run(device: &Device) {
    // SAFETY: this only makes the thread's own sleeps exact.
    unsafe { libc::prctl(libc::PR_SET_TIMERSLACK, 1000) };
    let (mut busy_at, mut looked_at) = (clock::now(), 0);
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
            device.alarm.sleep(SPIN);
        } else if idle > spin && until_due > SPIN {
            device.alarm.sleep((idle / 4).clamp(2 * SPIN, longest_nap).min(until_due));
        }
        if now - busy_at.max(looked_at) > LONELY {
            if last::only_ours_are_left() {
                return device.is_running.store(false, SeqCst);
            }
            looked_at = now;
        }
    }
}
