//! Writes a trace's packets, one after another, with their names interned.

use std::borrow::Cow;
use std::io::Write;

use anyhow::Result;

use super::proto::{self, InternedName, TracePacket, TrackDescriptor};
use super::wire::Fields;
use crate::files::Output;
use crate::interner::Interner;

/// A value in a slice's details.
#[derive(Clone)]
pub(super) enum Detail<'a> {
    Number(i64),
    Text(Cow<'a, str>),
    /// As in `64x2x1`.
    Shape([u32; 3]),
}

impl From<u64> for Detail<'_> {
    fn from(number: u64) -> Self {
        Self::Number(number as i64)
    }
}

impl From<u32> for Detail<'_> {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl<'a> From<&'a str> for Detail<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

pub(super) struct Slice<'a> {
    pub(super) category: &'a str,
    pub(super) name: &'a str,
    pub(super) start: u64,
    /// `None` for an instant.
    pub(super) end: Option<u64>,
    /// Arrows join the slices that share this.
    pub(super) flow: Option<u64>,
    /// The values of [`COMMON`], if it is an event of the program's.
    pub(super) common: Option<[u64; COMMON.len()]>,
    pub(super) details: &'a [(&'a str, Detail<'a>)],
}

/// The details that every event has. They are the first to be interned.
const COMMON: [&str; 7] = ["begin_ns", "end_ns", "delta_ns", "tid", "kind", "operation", "corr_id"];

/// One of the trace's tables of names.
#[derive(Default)]
struct Names {
    known: Interner,
    last_id: u64,
    /// Those that the next packet must define.
    fresh: Vec<InternedName>,
}

impl Names {
    #[inline]
    fn id(&mut self, name: &str) -> Result<u64> {
        self.known.id(name, || {
            self.last_id += 1;
            self.fresh.push(InternedName { iid: self.last_id, name: name.to_owned() });
            Ok(self.last_id)
        })
    }
}

pub(super) struct Packets {
    out: Output,
    /// The event that is being made, and its packet.
    event: Fields,
    packet: Fields,
    sequence: u32,
    last_track: u64,
    categories: Names,
    events: Names,
    details: Names,
}

impl Packets {
    /// `clocks` is one instant: each clock's id and reading. Each `sequence` of a trace has its own names and tracks.
    pub(super) fn new(out: Output, sequence: u32, clocks: [(u32, u64); 3]) -> Result<Self> {
        let ([categories, events, details], [event, packet]) = Default::default();
        let last_track = u64::from(sequence) << 32;
        let mut packets =
            Self { out, event, packet, sequence, last_track, categories, events, details };
        COMMON.into_iter().try_for_each(|name| packets.details.id(name).map(drop))?;
        let clocks = clocks.map(|(clock_id, timestamp)| proto::Clock { clock_id, timestamp });
        let snapshot =
            proto::ClockSnapshot { clocks: clocks.into(), primary_trace_clock: proto::BOOTTIME };
        packets.send(TracePacket {
            clock_snapshot: Some(snapshot),
            sequence_flags: proto::STATE_CLEARED,
            ..TracePacket::default()
        })?;
        Ok(packets)
    }

    /// Declares a track, and returns the id that it was given.
    pub(super) fn track(&mut self, track: TrackDescriptor) -> Result<u64> {
        self.last_track += 1;
        let track = TrackDescriptor { uuid: self.last_track, ..track };
        self.send(TracePacket { track_descriptor: Some(track.into()), ..TracePacket::default() })?;
        Ok(self.last_track)
    }

    pub(super) fn slice(&mut self, track: u64, slice: &Slice) -> Result<()> {
        self.begin_event(
            if slice.end.is_some() { proto::SLICE_BEGIN } else { proto::INSTANT },
            track,
        );
        self.event.number(proto::CATEGORY, self.categories.id(slice.category)?);
        self.event.number(proto::NAME, self.events.id(slice.name)?);
        slice.flow.inspect(|flow| self.event.fixed(proto::FLOW, *flow));
        for (name, value) in (1..).zip(slice.common.iter().flatten()) {
            annotate(&mut self.event, name, |it| it.number(proto::DETAIL_NUMBER, *value));
        }
        for (name, detail) in slice.details {
            annotate(&mut self.event, self.details.id(name)?, |it| match detail {
                Detail::Number(number) => it.number(proto::DETAIL_NUMBER, *number as u64),
                Detail::Text(text) => {
                    it.nested(proto::DETAIL_TEXT, |it| it.0.extend_from_slice(text.as_bytes()))
                }
                Detail::Shape(sides) => it.nested(proto::DETAIL_TEXT, |it| {
                    for side in sides {
                        it.0.extend_from_slice(itoa::Buffer::new().format(*side).as_bytes());
                        it.0.push(b'x');
                    }
                    it.0.pop();
                }),
            });
        }
        if [&self.categories, &self.events, &self.details]
            .iter()
            .any(|names| !names.fresh.is_empty())
        {
            self.define_names()?;
        }
        self.end_event(slice.start)?;
        let Some(end) = slice.end else { return Ok(()) };
        self.begin_event(proto::SLICE_END, track);
        self.end_event(end.max(slice.start))
    }

    pub(super) fn counter(&mut self, track: u64, time: u64, value: f64) -> Result<()> {
        self.begin_event(proto::COUNTER, track);
        self.event.fixed(proto::COUNTER_VALUE, value.to_bits());
        self.end_event(time)
    }

    pub(super) fn finish(mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    #[inline(always)]
    fn begin_event(&mut self, kind: u64, track: u64) {
        self.event.0.clear();
        self.event.number(proto::KIND, kind);
        self.event.number(proto::TRACK, track);
    }

    fn end_event(&mut self, time: u64) -> Result<()> {
        self.packet.0.clear();
        self.packet.nested(proto::PACKET, |packet| {
            packet.number(proto::TIMESTAMP, time);
            packet.number(proto::SEQUENCE, u64::from(self.sequence) + 1);
            packet.number(proto::FLAGS, proto::NEEDS_STATE.into());
            packet.bytes(proto::EVENT, &self.event.0);
        });
        Ok(self.out.write_all(&self.packet.0)?)
    }

    #[cold]
    fn define_names(&mut self) -> Result<()> {
        let [event_categories, event_names, debug_annotation_names] =
            [&mut self.categories, &mut self.events, &mut self.details]
                .map(|names| std::mem::take(&mut names.fresh));
        let interned_data =
            Some(proto::InternedData { event_categories, event_names, debug_annotation_names });
        self.send(TracePacket {
            interned_data,
            sequence_flags: proto::NEEDS_STATE,
            ..TracePacket::default()
        })
    }

    fn send(&mut self, packet: TracePacket) -> Result<()> {
        let packet = TracePacket { trusted_packet_sequence_id: self.sequence + 1, ..packet };
        self.packet.0.clear();
        self.packet.bytes(proto::PACKET, &prost::Message::encode_to_vec(&packet));
        Ok(self.out.write_all(&self.packet.0)?)
    }
}

#[inline(always)]
fn annotate(event: &mut Fields, name: u64, value: impl FnOnce(&mut Fields)) {
    event.nested(proto::DETAIL, |detail| {
        detail.number(proto::DETAIL_NAME, name);
        value(detail);
    });
}
