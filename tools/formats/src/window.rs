//! Choosing a part of a recording, by time or by the name of a range.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, ensure};
use rocprof_recording::{Activity, MarkerKind, Process, Reader, Record};
use rocprof_schema::Domain;

use crate::row::{Event, Row};

/// A time after the start of the first recording or, if it is negative, before a recording's last event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offset {
    nanoseconds: u64,
    is_from_end: bool,
}

/// As in `90s`, `1m 30s` or `-500ms`.
impl FromStr for Offset {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (time, is_from_end) =
            text.trim().strip_prefix('-').map_or((text, false), |it| (it, true));
        let time = humantime::parse_duration(&time.trim().to_lowercase());
        let time =
            time.map_err(|_| "expected a time with its unit, such as 90s, 1.5m or -500ms")?;
        Ok(Self { nanoseconds: time.as_nanos().try_into().unwrap_or(u64::MAX), is_from_end })
    }
}

/// Which events are written. By default, all.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Choosing events")]
#[non_exhaustive]
pub struct Window {
    /// Leave out what ended before this time, such as 90s; with a minus, it counts back from the last event
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    pub from: Option<Offset>,

    /// Leave out what began after this time
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    pub to: Option<Offset>,

    /// Keep only what happened inside the ROCTx ranges of this name, and the GPU work launched there
    #[arg(long, value_name = "NAME")]
    pub range: Option<String>,
}

/// A window, as it falls on one recording's clock.
pub(crate) struct Selection {
    pub(crate) times: [u64; 2],
    ranges: Option<Ranges>,
}

#[derive(Default)]
struct Ranges {
    /// In order, and apart from each other.
    times: Vec<[u64; 2]>,
    /// Of the calls and ranges within them.
    ids: HashSet<u64>,
}

fn read(path: &Path, mut visit: impl FnMut(&Record)) -> Result<()> {
    let mut reader = Reader::new(File::open(path)?)?;
    while let Some(record) = reader.next_record()? {
        visit(&record);
    }
    Ok(())
}

impl Window {
    /// Refuses a window that ends before it begins.
    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        let Some((from, to)) = self.from.zip(self.to) else { return Ok(()) };
        let is_backwards = match (from.is_from_end, to.is_from_end) {
            (false, false) => from.nanoseconds > to.nanoseconds,
            (true, true) => from.nanoseconds < to.nanoseconds,
            _ => false,
        };
        ensure!(!is_backwards, "--from comes after --to");
        Ok(())
    }

    /// The times between which it lies, for events that begin and end at these.
    #[doc(hidden)]
    pub fn times(&self, [first, last]: [u64; 2]) -> [u64; 2] {
        let at = |offset: Offset| match offset.is_from_end {
            true => last.saturating_sub(offset.nanoseconds),
            false => first.saturating_add(offset.nanoseconds),
        };
        [self.from.map_or(0, at), self.to.map_or(u64::MAX, at)]
    }

    pub(crate) fn is_everything(&self) -> bool {
        self.from.is_none() && self.to.is_none() && self.range.is_none()
    }

    /// `origin` is the wall-clock time at which the first recording began.
    pub(crate) fn select(&self, path: &Path, process: &Process, origin: u64) -> Result<Selection> {
        let (mut last, mut named) = (0, Vec::new());
        let is_named =
            |text: &[u8]| self.range.as_ref().is_some_and(|name| name.as_bytes() == text);
        read(path, |record| {
            last = last.max(record.end().unwrap_or(0));
            named.extend(match record {
                Record::Marker(it) if it.kind != MarkerKind::Mark && is_named(it.message) => {
                    Some([it.start, it.end])
                }
                Record::Unfinished(it)
                    if u32::from(it.kind) == Domain::MarkerRange.buffer_kind() =>
                {
                    is_named(it.text.as_bytes()).then_some([it.start, u64::MAX])
                }
                _ => None,
            });
        })?;
        let lateness = process.started.realtime.saturating_sub(origin);
        let times = self.times([process.started.boottime.saturating_sub(lateness), last]);
        let ranges = self.range.as_ref().map(|_| Ranges::new(path, named)).transpose()?;
        Ok(Selection { times, ranges })
    }
}

/// Sorts starts and ends, and joins those that overlap.
pub fn merge_intervals(times: &mut Vec<[u64; 2]>) {
    times.sort_unstable();
    times.dedup_by(|[start, end], [_, before]| {
        let overlaps = start <= before;
        *before = if overlaps { *end.max(before) } else { *before };
        overlaps
    });
}

impl Ranges {
    fn new(path: &Path, mut times: Vec<[u64; 2]>) -> Result<Self> {
        merge_intervals(&mut times);
        let (mut ranges, mut ids) = (Self { times, ..Self::default() }, HashSet::new());
        read(path, |record| {
            let host = Row::of(record, 0)
                .filter(|it| matches!(it.event, Event::Call(_) | Event::Marker(_)));
            ids.extend(
                host.filter(|it| ranges.hold(it.activity)).map(|it| it.activity.correlation),
            );
            if let Record::Unfinished(open) = record {
                let activity =
                    Activity { start: open.start, end: open.start, ..Activity::default() };
                ids.extend(ranges.hold(activity).then_some(open.correlation));
            }
        })?;
        ranges.ids = ids;
        Ok(ranges)
    }

    fn hold(&self, Activity { start, end, .. }: Activity) -> bool {
        let later = self.times.partition_point(|[begins, _]| *begins <= start);
        self.times[..later].last().is_some_and(|[_, ends]| end <= *ends)
    }
}

impl Selection {
    pub(crate) fn has_no_range(&self) -> bool {
        self.ranges.as_ref().is_some_and(|ranges| ranges.times.is_empty())
    }

    /// `shift` has been added to the row's times.
    pub(crate) fn holds(&self, row: &Row, shift: u64) -> bool {
        let [start, end] =
            [row.activity.start, row.activity.end].map(|time| time.saturating_sub(shift));
        let is_in = |ranges: &Ranges| match row.event {
            Event::Dispatch(_) | Event::Copy(_) | Event::Counters(_) | Event::Sample(_) => {
                ranges.ids.contains(&row.activity.correlation)
            }
            Event::Call(_)
            | Event::Marker(_)
            | Event::Allocation(_)
            | Event::Scratch(_)
            | Event::Other(_) => {
                ranges.ids.contains(&row.activity.correlation)
                    || ranges.hold(Activity { start, end, ..row.activity })
            }
        };
        end >= self.times[0] && start <= self.times[1] && self.ranges.as_ref().is_none_or(is_in)
    }
}
