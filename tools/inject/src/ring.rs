//! `--keep-last`: sends events to a [ring](rocprof_request::ring) of segments, and removes the oldest.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Write};
use std::mem::take;
use std::path::{Path, PathBuf};

use rocprof_recording::{HEADER_BYTES, Record, Retention};
use rocprof_request::journal::encoded;
use rocprof_request::ring::{self, Limits};

use crate::file::GuardedFile;

/// A limit is spread over so many segments, unless they would be smaller than the next.
const SEGMENTS: u64 = 8;
const SMALLEST_SEGMENT: u64 = 64 << 10;
/// Events come a little out of order, so some more are kept. Beyond twice the limit, no more than this.
const DISORDER_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy)]
struct Segment {
    position: u64,
    events: u64,
    /// Of its events.
    bytes: u64,
    /// The ends of its events.
    oldest: u64,
    newest: u64,
}

pub(crate) struct Ring {
    folder: PathBuf,
    retention: Retention,
    /// The last is being written.
    segments: VecDeque<Segment>,
    file: GuardedFile,
    /// The length of the stream.
    position: u64,
    latest: u64,
    /// The start of a record whose rest is yet to come.
    partial: Vec<u8>,
}

fn begin_segment(folder: &Path, position: u64) -> io::Result<(Segment, GuardedFile)> {
    let path = folder.join(position.to_string());
    let segment = Segment { position, events: 0, bytes: 0, oldest: u64::MAX, newest: 0 };
    Ok((segment, GuardedFile::new(File::create(&path)?, path)?))
}

impl Ring {
    pub(crate) fn new(recording: &Path, limits: Limits) -> io::Result<Self> {
        let (folder, position) = (ring::folder(recording), 1);
        fs::create_dir(&folder).map_err(|it| {
            io::Error::new(it.kind(), format!("it cannot make a folder beside its recording: {it}"))
        })?;
        let duration = limits.time.map_or(0, |time| time.as_nanos().try_into().unwrap_or(u64::MAX));
        let retention =
            Retention { bytes: limits.bytes.unwrap_or(0), duration, ..Retention::default() };
        let (segment, file) = begin_segment(&folder, position)?;
        Ok(Self {
            folder,
            retention,
            segments: [segment].into(),
            file,
            position,
            latest: 0,
            partial: Vec::new(),
        })
    }

    pub(crate) fn retention(&self) -> &Retention {
        &self.retention
    }

    /// Takes the events and endings among `bytes`, and gives the rest to `definitions`.
    pub(crate) fn split(&mut self, bytes: &[u8], definitions: &mut GuardedFile) -> io::Result<()> {
        let mut pending = take(&mut self.partial);
        pending.extend_from_slice(bytes);
        let header = if definitions.length == 0 { HEADER_BYTES.min(pending.len()) } else { 0 };
        let (mut rest, mut theirs, mut ours) =
            (&pending[header..], pending[..header].to_vec(), Vec::new());
        while let Some((record, bytes)) = Record::split_off(&mut rest) {
            let end = ring::end_of(&record, self.latest);
            if end.is_none()
                && !matches!(record, Record::Loss(_) | Record::Unfinished(_) | Record::End(_))
            {
                theirs.extend_from_slice(bytes);
                continue;
            }
            if self.is_segment_full() {
                definitions.write_all(&take(&mut theirs))?;
                self.append(&take(&mut ours))?;
                let (segment, file) = begin_segment(&self.folder, self.position)?;
                self.segments.push_back(segment);
                self.file = file;
            }
            ours.extend_from_slice(bytes);
            if let (Some(end), Some(segment)) = (end, self.segments.back_mut()) {
                segment.events += u64::from(record.end().is_some());
                segment.bytes += bytes.len() as u64;
                (segment.oldest, segment.newest) =
                    (segment.oldest.min(end), segment.newest.max(end));
                self.latest = end;
            }
        }
        self.partial = rest.to_vec();
        definitions.write_all(&theirs)?;
        self.append(&ours)
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.position += bytes.len() as u64;
        self.file.write_all(bytes)
    }

    fn is_segment_full(&self) -> bool {
        let (Retention { bytes, duration, .. }, Some(last)) =
            (&self.retention, self.segments.back())
        else {
            return false;
        };
        let is_past = |limit: u64, amount: u64| limit > 0 && amount >= limit / SEGMENTS;
        last.bytes >= SMALLEST_SEGMENT
            && (is_past(*bytes, last.bytes)
                || is_past(*duration, last.newest.saturating_sub(last.oldest)))
    }

    /// Whether the limits can be filled without the first segment.
    fn can_spare_first(&self) -> bool {
        let (Retention { bytes, duration, .. }, mut all) = (&self.retention, self.segments.iter());
        let Some(first) = all.next().filter(|_| self.segments.len() > 1) else { return false };
        let newer: u64 = all.clone().filter(|it| it.oldest > first.newest).map(|it| it.bytes).sum();
        let newest = all.clone().map(|it| it.newest).max().unwrap_or(0);
        let is_overfull =
            self.position - first.position > bytes.saturating_mul(2).saturating_add(DISORDER_BYTES);
        *bytes > 0 && (newer >= *bytes || is_overfull)
            || *duration > 0 && first.newest <= newest.saturating_sub(*duration)
    }

    /// Tells `commit` the length of the stream, and then removes what is no longer needed.
    pub(crate) fn flush(&mut self, commit: impl FnOnce(u64)) -> io::Result<()> {
        let mut spared = Vec::new();
        while let Some(first) = self.can_spare_first().then(|| self.segments.pop_front()).flatten()
        {
            self.retention.forgotten += first.events;
            self.retention.until = self.retention.until.max(first.newest);
            self.retention.position = self.segments[0].position;
            spared.push(self.folder.join(first.position.to_string()));
        }
        if !spared.is_empty() {
            self.append(&encoded(&self.retention))?;
        }
        commit(self.position);
        spared.into_iter().try_for_each(fs::remove_file)
    }
}
