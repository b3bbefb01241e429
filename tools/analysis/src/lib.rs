//! Says where a GPU program's time went, and what to do about it.
//!
//! ```no_run
//! let analysis = rocprof_analysis::analyze(&["results".into()], &Default::default())?;
//! for finding in &analysis.findings {
//!     println!("{}: {}", finding.id, finding.remedy);
//! }
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! It reads the recordings of `rocprof-rs`, rocprofv3's databases and CSV files, PyTorch's traces and
//! rocprofiler-compute's workloads. Events are sorted in temporary files, so memory does not grow with them.
#![forbid(unsafe_code)]

mod chip;
mod diff;
mod findings;
mod hotspots;
mod job;
mod names;
mod options;
#[cfg(feature = "html")]
mod page;
mod preset;
mod rates;
mod read;
mod results;
mod stacks;
mod summarize;
mod sweep;
mod tally;
mod text;
mod timing;
mod trace;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
pub use diff::{Change, Diff};
pub use options::Options;
#[doc(hidden)]
pub use preset::Preset;
pub use results::*;
pub use timing::Timing;

/// Analyses files, and those in folders, as the processes of one job. One that cannot be read is left out
/// with a warning, unless none can be.
pub fn analyze(inputs: &[PathBuf], options: &Options) -> Result<Analysis> {
    options.window.check()?;
    let mut tally = tally::Tally {
        ceilings: options.ceilings.as_deref().map(read::ceilings).transpose()?,
        wanted_ranges: [options.after.clone(), options.window.range.clone()],
        ..Default::default()
    };
    let mut failures = Vec::new();
    for input in read::find(inputs)? {
        let outcome = input.read(&mut tally, &mut |trace| sweep::run(trace, options));
        failures.extend(outcome.with_context(|| input.path.display().to_string()).err());
    }
    if tally.processes.is_empty() && !failures.is_empty() {
        return Err(failures.remove(0));
    }
    tally.warnings.extend(failures.iter().map(|error| format!("{error:#}. It is left out.")));
    for name in tally.wanted_ranges.iter().flatten() {
        ensure!(
            tally.found_ranges.contains(name),
            "no range is called {name:?}; `report` without that flag lists them"
        );
    }
    let (collectives, clocks) = job::match_collectives(&mut tally)?;
    let mut analysis = Analysis { collectives, clocks, ..summarize::analysis(&tally) };
    job::compare_ranks(&mut analysis, &tally);
    findings::add(&mut analysis, &tally);
    Ok(analysis)
}
