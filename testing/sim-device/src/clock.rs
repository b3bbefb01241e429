//! The system's clock, and each GPU's.
#![allow(unsafe_code)]

/// Nanoseconds in a tick of a GPU's 100 MHz clock.
pub(crate) const TICK: u64 = 10;

/// `CLOCK_BOOTTIME` in nanoseconds, which is the driver's system clock.
pub(crate) fn now() -> u64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a live `timespec`.
    unsafe { libc::clock_gettime(libc::CLOCK_BOOTTIME, &mut time) };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

/// A GPU's clock at a system time. Each has its own origin, so converting with the wrong agent shows.
pub(crate) fn ticks(gpu: usize, time: u64) -> u64 {
    time / TICK + ((gpu as u64 + 1) << 36)
}
