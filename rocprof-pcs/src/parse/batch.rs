//! The parser's loop, and what it yields.

use super::code_map::Loaded;
use super::registers::{Generation, Gfx9, Gfx12, Gfx950};
use super::{CodeMap, Dispatches, Family, Format, RingSlot, SAMPLE_SIZE};
use crate::record::{HostTrapRecord, StochasticRecord};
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
        for raw in samples.iter().map(Raw) {
            if STOCHASTIC && !G::is_valid(raw.snapshots()[0]) {
                self.invalid += 1;
                continue;
            }
            let address = raw.address().wrapping_sub(if STOCHASTIC {
                G::overshoot(raw.snapshots()[1])
            } else {
                0
            });
            let recent = &mut queues[(raw.slot() >> 32) as usize % queues.len()];
            let is_as_before = recent.slot == raw.slot() && recent.code.holds(address);
            if is_as_before || recent.update(raw, address, code, dispatches) {
                self.push(&raw.sample::<G, STOCHASTIC>(address, recent));
            } else {
                self.set_aside::<G, STOCHASTIC>(raw, address, recent);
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
    #[inline(never)]
    fn set_aside<G: Generation, const STOCHASTIC: bool>(
        &mut self,
        raw: Raw<'_>,
        address: u64,
        recent: &Recent,
    ) {
        self.undecided.push((
            raw.sample::<G, STOCHASTIC>(address, recent),
            RingSlot::from_sample(raw.slot()),
        ));
    }
}

/// A sample as the trap handler lays it out. Fields are read where they are used, to spare registers.
#[derive(Clone, Copy)]
struct Raw<'a>(&'a [u8; SAMPLE_SIZE]);

impl Raw<'_> {
    #[inline(always)]
    fn u32(self, offset: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[offset / 4])
    }

    #[inline(always)]
    fn u64(self, offset: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[offset / 8])
    }

    #[inline(always)]
    fn address(self) -> u64 {
        self.u64(0)
    }

    #[inline(always)]
    fn snapshots(self) -> [u64; 3] {
        [self.u32(36).into(), self.u32(40).into(), self.u32(44).into()]
    }

    #[inline(always)]
    fn timestamp(self) -> u64 {
        self.u64(48)
    }

    #[inline(always)]
    fn slot(self) -> u64 {
        self.u64(56)
    }

    #[inline(always)]
    fn sample<G: Generation, const STOCHASTIC: bool>(
        self,
        address: u64,
        recent: &Recent,
    ) -> Sample {
        let (hardware_id, position) = (self.u32(32), self.u32(28));
        Sample {
            pc: recent.code.pc(address),
            timestamp: self.timestamp(),
            exec_mask: self.u64(8),
            dispatch: recent.dispatch,
            hardware_id: G::hardware_id(hardware_id, position),
            workgroup: [self.u32(16), self.u32(20), self.u32(24)],
            wave_in_group: (position & 0x3f) as u8,
            issue: STOCHASTIC.then(|| G::issue(self.snapshots())),
        }
    }
}

/// What a queue's last sample led to, which is nearly always right for its next.
///
/// It matches nothing at first, since its code object holds no address.
#[derive(Default)]
#[repr(align(64))]
struct Recent {
    slot: u64,
    dispatch: DispatchIds,
    code: Loaded,
}

impl Recent {
    /// Returns whether the dispatch is decided.
    #[cold]
    #[inline(never)]
    fn update(
        &mut self,
        raw: Raw<'_>,
        address: u64,
        code: &CodeMap,
        dispatches: &Dispatches,
    ) -> bool {
        if !self.code.holds(address) {
            self.code = code.find(address);
        }
        let slot = RingSlot::from_sample(raw.slot());
        let owner = dispatches.owner(slot, raw.timestamp());
        self.dispatch = owner.ids();
        self.slot = raw.slot();
        if dispatches.is_reused(slot) {
            // The time decides for each sample, so none may match. No sample of this queue has this slot.
            self.slot ^= 1 << 32;
        }
        owner.is_decided()
    }
}
