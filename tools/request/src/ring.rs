//! `--keep-last`: the recording holds only definitions, and a folder beside it the newest events.
//!
//! The events form one stream, cut between records into segments that are named by their positions.

use std::collections::BinaryHeap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rocprof_recording::{Reader, Record, Retention, Writer, with_suffix};
use serde::{Deserialize, Serialize};

/// How much is kept. The tighter limit applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Of events.
    pub bytes: Option<u64>,
    /// Before the newest event.
    pub time: Option<Duration>,
}

/// Where the segments of `recording` lie.
pub fn folder(recording: &Path) -> PathBuf {
    with_suffix(recording, ".ring")
}

/// The position and path of each segment, oldest first. A plain recording has none.
pub fn segments(recording: &Path) -> io::Result<Vec<(u64, PathBuf)>> {
    let entries = match fs::read_dir(folder(recording)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?.collect::<io::Result<Vec<_>>>()?,
    };
    let named =
        |entry: &fs::DirEntry| Some((entry.file_name().to_str()?.parse().ok()?, entry.path()));
    let mut segments = Vec::from_iter(entries.iter().filter_map(named));
    segments.sort();
    Ok(segments)
}

/// A file as long as it was when it was opened.
struct Part {
    position: u64,
    file: File,
    length: u64,
}

impl Part {
    fn open(position: u64, path: &Path) -> io::Result<Self> {
        // Reading a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other(format!("{} is not a file", path.display())));
        }
        let file = File::open(path)?;
        Ok(Self { position, length: file.metadata()?.len(), file })
    }

    /// Shows each record after `header` with its encoding and, if it is an event, its end.
    fn scan(
        &self,
        header: &[u8],
        mut visit: impl FnMut(&Record, &[u8], Option<u64>),
    ) -> io::Result<()> {
        (&self.file).rewind()?;
        let mut reader =
            Reader::new(header.chain((&self.file).take(self.length))).map_err(io::Error::other)?;
        let mut latest = 0;
        while let Some((record, bytes)) = reader.next_encoded().map_err(io::Error::other)? {
            let end = end_of(&record, latest);
            latest = end.unwrap_or(latest);
            visit(&record, bytes, end);
        }
        Ok(())
    }
}

/// When an event ended. A kernel's node, which has no time, is as old as the event before it.
pub fn end_of(record: &Record, latest: u64) -> Option<u64> {
    match record {
        Record::GraphNode(_) => Some(latest),
        Record::CallFacts(facts) => (facts.correlation != 0).then_some(facts.time),
        other => other.end(),
    }
}

/// The process may be removing the oldest segments meanwhile.
fn open_segments(recording: &Path) -> io::Result<Vec<Part>> {
    let open = || {
        segments(recording)?.iter().map(|(position, path)| Part::open(*position, path)).collect()
    };
    let is_outdated = |outcome: &io::Result<_>| {
        outcome.as_ref().is_err_and(|it| it.kind() == ErrorKind::NotFound)
    };
    (0..1000).map(|_| open()).find(|outcome| !is_outdated(outcome)).unwrap_or_else(open)
}

/// The time after which the events that ended take up no more than all of them less `excess`.
fn oldest_taking(excess: u64, header: &[u8], segments: &[Part]) -> io::Result<u64> {
    let (mut oldest, mut taken) = (BinaryHeap::<(u64, u32)>::new(), 0);
    for segment in segments {
        segment.scan(header, |_, bytes, end| {
            let is_older =
                |end: &u64| taken < excess || oldest.peek().is_some_and(|last| *end < last.0);
            let Some(end) = end.filter(is_older) else { return };
            oldest.push((end, bytes.len() as u32));
            taken += bytes.len() as u64;
            while let Some(&(_, size)) =
                oldest.peek().filter(|last| taken - u64::from(last.1) >= excess)
            {
                oldest.pop();
                taken -= u64::from(size);
            }
        })?;
    }
    Ok(oldest.peek().map_or(0, |last| last.0))
}

