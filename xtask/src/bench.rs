//! Runs the programs of `benches/` on a release build.

use anyhow::Result;
use rocprof_testkit::target_dir;

use crate::shell::{command, run};
use crate::{dist, setup};

pub(crate) fn prepare() -> Result<()> {
    setup::gpu_tools()?;
    setup::utilities(&["valgrind"])?;
    dist::lay_out().map(drop)
}

/// Runs one of them against the libraries as they are shipped.
pub(crate) fn measure(program: &str, arguments: &[&str]) -> Result<()> {
    prepare()?;
    run(command(target_dir().join("release").join(program)).args(arguments))
}

/// Counts what interception costs, and then the parsers and conversion.
pub(crate) fn all(arguments: &[&str]) -> Result<()> {
    measure("overhead", arguments).and(run(&mut command(target_dir().join("release/offline"))))
}

/// Runs the benchmark of a large job.
pub(crate) fn ranks() -> Result<()> {
    setup::engines()?;
    measure("ranks", &[])
}
