//! Reading callgrind's counts, thread by thread.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

/// Whose instructions a row counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threads {
    /// The thread that calls or submits.
    Calling,
    /// The profiler's and the runtime's threads.
    Others,
    /// Those, but for the one that runs our buffer callbacks.
    Completing,
    /// All of them.
    All,
    /// All but the runtime's own, which spin for the driver's events.
    Working,
}

/// Instructions for one operation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Instructions {
    calling: f64,
    delivering: f64,
    completing: f64,
    /// A part of `completing`.
    spinning: f64,
}

impl Instructions {
    /// The count on these threads.
    pub fn on(self, threads: Threads) -> f64 {
        match threads {
            Threads::Calling => self.calling,
            Threads::Others => self.completing + self.delivering,
            Threads::Completing => self.completing,
            Threads::All => self.calling + self.completing + self.delivering,
            Threads::Working => self.on(Threads::All) - self.spinning,
        }
    }

    /// Reads the files `out-NN` that one run left in `folder`.
    pub fn read(folder: &Path, operations: u64) -> Result<Self> {
        let mut counts = Self::default();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let Some(thread) =
                path.file_name().and_then(|name| name.to_str()?.strip_prefix("out-"))
            else {
                continue;
            };
            let text = fs::read_to_string(&path)?;
            let each = total(&text)? / operations as f64;
            // The virtual GPU's own thread stands for hardware.
            let is_device = text.contains("librocprof_sim_device")
                && !text.contains("libhsa-runtime64")
                && !text.contains("rocprof_core");
            if thread == "01" {
                counts.calling += each;
            } else if text.contains("buffer::delivery::Inbox::serve") {
                counts.delivering += each;
            } else if !is_device {
                counts.completing += each;
                if text.contains("events::Events::wait") && !text.contains("Hub::run") {
                    counts.spinning += each;
                }
            }
        }
        Ok(counts)
    }
}

fn total(profile: &str) -> Result<f64> {
    let line = profile.lines().rev().find_map(|line| line.strip_prefix("totals:"));
    Ok(line.context("callgrind gave no total")?.trim().parse()?)
}

/// All that a program executes. It runs in `folder`.
pub fn instructions_of(program: &Path, arguments: &[&str], folder: &Path) -> Result<f64> {
    let mut valgrind = Command::new(crate::utility("valgrind"));
    valgrind.current_dir(folder).args(["--tool=callgrind", "--callgrind-out-file=counted"]);
    let finished =
        crate::run_within(valgrind.arg(program).args(arguments), Duration::from_secs(600));
    ensure!(finished.status.success(), "{finished}");
    total(&fs::read_to_string(folder.join("counted"))?)
}