/// Writes an ordinary recording of what `recording` holds now, whether or not it has a ring, and then
/// the records of `ending`. Every event that ended after a certain time is in it, and no other.
pub fn assemble(recording: &Path, ending: &[u8], output: impl Write) -> io::Result<()> {
    // Definitions come before their events, and so are opened after them.
    let (mut segments, base) = (open_segments(recording)?, Part::open(0, recording)?);
    let process = Reader::new(&base.file).map_err(io::Error::other)?.process().clone();
    let header = Writer::new(Vec::new(), &process).into_inner()?;
    let (mut writer, mut retention) = (Writer::new(output, &process), None::<Retention>);
    let mut note = |found: &Retention| {
        if retention.as_ref().is_none_or(|known| known.forgotten <= found.forgotten) {
            retention = Some(found.clone());
        }
    };
    base.scan(&[], |record, bytes, _| match record {
        Record::Retention(found) => note(found),
        _ => writer.push_encoded(bytes),
    })?;
    let (mut newest, mut sizes) = (0, Vec::new());
    for segment in &segments {
        let size = sizes.push_mut((segment.position, 0));
        segment.scan(&header, |record, bytes, end| match (record, end) {
            (Record::Retention(found), _) => note(found),
            (_, Some(end)) => (newest, size.1) = (newest.max(end), size.1 + bytes.len() as u64),
            _ => {}
        })?;
    }

    if let Some(mut retention) = retention {
        segments.retain(|segment| segment.position >= retention.position);
        let total: u64 = sizes.iter().filter(|it| it.0 >= retention.position).map(|it| it.1).sum();
        if retention.bytes > 0 && total > retention.bytes {
            retention.until =
                retention.until.max(oldest_taking(total - retention.bytes, &header, &segments)?);
        }
        if retention.duration > 0 {
            retention.until = retention.until.max(newest.saturating_sub(retention.duration));
        }
        for segment in &segments {
            segment.scan(&header, |record, bytes, end| match (record, end) {
                (Record::Retention(_), _) => {}
                (Record::GraphNode(_), Some(0)) => writer.push_encoded(bytes),
                (_, Some(end)) if end <= retention.until => {
                    retention.forgotten =
                        retention.forgotten.saturating_add(record.end().is_some().into())
                }
                _ => writer.push_encoded(bytes),
            })?;
        }
        writer.push(&Retention { position: 0, ..retention });
    }
    writer.push_encoded(ending);
    writer.into_inner().map(drop)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rocprof_recording::{Marker, Process, encode_into};

    use super::*;

    #[test]
    fn a_damaged_count_of_forgotten_events_does_not_overflow() {
        let place = tempfile::tempdir().unwrap();
        let recording = place.path().join("a.rprec");
        let mut base = Writer::new(File::create(&recording).unwrap(), &Process::default());
        base.push(&Retention { forgotten: u64::MAX, ..Retention::default() });
        base.into_inner().unwrap();
        fs::create_dir(folder(&recording)).unwrap();
        let marker = crate::journal::encoded(&Marker::default());
        fs::write(folder(&recording).join("8"), marker).unwrap();
        assemble(&recording, &[], io::sink()).unwrap();
    }

    proptest! {
        #![proptest_config(rocprof_testkit::seeded!(128))]

        #[test]
        fn what_is_kept_is_as_many_of_the_newest_as_fit(
            segments in prop::collection::vec(prop::collection::vec((1..60u64, 0..40usize), 0..12), 1..5),
            bytes in 0..1500u64,
            duration in 0..70u64,
        ) {
            let place = tempfile::tempdir().unwrap();
            let recording = place.path().join("a.rprec");
            let mut base = Writer::new(File::create(&recording).unwrap(), &Process::default());
            base.push(&Retention { bytes, duration, ..Retention::default() });
            base.into_inner().unwrap();
            fs::create_dir(folder(&recording)).unwrap();
            let mut all = Vec::new();
            for (position, events) in (8..).zip(&segments) {
                let mut file = File::create(folder(&recording).join(format!("{position}"))).unwrap();
                for &(end, length) in events {
                    let (mut room, message) = ([0; 300], &[b'a'; 40][..length]);
                    let size = encode_into(&Marker { end, message, ..Marker::default() }, &mut room).unwrap();
                    file.write_all(&room[..size]).unwrap();
                    all.push((end, size as u64));
                }
            }

            let (mut output, mut kept, mut forgotten) = (Vec::new(), Vec::new(), 0);
            assemble(&recording, &[], &mut output).unwrap();
            let mut reader = Reader::new(&output[..]).unwrap();
            while let Some(record) = reader.next_record().unwrap() {
                match record {
                    Record::Retention(retention) => forgotten = retention.forgotten,
                    other => kept.extend(other.end()),
                }
            }
            let newest = all.iter().map(|it| it.0).max().unwrap_or(0);
            let from = |end: u64| all.iter().filter(|it| it.0 >= end).map(|it| it.1).sum::<u64>();
            let fits = |end: &u64| (bytes == 0 || from(*end) <= bytes) && (duration == 0 || newest - end < duration);
            prop_assert_eq!(&kept, &Vec::from_iter(all.iter().map(|it| it.0).filter(fits)));
            prop_assert_eq!(forgotten as usize, all.len() - kept.len());
        }
    }
}
