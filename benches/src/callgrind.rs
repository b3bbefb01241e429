//! Reading callgrind's counts, thread by thread.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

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
}

/// Instructions for one operation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Instructions {
    calling: f64,
    delivering: f64,
    completing: f64,
}

impl Instructions {
    /// The count on these threads.
    pub fn on(self, threads: Threads) -> f64 {
        match threads {
            Threads::Calling => self.calling,
            Threads::Others => self.completing + self.delivering,
            Threads::Completing => self.completing,
            Threads::All => self.calling + self.completing + self.delivering,
        }
    }

    /// Reads the files `out-NN` that one run left in `folder`.
    pub(crate) fn read(folder: &Path, operations: u64) -> Result<Self> {
        let mut counts = Self::default();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let Some(thread) =
                path.file_name().and_then(|name| name.to_str()?.strip_prefix("out-"))
            else {
                continue;
            };
            let text = fs::read_to_string(&path)?;
            let total = text
                .lines()
                .rev()
                .find_map(|line| line.strip_prefix("totals:"))
                .context("callgrind gave no total")?;
            let each = total.trim().parse::<f64>()? / operations as f64;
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
            }
        }
        Ok(counts)
    }
}
