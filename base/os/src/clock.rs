//! `CLOCK_BOOTTIME` at the price of the cycle counter.
//!
//! Each thread reads the real clock at most once a window and extrapolates from there. The window
//! is so short that even the fastest slewing of the clock moves it by a tenth of a microsecond.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

const WINDOW_NS: u64 = 200_000;
/// The rate is measured over at least this long.
const BASELINE_NS: u64 = 2_000_000;
/// A reading that took more cycles than this was interrupted, and dates nothing.
const SHARP_READING_CYCLES: u64 = 1_000;
/// While its rate is not known, the cycle counter is read only so often.
const REST_NS: u64 = 1_000_000;
const RATE_SHIFT: u32 = 32;

static CYCLES_TRUSTED: AtomicBool = AtomicBool::new(false);

/// Uses the cycle counter from now on, if the kernel's own clock does.
pub fn select_source() {
    let source = std::fs::read("/sys/devices/system/clocksource/clocksource0/current_clocksource");
    CYCLES_TRUSTED
        .store(cfg!(target_arch = "x86_64") && source.is_ok_and(|name| name == b"tsc\n"), Relaxed);
}

#[inline(always)]
fn boot_time() -> u64 {
    let mut time = std::mem::MaybeUninit::uninit();
    // SAFETY: the call fills the local; every kernel that has the GPU driver has this clock.
    let time = unsafe {
        libc::clock_gettime(libc::CLOCK_BOOTTIME, time.as_mut_ptr());
        time.assume_init()
    };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

#[inline(always)]
fn cycles() -> u64 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction.
    return unsafe { std::arch::x86_64::_rdtsc() };
    #[cfg(not(target_arch = "x86_64"))]
    0
}

#[derive(Clone, Copy, Default)]
struct Reading {
    cycles: u64,
    ns: u64,
}

/// One thread's clock. It never goes backwards.
#[derive(Default)]
pub struct Clock {
    anchor: Cell<Reading>,
    /// For how many cycles the anchor holds; 0 while the rate is not known.
    window: Cell<u64>,
    /// Nanoseconds a cycle, shifted left by `RATE_SHIFT`.
    rate: Cell<u64>,
    baseline: Cell<Reading>,
    latest: Cell<u64>,
    /// When to look at the cycle counter again, while there is no window.
    rest_until: Cell<u64>,
}

impl Clock {
    /// Nanoseconds of `CLOCK_BOOTTIME`.
    #[inline(always)]
    pub fn now(&self) -> u64 {
        let ns = match self.window.get() {
            0 => Some(boot_time()).filter(|ns| *ns < self.rest_until.get()),
            _ => self.extrapolate(cycles()).map(|ns| ns.max(self.latest.get())),
        };
        self.latest.set(ns.unwrap_or_else(|| self.measure()));
        self.latest.get()
    }

    /// An earlier reading, if that is at least `time`; otherwise a new one.
    #[inline(always)]
    pub fn now_unless_past(&self, time: u64) -> u64 {
        if self.latest.get() >= time { self.latest.get() } else { self.now() }
    }

    #[inline(always)]
    fn extrapolate(&self, cycles: u64) -> Option<u64> {
        let anchor = self.anchor.get();
        let elapsed = cycles.wrapping_sub(anchor.cycles);
        (elapsed < self.window.get())
            .then(|| anchor.ns + ((elapsed * self.rate.get()) >> RATE_SHIFT))
    }

    #[cold]
    #[inline(never)]
    fn measure(&self) -> u64 {
        let (before, ns, after) = (cycles(), boot_time(), cycles());
        // An estimate may have run ahead, and the real clock is taken as it is only once it has caught up.
        self.rest_until.set(if ns < self.latest.get() { 0 } else { ns + REST_NS });
        if CYCLES_TRUSTED.load(Relaxed) && after.wrapping_sub(before) < SHARP_READING_CYCLES {
            self.observe(Reading { cycles: before.midpoint(after), ns });
        } else {
            self.window.set(0);
        }
        ns.max(self.latest.get())
    }

    #[cold]
    #[inline(never)]
    fn observe(&self, reading: Reading) {
        self.anchor.set(reading);
        let baseline = self.baseline.get();
        let elapsed = reading.ns.saturating_sub(baseline.ns);
        if elapsed < BASELINE_NS {
            return;
        }
        let cycles = u128::from(reading.cycles.wrapping_sub(baseline.cycles).max(1));
        let rate = u64::try_from((u128::from(elapsed) << RATE_SHIFT) / cycles).unwrap_or(0);
        // Two measurements must agree: a suspend or a migration spoils one.
        let steady = rate.abs_diff(self.rate.replace(rate)) < rate / 1024;
        self.window.set(if steady { (WINDOW_NS << RATE_SHIFT) / rate } else { 0 });
        self.baseline.set(reading);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `now` does, with the time given instead of read.
    fn now_at(clock: &Clock, truth: Reading) -> (u64, bool) {
        let estimate = clock.extrapolate(truth.cycles);
        if estimate.is_none() {
            clock.observe(truth);
        }
        clock.latest.update(|latest| latest.max(estimate.unwrap_or(truth.ns)));
        (clock.latest.get(), estimate.is_some())
    }

    #[test]
    fn stays_within_a_microsecond_through_slewing_sleep_and_suspend() {
        let (clock, mut cycles, mut ns) = (Clock::default(), 1u64 << 40, 5e9f64);
        let (mut previous, mut extrapolated) = (0, 0);
        for step in 0..400_000u64 {
            let slew = if step / 30_000 % 2 == 0 { 1.0005 } else { 0.9995 };
            let elapsed =
                if step % 50_021 == 0 { 9_000_000_000_000 } else { 100 + step * 7919 % 5000 };
            cycles += elapsed;
            ns += elapsed as f64 / 2.45 * slew;
            if step % 90_001 == 0 {
                (cycles, ns) = (1000, ns + 3.6e12);
            }
            let (now, was_extrapolated) = now_at(&clock, Reading { cycles, ns: ns as u64 });
            assert!(now.abs_diff(ns as u64) < 1000, "step {step}: {now} for {ns}");
            assert!(now >= previous);
            (previous, extrapolated) = (now, extrapolated + u32::from(was_extrapolated));
        }
        assert!(extrapolated > 300_000, "only {extrapolated} readings used the cycle counter");
    }

    #[test]
    fn waits_for_the_real_clock_to_catch_up_with_an_estimate() {
        let (clock, ahead) = (Clock::default(), boot_time() + 3_600_000_000_000);
        clock.latest.set(ahead);
        assert_eq!([(); 3].map(|()| clock.now()), [ahead; 3]);
    }

    #[test]
    fn follows_the_real_clock() {
        select_source();
        let clock = Clock::default();
        for _ in 0..200_000 {
            let (before, now, after) = (boot_time(), clock.now(), boot_time());
            assert!(before < now + 1000 && now < after + 1000, "{before} {now} {after}");
        }
    }
}
