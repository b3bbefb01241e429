//! From recordings to files.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use rocprof_recording::{EXTENSION, Process, Reader};

use crate::files::FileSet;
use crate::options::{Format, Options};
use crate::report::Report;
use crate::source::Source;
use crate::statistics::Statistics;
use crate::{csv, job, json, otf2, parallel, pftrace, tables};

/// Writes `recordings` in the chosen formats, as `PREFIX_results.db` and so on. Recordings to
/// which `prefix_of` gives the same prefix are merged into one timeline. One that cannot be read is left
/// out with a warning, unless none can be or its name is not a recording's. Several are converted on all cores.
pub fn write(
    recordings: &[PathBuf],
    options: &Options,
    prefix_of: &dyn Fn(&Path, &Process) -> Result<PathBuf>,
) -> Result<Report> {
    options.check()?;
    let (mut report, mut unreadable) = (Report::default(), Vec::new());
    let mut processes = recordings.iter().filter_map(|path| {
        Some((path, Reader::new(std::fs::File::open(path).ok()?).ok()?.process().clone()))
    });
    let origin = (!options.window.is_everything())
        .then(|| processes.clone().map(|(_, process)| process.started.realtime).min())
        .flatten();
    let dataset = match (options.writes(Format::Parquet), &options.dataset) {
        (false, _) => None,
        (true, Some(folder)) => Some(folder.clone()),
        (true, None) => processes
            .next()
            .map(|(path, it)| prefix_of(path, &it))
            .transpose()?
            .map(|it| it.with_file_name("")),
    };

    let shared = Mutex::new(&mut report);
    let opened = parallel::map(recordings, |path| {
        let mut opened =
            Source::open(path, options, origin).with_context(|| path.display().to_string());
        if let Ok(Some(source)) = &mut opened {
            dataset
                .as_ref()
                .map_or(Ok(()), |dataset| write_part(source, options, dataset, &shared))?;
            if !options.merges() {
                parallel::lock(&shared).take_statistics(source);
                source.shrink();
            }
        }
        Ok(opened)
    })?;
    let mut jobs = BTreeMap::<PathBuf, Vec<Source>>::new();
    for (path, opened) in recordings.iter().zip(opened) {
        match opened {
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

    let written = parallel::map(&mut jobs, |(prefix, sources)| {
        sources.sort_by_key(|source| (source.process.rank, source.process.started.realtime));
        let bytes: u64 = sources.iter().map(|source| source.event_bytes).sum();
        if !options.merges() || bytes == 0 || options.is_too_little(bytes) {
            return Ok(Err(bytes));
        }
        let mut files = FileSet::new(prefix)?;
        let mut write = || {
            let clocks = job::align_clocks(sources, files.directory())?;
            write_job(sources, options, &mut files).map(|()| clocks)
        };
        let clocks = write().with_context(|| format!("cannot write {}_*", prefix.display()))?;
        Ok(Ok((files.commit()?, clocks)))
    })?;
    for ((prefix, sources), written) in jobs.into_iter().zip(written) {
        match written {
            Ok((files, clocks)) => {
                files.into_iter().for_each(|path| report.add_file(path));
                report.note_clocks(&clocks);
            }
            Err(bytes) if options.merges() && options.is_too_little(bytes) => {
                report.warn(too_little(&prefix.display(), bytes, options));
            }
            Err(_) => {}
        }
        report.add_sources(sources);
    }
    Ok(report)
}

fn too_little(what: &dyn std::fmt::Display, bytes: u64, options: &Options) -> String {
    let minimum = options.minimum_output_data.unwrap_or(0);
    format!(
        "{what} was not written: its {bytes} bytes of events are under --minimum-output-data {minimum}."
    )
}

/// A rank has a part even if it did nothing, or it would count as missing.
#[cfg(feature = "parquet")]
fn write_part(
    source: &Source,
    options: &Options,
    dataset: &Path,
    report: &Mutex<&mut Report>,
) -> Result<()> {
    let part = format!("part of {}", source.title());
    if options.is_too_little(source.event_bytes) {
        parallel::lock(report).warn(too_little(
            &format!("The {part}"),
            source.event_bytes,
            options,
        ));
    } else if source.event_bytes > 0 || source.process.rank.is_some() {
        crate::parquet::write(source, dataset)
            .with_context(|| format!("cannot write the {part} in {}", dataset.display()))?;
        parallel::lock(report).note_dataset(dataset);
    }
    Ok(())
}

#[cfg(not(feature = "parquet"))]
fn write_part(_: &Source, _: &Options, _: &Path, _: &Mutex<&mut Report>) -> Result<()> {
    anyhow::bail!("a dataset needs the feature `parquet`; choose another format")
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
        crate::rocpd::write(sources, files)?;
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
