//! After a pass: from its recordings to files and a summary.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Context;
use rocprof_formats::internal::{Digest, remove_part};
use rocprof_formats::{Format, Options, Report};
use rocprof_recording::{Reader, Record, with_suffix};
use rocprof_request::{EARLIER_SUFFIX, RECORDING_SUFFIX, ThreadTrace};

use super::absence;
use super::passes::Pass;
use super::peers::Peers;
use crate::ring::{self, StandIns};
use crate::{decode, say};

/// `claimed` has each prefix, and whether an earlier run had it. Gives each recording, with its prefix.
/// With `peers`, the summary is left to the last of them, unless this rank is to give its own as well.
pub(super) fn write(
    pass: &Pass,
    claimed: Vec<(PathBuf, bool)>,
    folder: &Path,
    peers: Option<(Peers, bool)>,
) -> anyhow::Result<BTreeMap<PathBuf, PathBuf>> {
    let flags = &pass.job.flags;
    let mut options = flags.output.clone();
    options.dataset = Some(folder.into());
    if options.formats.contains(&Format::Parquet) {
        remove_replaced_parts(&claimed, folder)?;
    }
    let (prefixes, mut stand_ins) = (find_recordings(claimed), StandIns::default());
    let recordings: Vec<_> = prefixes.keys().cloned().collect();
    let mut readable = BTreeMap::new();
    for (recording, prefix) in &prefixes {
        ring::settle(recording)?;
        readable.insert(stand_ins.readable(recording, prefix.parent().unwrap_or(prefix))?, prefix);
    }
    let paths = Vec::from_iter(readable.keys().cloned());
    let mut report =
        rocprof_formats::write(&paths, &options, &|path, _| Ok(readable[path].clone())).context(
            "the recordings are kept for `rocprof-rs convert`, but the results are not written",
        )?;
    absence::explain(pass, &mut report);
    let speaks = peers.as_ref().is_none_or(|(_, speaks)| *speaks);
    if let Some(prefix) =
        prefixes.values().next().filter(|_| speaks && flags.counters.preset.is_empty())
    {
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
    recordings.iter().for_each(|recording| report.add_file(recording.clone()));
    if speaks {
        crate::print_report(&report, &options)?;
    }
    let summed_up = peers.map_or(Ok(()), |(peers, _)| {
        sum_up_job(peers, &Digest::of(&report, &recordings), folder, &options)
    });
    if let Err(error) = summed_up {
        say!(
            "warning: the job has no summary ({error:#}); use `rocprof-rs report {}`",
            folder.display()
        );
        if !speaks {
            crate::print_report(&report, &options)?;
        }
    }
    decoded.map(|()| prefixes)
}

fn sum_up_job(peers: Peers, own: &Digest, folder: &Path, options: &Options) -> anyhow::Result<()> {
    let rank = peers.rank;
    let Some(digests) = peers.leave(own)? else {
        // If a rank is killed, none is the last.
        if rank == 0 {
            say!(
                "the last rank to end gives the summary; so does `rocprof-rs report {}`",
                folder.display()
            );
        }
        return Ok(());
    };
    let (mut report, recordings) = Digest::join(digests, options)?;
    crate::report::add_to(&mut report, &recordings, &folder.join("job"), options, true)?;
    crate::print_report(&report, options)
}

/// An earlier run's other files are written over, but its part of the dataset has a name of its own.
fn remove_replaced_parts(claimed: &[(PathBuf, bool)], dataset: &Path) -> anyhow::Result<()> {
    for (prefix, _) in claimed.iter().filter(|(_, replaces)| *replaces) {
        let earlier =
            File::open(with_suffix(&with_suffix(prefix, RECORDING_SUFFIX), EARLIER_SUFFIX));
        if let Some(reader) = earlier.ok().and_then(|file| Reader::new(file).ok()) {
            remove_part(dataset, reader.process(), &[])?;
        }
    }
    Ok(())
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
