//! Turns the recordings of `rocprof-rs` into CSV, JSON, Perfetto, OTF2 and rocpd files, on any machine.
//!
//! ```no_run
//! use rocprof_formats::{Format, Options};
//!
//! let mut options = Options::default();
//! options.formats = vec![Format::Csv, Format::Pftrace];
//! let recordings = ["4711_recording.rprec".into()];
//! let report = rocprof_formats::write(&recordings, &options, &|_, _| Ok("out/run".into()))?;
//! eprint!("{}", report.render(&options)?.1);
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! Each recording is read once for its definitions and statistics, then again for each format, so
//! memory does not grow with the number of events.
#![forbid(unsafe_code)]

mod category;
mod csv;
mod files;
mod interner;
mod json;
mod options;
mod otf2;
mod pftrace;
mod report;
#[cfg(feature = "rocpd")]
mod rocpd;
mod row;
mod sort;
mod source;
mod statistics;
mod summary;
mod tables;
mod text;
mod unfinished;
mod window;

use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use files::FileSet;
pub use options::{AgentIndex, Format, Options, TimeUnit};
pub use report::Report;
use rocprof_recording::{EXTENSION, Process, Reader};
use source::Source;
use statistics::Statistics;
pub use window::{Offset, Window};

/// For our own crates, and free to change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::csv::write_text as write_csv_text;
    pub use crate::report::Contents;
    pub use crate::sort::Sorter;
    pub use crate::summary::time;
    pub use crate::text::{columns, fit, printable, share, shorten_function};
}

/// Writes `recordings` in the chosen formats, as `PREFIX_results.db` and so on. Recordings to
/// which `prefix_of` gives the same prefix are merged into one timeline. One that cannot be read is left
/// out with a warning, unless none can be or its name is not a recording's.
pub fn write(
    recordings: &[PathBuf],
    options: &Options,
    prefix_of: &dyn Fn(&Path, &Process) -> Result<PathBuf>,
) -> Result<Report> {
    let (mut report, mut unreadable) = (Report::default(), Vec::new());
    let mut jobs = BTreeMap::<PathBuf, Vec<Source>>::new();
    let began =
        |path| Some(Reader::new(std::fs::File::open(path).ok()?).ok()?.process().started.realtime);
    let origin = (!options.window.is_everything())
        .then(|| recordings.iter().filter_map(began).min())
        .flatten();
    for path in recordings {
        match Source::open(path, options, origin).with_context(|| format!("{}", path.display())) {
            Ok(Some(source)) => {
                jobs.entry(prefix_of(path, &source.process)?).or_default().push(source)
            }
            Ok(None) => report.add_blank_recording(path),
            Err(error) if path.extension() == Some(EXTENSION.as_ref()) => unreadable.push(error),
            Err(error) => return Err(error),
        }
    }
    if jobs.is_empty() && !unreadable.is_empty() {
        return Err(unreadable.remove(0));
    }
    unreadable.iter().for_each(|error| report.warn(format!("{error:#}. It is left out.")));
    for (prefix, mut sources) in jobs {
        sources.sort_by_key(|source| (source.process.rank, source.process.started.realtime));
        align_clocks(&mut sources);
        let bytes: u64 = sources.iter().map(|source| source.event_bytes).sum();
        let minimum = options.minimum_output_data.unwrap_or(0);
        if bytes < minimum.saturating_mul(1024) {
            report.warn(format!(
                "{} was not written: its {bytes} bytes of events are under \
                 --minimum-output-data {minimum}.",
                prefix.display()
            ));
        } else if bytes > 0 {
            let mut files = FileSet::new(&prefix)?;
            write_job(&sources, options, &mut files)
                .with_context(|| format!("cannot write {}_*", prefix.display()))?;
            files.commit()?.into_iter().for_each(|path| report.add_file(path));
        }
        report.add_sources(sources);
    }
    Ok(report)
}

fn write_job(sources: &[Source], options: &Options, files: &mut FileSet) -> Result<()> {
    let statistics = Statistics::merged(sources.iter().map(|source| &source.statistics));
    if options.writes(Format::Csv) {
        csv::write(sources, files)?;
    }
    if options.stats == Some(true) {
        csv::write_statistics(&statistics, files)?;
    }
    if options.writes(Format::Json) {
        json::write(sources, options, files)?;
    }
    if options.writes(Format::Pftrace) {
        pftrace::write(sources, options, files)?;
    }
    if options.writes(Format::Otf2) {
        otf2::write(sources, files)?;
    }
    if options.writes(Format::Rocpd) {
        #[cfg(feature = "rocpd")]
        rocpd::write(sources, files)?;
        #[cfg(not(feature = "rocpd"))]
        anyhow::bail!("a database needs the feature `rocpd`; choose another format");
    }
    if let Some(name) = options.summary_file() {
        let mut file = files.create(&name)?;
        file.write_all(tables::render(&statistics, options)?.as_bytes())?;
        file.flush()?;
    }
    Ok(())
}

/// Puts every process on the clock of the host that booted first, by way of their wall clocks.
/// Processes of one boot move together, so a wall clock's drift cannot part them.
fn align_clocks(sources: &mut [Source]) {
    let mut boots = HashMap::new();
    let boot_times = Vec::from_iter(sources.iter().map(|source| {
        let Process { host, started, .. } = &source.process;
        let boot = if host.boot_id.is_empty() { &host.name } else { &host.boot_id };
        *boots.entry(boot.clone()).or_insert(started.realtime.saturating_sub(started.boottime))
    }));
    let first = boot_times.iter().copied().min().unwrap_or(0);
    for (source, booted) in sources.iter_mut().zip(boot_times) {
        source.shift = booted - first;
    }
}
