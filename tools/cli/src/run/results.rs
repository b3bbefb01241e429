//! After a pass: from its recordings to files and a summary.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::Context;
use rocprof_formats::Report;
use rocprof_recording::{Reader, Record, with_suffix};
use rocprof_request::{EARLIER_SUFFIX, RECORDING_SUFFIX, ThreadTrace};

use super::absence;
use super::passes::Pass;
use crate::ring::{self, StandIns};
use crate::{decode, say};

/// `claimed` has each prefix, and whether an earlier run had it. Gives each recording, with its prefix.
pub(super) fn write(
    pass: &Pass,
    claimed: Vec<(PathBuf, bool)>,
) -> anyhow::Result<BTreeMap<PathBuf, PathBuf>> {
    let flags = &pass.job.flags;
    let (prefixes, mut stand_ins) = (find_recordings(claimed), StandIns::default());
    let recordings: Vec<_> = prefixes.keys().cloned().collect();
    let mut readable = BTreeMap::new();
    for (recording, prefix) in &prefixes {
        ring::settle(recording)?;
        readable.insert(stand_ins.readable(recording, prefix.parent().unwrap_or(prefix))?, prefix);
    }
    let paths = Vec::from_iter(readable.keys().cloned());
    let mut report =
        rocprof_formats::write(&paths, &flags.output, &|path, _| Ok(readable[path].clone()))
            .context(
                "the recordings are kept for `rocprof-rs convert`, but the results are not written",
            )?;
    absence::explain(pass, &mut report);
    if let Some(prefix) = prefixes.values().next().filter(|_| flags.counters.preset.is_empty()) {
        crate::report::add_to(&mut report, &paths, prefix, &flags.output, true)?;
    }
    let decoded = match &pass.collection.thread_trace {
        Some(request) => decode_thread_traces(&recordings, request, &mut report),
        None => Ok(()),
    };
    if flags.output_config == Some(true) {
        for path in prefixes.values().map(|prefix| with_suffix(prefix, "_config.json")) {
            let config = serde_json::to_string_pretty(&pass.collection)? + "\n";
            fs::write(&path, config).with_context(|| format!("cannot write {}", path.display()))?;
            report.add_file(path);
        }
    }
    if recordings.len() > 1 {
        report.add_section(
            "Each process has its own files. `rocprof-rs convert FOLDER -f pftrace` merges them."
                .into(),
        );
    }
    recordings.into_iter().for_each(|recording| report.add_file(recording));
    crate::print_report(&report, &flags.output)?;
    decoded.map(|()| prefixes)
}

/// The prefix of each recording that the pass made.
fn find_recordings(claimed: Vec<(PathBuf, bool)>) -> BTreeMap<PathBuf, PathBuf> {
    let here = std::env::current_dir().unwrap_or_default();
    let (mut prefixes, mut replaced) = (BTreeMap::new(), Vec::new());
    for (prefix, replaces) in claimed {
        let prefix = prefix.strip_prefix(&here).unwrap_or(&prefix).to_owned();
        let recording = with_suffix(&prefix, RECORDING_SUFFIX);
        replaced.extend(replaces.then(|| with_suffix(&recording, EARLIER_SUFFIX)));
        match File::open(&recording) {
            Ok(_) => _ = prefixes.insert(recording, prefix),
            Err(error) => say!("warning: cannot read {}: {error}", recording.display()),
        }
    }
    if let Some((first, others)) = replaced.split_first() {
        say!(
            "warning: this run replaces an earlier one of the same name, which is kept as {}{} \
             until the next; %pid% in -o keeps every run",
            first.display(),
            if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) }
        );
    }
    prefixes
}

/// Decodes this run's traces only: its folders may also hold those of earlier runs.
fn decode_thread_traces(
    recordings: &[PathBuf],
    request: &ThreadTrace,
    report: &mut Report,
) -> anyhow::Result<()> {
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    for recording in recordings {
        // A recording that was cut before its header has been reported already.
        let Ok(mut reader) = Reader::new(File::open(recording)?) else { continue };
        while let Some(record) = reader.next_record()? {
            if let Record::ThreadTrace(trace) = record {
                let folder = recording.parent().unwrap_or(recording);
                folders.entry(folder).or_default().push(folder.join(trace.path));
            }
        }
    }
    let counters: Vec<_> = request.counters.iter().map(|(name, _)| name.clone()).collect();
    for (folder, traces) in folders {
        let decoded = decode::decode_traces(&traces, folder, &counters)
            .context("the thread traces are kept for `rocprof-rs decode`, but not decoded")?;
        report.add_section(decoded.summary);
        decoded.warnings.into_iter().for_each(|warning| report.warn(warning));
        decoded.files.into_iter().for_each(|file| report.add_file(file));
    }
    Ok(())
}
