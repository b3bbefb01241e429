//! Finds out whether a call goes through a slot, while other threads may be calling through it too.
//!
//! The slot may belong to any function, so a probe touches no register that can hold an argument. Each
//! serves once, as another thread may still be on its way into it when it has left the slot.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

/// Finding the tables of all runtimes takes under twenty.
const PROBES: usize = 256;
const PROBE_BYTES: usize = 64;

/// For each probe: its slot's own function, and the thread that it waits for, until that has come.
static STATES: [[AtomicUsize; 2]; PROBES] = [const { [const { AtomicUsize::new(0) }; 2] }; _];
static USED: AtomicUsize = AtomicUsize::new(0);

/// Whether `call` goes through `slot`, which is left as it was.
pub(super) fn goes_through(slot: &AtomicUsize, call: impl FnOnce()) -> bool {
    let function @ 1.. = slot.load(SeqCst) else { return false };
    let number = USED.fetch_add(1, Relaxed);
    let Some([original, awaited]) = STATES.get(number) else { return false };
    original.store(function, SeqCst);
    // SAFETY: it has no condition. The result is what the thread's `fs:0` holds.
    awaited.store(unsafe { libc::pthread_self() } as usize, SeqCst);
    let probe = (probes as *const () as usize).next_multiple_of(PROBE_BYTES) + number * PROBE_BYTES;
    if cfg!(target_arch = "x86_64")
        && slot.compare_exchange(function, probe, SeqCst, SeqCst).is_ok()
    {
        call();
        let _ = slot.compare_exchange(probe, function, SeqCst, SeqCst);
    }
    awaited.load(SeqCst) == 0
}

#[cfg(target_arch = "x86_64")]
#[unsafe(naked)]
extern "C" fn probes() {
    std::arch::naked_asm!(
        ".set .Lprobe_state, 0",
        ".rept {count}",
        ".balign {bytes}",
        "endbr64",
        "mov r11, fs:[0]",
        "cmp r11, [rip + {states} + .Lprobe_state + 8]",
        "jne 2f",
        "mov qword ptr [rip + {states} + .Lprobe_state + 8], 0",
        "2: jmp [rip + {states} + .Lprobe_state]",
        ".set .Lprobe_state, .Lprobe_state + 16",
        ".endr",
        count = const PROBES,
        bytes = const PROBE_BYTES,
        states = sym STATES,
    )
}

/// Never reached: tables are looked for on x86-64 only.
#[cfg(not(target_arch = "x86_64"))]
extern "C" fn probes() {}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    type Function = extern "C" fn(u64, u64, u64, u64, u64, u64, u64, f64) -> f64;

    extern "C" fn sum(a: u64, b: u64, c: u64, d: u64, e: u64, f: u64, g: u64, h: f64) -> f64 {
        (a + b + c + d + e + f + g) as f64 + h
    }

    fn call(address: usize) {
        // SAFETY: it is `sum`, or a probe in its place.
        let function = unsafe { std::mem::transmute::<usize, Function>(address) };
        assert_eq!(function(1, 2, 4, 8, 16, 32, 64, 0.5), 127.5);
    }

    #[test]
    fn other_threads_pass_with_all_their_arguments_unnoticed_and_however_late() {
        let (slot, other, mut late) =
            (AtomicUsize::new(sum as *const () as usize), AtomicUsize::new(1), 0);
        assert!(goes_through(&slot, || call(slot.load(SeqCst))));
        assert!(!goes_through(&slot, || {
            late = slot.load(SeqCst);
            std::thread::spawn(move || call(late)).join().unwrap();
        }));
        assert!(!goes_through(&other, || call(late)));
        assert_eq!([slot.into_inner(), other.into_inner()], [sum as *const () as usize, 1]);
    }
}
