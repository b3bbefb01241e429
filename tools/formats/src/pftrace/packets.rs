//! Writes a trace's packets, one after another, with their names interned.

use std::borrow::Cow;
use std::io::Write;

use anyhow::Result;

use super::proto::{self, InternedName, TracePacket, TrackDescriptor};
use super::wire::Fields;
use crate::files::Output;
use crate::interner::Interner;

/// More than the file's buffer holds, which is therefore passed by.
const WRITE_BYTES: usize = 256 << 10;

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
    /// The values of the common details, if it is an event of the program's.
    pub(super) common: Option<[u64; COMMON]>,
    pub(super) details: &'a [(Key<'a>, Detail<'a>)],
}

/// The names of our own details, which are the first to be interned. Every event has the first [`COMMON`].
const KNOWN: &[&str] = &[
    "begin_ns",
    "end_ns",
    "delta_ns",
    "tid",
    "kind",
    "operation",
    "corr_id",
    "command",
    "clock",
    "clock_shift",
    "monotonic_offset",
    "realtime_offset",
    "count",
    "why",
    "ancestor_id",
    "stream_ID",
    "return",
    "agent",
    "agent_type",
    "dispatch_id",
    "kernel_id",
    "queue",
    "grid_size",
    "grid",
    "workgroup_size",
    "workgroup",
    "LDS_Block_Size",
    "Scratch_Size",
    "VGPR_Count",
    "Accum_VGPR_Count",
    "SGPR_Count",
    "graph_exec_id",
    "graph_node_id",
    "copy_bytes",
    "src_agent",
    "dst_agent",
    "bytes",
    "address",
];
const COMMON: usize = 7;

#[derive(Clone, Copy)]
pub(super) enum Key<'a> {
    Known(u64),
    /// An argument or a field.
    Given(&'a str),
}

impl Key<'_> {
    /// For constants: it does not compile unless `name` is one of ours.
    pub(super) const fn of(name: &str) -> Self {
        let mut position = 0;
        while !KNOWN[position].as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
            position += 1;
        }
        Self::Known(position as u64 + 1)
    }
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
    pending: Fields,
    /// The ids of the keys that a slice was given.
    given: Vec<u64>,
    sequence: u32,
    last_track: u64,
    categories: Names,
    events: Names,
    details: Names,
}

impl Packets {
    /// `clocks` is one instant: each clock's id and reading. Each `sequence` of a trace has its own names and tracks.
    pub(super) fn new(out: Output, sequence: u32, clocks: [(u32, u64); 3]) -> Result<Self> {
        let ([categories, events, details], pending, given) = Default::default();
        let last_track = u64::from(sequence) << 32;
        let mut packets =
            Self { out, pending, given, sequence, last_track, categories, events, details };
        KNOWN.iter().try_for_each(|name| packets.details.id(name).map(drop))?;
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
        let (category, name) = (self.categories.id(slice.category)?, self.events.id(slice.name)?);
        self.given.clear();
        for (key, _) in slice.details {
            if let Key::Given(name) = key {
                self.given.push(self.details.id(name)?);
            }
        }
        if [&self.categories, &self.events, &self.details]
            .iter()
            .any(|names| !names.fresh.is_empty())
        {
            self.define_names()?;
        }
        let (kind, mut given) = (
            if slice.end.is_some() { proto::SLICE_BEGIN } else { proto::INSTANT },
            self.given.iter(),
        );
        add_event::<2>(&mut self.pending, self.sequence, slice.start, [kind, track], |event| {
            event.number(proto::CATEGORY, category);
            event.number(proto::NAME, name);
            slice.flow.inspect(|flow| event.fixed(proto::FLOW, *flow));
            if let Some(values) = &slice.common {
                (1..).zip(values).for_each(|(name, value)| annotate(event, name, *value));
            }
            for (key, detail) in slice.details {
                let name = match key {
                    Key::Known(id) => *id,
                    Key::Given(_) => given.next().copied().unwrap_or(0),
                };
                add_detail(event, name, detail);
            }
        });
        if let Some(end) = slice.end {
            add_event::<1>(
                &mut self.pending,
                self.sequence,
                end.max(slice.start),
                [proto::SLICE_END, track],
                |_| (),
            );
        }
        self.write_if_full()
    }

    pub(super) fn counter(&mut self, track: u64, time: u64, value: f64) -> Result<()> {
        let value = |event: &mut Fields| event.fixed(proto::COUNTER_VALUE, value.to_bits());
        add_event::<1>(&mut self.pending, self.sequence, time, [proto::COUNTER, track], value);
        self.write_if_full()
    }

    fn write_if_full(&mut self) -> Result<()> {
        if self.pending.0.len() < WRITE_BYTES { Ok(()) } else { self.flush() }
    }

    /// Writes out the packets so far.
    pub(super) fn flush(&mut self) -> Result<()> {
        self.out.write_all(&self.pending.0)?;
        self.pending.0.clear();
        Ok(self.out.flush()?)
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
        self.pending.bytes(proto::PACKET, &prost::Message::encode_to_vec(&packet));
        Ok(())
    }
}

/// `WIDTH` is the number of bytes that its length usually takes.
#[inline(always)]
fn add_event<const WIDTH: usize>(
    trace: &mut Fields,
    sequence: u32,
    time: u64,
    [kind, track]: [u64; 2],
    rest: impl FnOnce(&mut Fields),
) {
    trace.nested::<WIDTH>(proto::PACKET, |packet| {
        packet.number(proto::TIMESTAMP, time);
        packet.number(proto::SEQUENCE, u64::from(sequence) + 1);
        packet.number(proto::FLAGS, proto::NEEDS_STATE.into());
        packet.nested::<WIDTH>(proto::EVENT, |event| {
            event.number(proto::KIND, kind);
            event.number(proto::TRACK, track);
            rest(event);
        });
    });
}

#[inline(always)]
fn add_detail(event: &mut Fields, name: u64, detail: &Detail) {
    match detail {
        Detail::Number(number) => annotate(event, name, *number as u64),
        Detail::Text(text) => {
            annotate_with_text(event, name, |it| it.extend_from_slice(text.as_bytes()))
        }
        Detail::Shape(sides) => annotate_with_text(event, name, |it| {
            for side in sides {
                it.extend_from_slice(itoa::Buffer::new().format(*side).as_bytes());
                it.push(b'x');
            }
            it.pop();
        }),
    }
}

#[inline(always)]
fn annotate(event: &mut Fields, name: u64, value: u64) {
    event.pair(proto::DETAIL, [(proto::DETAIL_NAME, name), (proto::DETAIL_NUMBER, value)]);
}

fn annotate_with_text(event: &mut Fields, name: u64, text: impl FnOnce(&mut Vec<u8>)) {
    event.nested::<1>(proto::DETAIL, |detail| {
        detail.number(proto::DETAIL_NAME, name);
        detail.nested::<1>(proto::DETAIL_TEXT, |it| text(&mut it.0));
    });
}
