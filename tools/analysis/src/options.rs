//! What shapes an analysis. `rocprof-rs report` has a flag for each.

use std::path::PathBuf;

use rocprof_formats::Window;

/// Which events count, and against which ceilings. By default, all of them.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Options {
    /// Measured ceilings for the roofline: a roofline.csv of rocprofiler-compute's
    #[arg(long, value_name = "FILE")]
    pub ceilings: Option<PathBuf>,

    /// By time, or within a range.
    #[command(flatten)]
    pub window: Window,

    /// Leave out the warm-up: all until the last range of this name has ended
    #[arg(long, value_name = "NAME")]
    pub after: Option<String>,
}
