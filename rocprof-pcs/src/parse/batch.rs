//! The parser's loop, and what it yields.

use bytemuck::bytes_of;

use super::raw::Raw;
use super::recent::Queues;
use super::registers::{Generation, Gfx9, Gfx12, Gfx950};
use super::{CodeMap, Dispatches, Family, Format, RingSlot, SAMPLE_SIZE};
use crate::record::{HostTrapRecord, SampleRecord, StochasticRecord};
use crate::{Method, Sample};

/// Parsed samples, as records of the C interface. Reusing a batch saves allocating.
#[derive(Clone, Debug)]
pub struct Batch {
    format: Format,
    // Only the list of the format's method is used.
    host_trap: Records<HostTrapRecord>,
    stochastic: Records<StochasticRecord>,
    invalid: u64,
    undecided: Vec<(Sample, RingSlot)>,
}

impl Batch {
    /// An empty batch.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            host_trap: Records { slots: Vec::new(), len: 0 },
            stochastic: Records { slots: Vec::new(), len: 0 },
            invalid: 0,
            undecided: Vec::new(),
        }
    }

    /// Adds the samples of `raw`, and returns the bytes after the last whole one.
    ///
    /// Any bytes are accepted, in time that is in proportion to their number. A sample whose
    /// dispatch is [`Undecided`](super::Owner::Undecided) is set aside for [`decide`](Self::decide).
    pub fn parse<'a>(
        &mut self,
        raw: &'a [u8],
        code: &CodeMap,
        dispatches: &Dispatches,
    ) -> &'a [u8] {
        let (samples, rest) = raw.as_chunks();
        let Self { host_trap, stochastic, undecided, .. } = self;
        let mut parser = Parser { samples, code, dispatches, undecided, invalid: 0 };
        match (self.format.family, self.format.method == Method::Stochastic) {
            (Family::Gfx9 | Family::Gfx950, false) => parser.run::<Gfx9, _>(host_trap),
            (Family::Gfx12, false) => parser.run::<Gfx12, _>(host_trap),
            (Family::Gfx9, true) => parser.run::<Gfx9, _>(stochastic),
            (Family::Gfx950, true) => parser.run::<Gfx950, _>(stochastic),
            (Family::Gfx12, true) => parser.run::<Gfx12, _>(stochastic),
        }
        self.invalid += parser.invalid;
        rest
    }

    /// Adds the samples that were set aside and whose dispatches are known now. If more than `limit`
    /// would be left, the oldest are added too, each with its likelier dispatch.
    pub fn decide(&mut self, dispatches: &Dispatches, limit: usize) {
        let mut undecided = std::mem::take(&mut self.undecided);
        let mut left = undecided
            .iter()
            .filter(|(sample, slot)| !dispatches.owner(*slot, sample.timestamp).is_decided())
            .count();
        undecided.retain(|&(sample, slot)| {
            let owner = dispatches.owner(slot, sample.timestamp);
            if !owner.is_decided() {
                if left <= limit {
                    return true;
                }
                left -= 1;
            }
            let sample = Sample { dispatch: owner.ids(), ..sample };
            if self.format.method == Method::Stochastic {
                self.stochastic.push(&sample);
            } else {
                self.host_trap.push(&sample);
            }
            false
        });
        self.undecided = undecided;
    }

    /// Each valid sample as a record of the C interface.
    pub fn records(&self) -> impl Iterator<Item = &[u8]> {
        self.host_trap().iter().map(bytes_of).chain(self.stochastic().iter().map(bytes_of))
    }

    /// The valid samples.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.host_trap()
            .iter()
            .map(HostTrapRecord::sample)
            .chain(self.stochastic().iter().map(StochasticRecord::sample))
    }

    /// How many samples the hardware marked as unusable.
    pub fn invalid(&self) -> u64 {
        self.invalid
    }

    /// Forgets all but the samples that are set aside.
    pub fn clear(&mut self) {
        self.host_trap.len = 0;
        self.stochastic.len = 0;
        self.invalid = 0;
    }

    pub(crate) fn host_trap(&self) -> &[HostTrapRecord] {
        &self.host_trap.slots[..self.host_trap.len]
    }

    pub(crate) fn stochastic(&self) -> &[StochasticRecord] {
        &self.stochastic.slots[..self.stochastic.len]
    }
}

/// A list that keeps its slots when emptied, so that the loop writes in place and never grows it.
#[derive(Clone, Debug)]
struct Records<R> {
    slots: Vec<R>,
    len: usize,
}

impl<R: SampleRecord> Records<R> {
    fn room(&mut self, count: usize) -> &mut [R] {
        self.slots.resize(self.slots.len().max(self.len + count), R::blank());
        &mut self.slots[self.len..][..count]
    }

    fn push(&mut self, sample: &Sample) {
        self.room(1)[0].set(sample);
        self.len += 1;
    }
}

struct Parser<'a> {
    samples: &'a [[u8; SAMPLE_SIZE]],
    code: &'a CodeMap,
    dispatches: &'a Dispatches,
    undecided: &'a mut Vec<(Sample, RingSlot)>,
    invalid: u64,
}

impl Parser<'_> {
    fn run<G: Generation, R: SampleRecord>(&mut self, records: &mut Records<R>) {
        let mut queues = Queues::new(self.code, self.dispatches);
        let mut rest = self.samples;
        loop {
            let done = parse_plain::<G, R>(rest, &mut queues, records.room(rest.len()));
            records.len += done;
            let Some((raw, after)) = rest[done..].split_first() else { break };
            rest = after;
            let (raw, slot) = (Raw(raw), RingSlot::from_sample(Raw(raw).slot()));
            let owner = self.dispatches.owner(slot, raw.timestamp());
            let address = raw.address::<G, R>();
            match raw.sample::<G, R>(self.code.region(address).pc(address), owner.ids()) {
                None => self.invalid += 1,
                Some(sample) if owner.is_decided() => records.push(&sample),
                Some(sample) => self.undecided.push((sample, slot)),
            }
        }
    }
}

/// Parses samples up to the first that is invalid or whose slot was reused, and returns their number.
///
/// Nearly all time is spent here. By itself, the loop keeps its values in registers.
#[inline(never)]
fn parse_plain<G: Generation, R: SampleRecord>(
    samples: &[[u8; SAMPLE_SIZE]],
    queues: &mut Queues<'_>,
    room: &mut [R],
) -> usize {
    let is_odd = |(raw, record): (Raw<'_>, &mut R)| {
        let address = || raw.address::<G, R>();
        let sample = queues
            .of(raw, address)
            .and_then(|recent| raw.sample::<G, R>(recent.code.pc(address()), recent.dispatch));
        sample.map(|sample| record.set(&sample)).is_none()
    };
    samples.iter().map(Raw).zip(room).position(is_odd).unwrap_or(samples.len())
}
