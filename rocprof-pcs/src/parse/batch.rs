//! The parser's loop, and what it yields.

use super::code_map::Loaded;
use super::registers::{Generation, Gfx9, Gfx12, Gfx950};
use super::{CodeMap, Dispatches, Family, Format, RingSlot, SAMPLE_SIZE};
use crate::record::{HostTrapRecord, StochasticRecord, halves};
use crate::{DispatchIds, Method, Sample};

/// Parsed samples, as records of the C interface. Reusing a batch saves allocating.
#[derive(Clone, Debug)]
pub struct Batch {
    format: Format,
    // Only the list of the format's method is used.
    pub(crate) host_trap: Vec<HostTrapRecord>,
    pub(crate) stochastic: Vec<StochasticRecord>,
    invalid: u64,
    undecided: Vec<(Sample, RingSlot)>,
}

impl Batch {
    /// An empty batch.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            host_trap: Vec::new(),
            stochastic: Vec::new(),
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
        let append = match (self.format.family, self.format.method) {
            (Family::Gfx9 | Family::Gfx950, Method::HostTrap) => Self::append::<Gfx9, false>,
            (Family::Gfx12, Method::HostTrap) => Self::append::<Gfx12, false>,
            (Family::Gfx9, Method::Stochastic) => Self::append::<Gfx9, true>,
            (Family::Gfx950, Method::Stochastic) => Self::append::<Gfx950, true>,
            (Family::Gfx12, Method::Stochastic) => Self::append::<Gfx12, true>,
        };
        append(self, samples, code, dispatches);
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
            self.push(&Sample { dispatch: owner.ids(), ..sample });
            false
        });
        self.undecided = undecided;
    }

    /// Each valid sample as a record of the C interface, in 64-bit words.
    pub fn records(&self) -> impl Iterator<Item = &[u64]> {
        let host_trap = self.host_trap.iter().map(|record| &record.0[..]);
        host_trap.chain(self.stochastic.iter().map(|record| &record.0[..]))
    }

    /// The valid samples.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.host_trap
            .iter()
            .map(HostTrapRecord::sample)
            .chain(self.stochastic.iter().map(StochasticRecord::sample))
    }

    /// How many samples the hardware marked as unusable.
    pub fn invalid(&self) -> u64 {
        self.invalid
    }

    /// Forgets all but the samples that are set aside.
    pub fn clear(&mut self) {
        self.host_trap.clear();
        self.stochastic.clear();
        self.invalid = 0;
    }

    /// Moves all but the samples that are set aside to a new batch.
    pub(crate) fn take(&mut self) -> Self {
        let next =
            Self { undecided: std::mem::take(&mut self.undecided), ..Self::new(self.format) };
        std::mem::replace(self, next)
    }

    fn append<G: Generation, const STOCHASTIC: bool>(
        &mut self,
        samples: &[[u8; SAMPLE_SIZE]],
        code: &CodeMap,
        dispatches: &Dispatches,
    ) {
        // Queues run different kernels at once, and their samples are mixed.
        let mut queues: [Recent; 8] = Default::default();
        for raw in samples {
            let word = |index: usize| u64::from_le_bytes(raw.as_chunks().0[index]);
            let [mut address, exec_mask, xy, z_position, registers, snapshots, timestamp, slot] =
                std::array::from_fn(word);
            let ([x, y], [z, position]) = (halves(xy), halves(z_position));
            let ([hardware, first], [second, third]) = (halves(registers), halves(snapshots));
            if STOCHASTIC {
                if !G::is_valid(first.into()) {
                    self.invalid += 1;
                    continue;
                }
                address = address.wrapping_sub(G::overshoot(second));
            }
            let recent = &mut queues[(slot >> 32) as usize % queues.len()];
            let decided =
                recent.slot == Some(slot) || recent.find_dispatch(dispatches, slot, timestamp);
            if !recent.code.holds(address) {
                recent.code = code.find(address);
            }
            let sample = Sample {
                pc: recent.code.pc(address),
                timestamp,
                exec_mask,
                dispatch: recent.dispatch,
                hardware_id: G::hardware_id(hardware, position),
                workgroup: [x, y, z],
                wave_in_group: (position & 0x3f) as u8,
                issue: STOCHASTIC.then(|| G::issue([first.into(), second.into(), third.into()])),
            };
            self.push(&sample);
            if !decided {
                self.set_last_aside(RingSlot::from_sample(slot));
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, sample: &Sample) {
        match sample.issue {
            None => self.host_trap.push(HostTrapRecord::new(sample)),
            Some(issue) => self.stochastic.push(StochasticRecord::new(sample, issue)),
        }
    }

    #[cold]
    fn set_last_aside(&mut self, slot: RingSlot) {
        let host_trap = self.host_trap.pop().map(|record| record.sample());
        let sample = host_trap.or_else(|| self.stochastic.pop().map(|record| record.sample()));
        self.undecided.extend(sample.map(|sample| (sample, slot)));
    }
}

/// What a queue's last sample led to, which is nearly always right for its next.
#[derive(Default)]
struct Recent {
    /// The raw ring slot, unless the time also had a say in the dispatch.
    slot: Option<u64>,
    dispatch: DispatchIds,
    code: Loaded,
}

impl Recent {
    /// Returns whether the dispatch is decided.
    #[inline(never)]
    fn find_dispatch(&mut self, dispatches: &Dispatches, raw_slot: u64, timestamp: u64) -> bool {
        let slot = RingSlot::from_sample(raw_slot);
        let owner = dispatches.owner(slot, timestamp);
        self.slot = (!dispatches.is_reused(slot)).then_some(raw_slot);
        self.dispatch = owner.ids();
        owner.is_decided()
    }
}
