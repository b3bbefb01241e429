//! What a recording needs from the system: a description of this process.

use std::fs;

use rustix::time::{ClockId, clock_gettime};

use crate::{Clocks, Host, Process};

impl Process {
    /// The calling process, now, with no rank. The environment is not read.
    pub fn current() -> Self {
        Self {
            pid: std::process::id(),
            parent_pid: std::os::unix::process::parent_id(),
            rank: None,
            command: read_text("/proc/self/cmdline")
                .split_terminator('\0')
                .map(Into::into)
                .collect(),
            host: Host::current(),
            started: Clocks::now(),
        }
    }
}

impl Host {
    fn current() -> Self {
        let kernel = |name| read_text(&format!("/proc/sys/kernel/{name}")).trim_end().to_owned();
        Self {
            name: kernel("hostname"),
            boot_id: kernel("random/boot_id"),
            system: kernel("ostype"),
            release: kernel("osrelease"),
            version: kernel("version"),
            hardware: std::env::consts::ARCH.into(),
            domain: kernel("domainname"),
        }
    }
}

impl Clocks {
    /// Reads the three clocks.
    pub fn now() -> Self {
        Self {
            boottime: read_clock(ClockId::Boottime),
            monotonic: read_clock(ClockId::Monotonic),
            realtime: read_clock(ClockId::Realtime),
        }
    }
}

/// A description that a sandbox hides is left empty: it is no reason to record nothing.
fn read_text(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

fn read_clock(clock: ClockId) -> u64 {
    let time = clock_gettime(clock);
    (time.tv_sec as u64).wrapping_mul(1_000_000_000).wrapping_add(time.tv_nsec as u64)
}
