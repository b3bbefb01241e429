//! Writes a trace's packets, one after another, with their names interned.

use std::borrow::Cow;
use std::io::Write;

use anyhow::Result;

use super::proto::{self, DebugAnnotation, InternedName, TracePacket, TrackDescriptor, TrackEvent};
use crate::files::Output;
use crate::interner::Interner;

/// A value in a slice's details.
#[derive(Clone)]
pub(super) enum Detail<'a> {
    Number(i64),
    Text(Cow<'a, str>),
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
    /// Those that every event has, and its own.
    pub(super) details: [&'a [(&'a str, Detail<'a>)]; 2],
}

/// One of the trace's tables of names.
#[derive(Default)]
struct Names {
    known: Interner,
    last_id: u64,
    /// Those that the next packet must define.
    fresh: Vec<InternedName>,
}

impl Names {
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
    buffer: Vec<u8>,
    sequence: u32,
    last_track: u64,
    categories: Names,
    events: Names,
    details: Names,
}

impl Packets {
    /// `clocks` is one instant: each clock's id and reading. Each `sequence` of a trace has its own names and tracks.
    pub(super) fn new(out: Output, sequence: u32, clocks: [(u32, u64); 3]) -> Result<Self> {
        let [categories, events, details] = Default::default();
        let mut packets = Self {
            out,
            buffer: Vec::new(),
            sequence,
            last_track: u64::from(sequence) << 32,
            categories,
            events,
            details,
        };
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

    pub(super) fn slice(&mut self, track_uuid: u64, slice: &Slice) -> Result<()> {
        let mut debug_annotations = Vec::with_capacity(slice.details.map(<[_]>::len).iter().sum());
        for (name, detail) in slice.details.into_iter().flatten() {
            let (int_value, string_value) = match detail {
                Detail::Number(number) => (Some(*number), None),
                Detail::Text(text) => (None, Some(text.to_string())),
            };
            let name_iid = self.details.id(name)?;
            debug_annotations.push(DebugAnnotation { name_iid, int_value, string_value });
        }
        let begin = TrackEvent {
            kind: if slice.end.is_some() { proto::SLICE_BEGIN } else { proto::INSTANT },
            track_uuid,
            category_iid: Some(self.categories.id(slice.category)?),
            name_iid: Some(self.events.id(slice.name)?),
            flow_id: slice.flow,
            debug_annotations,
            double_counter_value: None,
        };
        self.event(slice.start, begin)?;
        let end = TrackEvent { kind: proto::SLICE_END, track_uuid, ..TrackEvent::default() };
        slice.end.map_or(Ok(()), |time| self.event(time.max(slice.start), end))
    }

    pub(super) fn counter(&mut self, track_uuid: u64, time: u64, value: f64) -> Result<()> {
        let (kind, double_counter_value) = (proto::COUNTER, Some(value));
        self.event(
            time,
            TrackEvent { kind, track_uuid, double_counter_value, ..Default::default() },
        )
    }

    pub(super) fn finish(mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    fn event(&mut self, time: u64, event: TrackEvent) -> Result<()> {
        let fresh = [&mut self.categories, &mut self.events, &mut self.details]
            .map(|names| std::mem::take(&mut names.fresh));
        let interned_data = fresh.iter().any(|names| !names.is_empty()).then(|| {
            let [event_categories, event_names, debug_annotation_names] = fresh;
            proto::InternedData { event_categories, event_names, debug_annotation_names }
        });
        self.send(TracePacket {
            timestamp: Some(time),
            track_event: Some(event),
            interned_data,
            sequence_flags: proto::NEEDS_STATE,
            ..TracePacket::default()
        })
    }

    fn send(&mut self, mut packet: TracePacket) -> Result<()> {
        use prost::Message;
        packet.trusted_packet_sequence_id = self.sequence + 1;
        // A trace is its packets, each as field 1 of the outer message.
        self.buffer.clear();
        self.buffer.push(1 << 3 | 2);
        packet.encode_length_delimited(&mut self.buffer)?;
        Ok(self.out.write_all(&self.buffer)?)
    }
}
