//! From the bytes that the trap handler writes to samples, with no GPU, runtime or I/O.
//!
//! The service uses this for you. It is public for tools that get raw samples in another way.
//!
//! ```
//! use rocprof_pcs::parse::{CodeMap, Dispatches, Format, Parsed, RingSlot, SAMPLE_SIZE};
//! use rocprof_pcs::{DispatchIds, Method, Pc};
//!
//! let mut code = CodeMap::default();
//! code.insert(7, 0x10_0000..0x10_4000, 0x10_0000);
//! let mut dispatches = Dispatches::default();
//! dispatches.submitted(RingSlot::new(0, 0), DispatchIds { dispatch_id: 1, ..Default::default() });
//!
//! let mut raw = [0; SAMPLE_SIZE];
//! raw[..8].copy_from_slice(&0x10_1a40_u64.to_le_bytes());
//!
//! let format = Format::new("gfx942", Method::HostTrap).unwrap();
//! format.parse(&raw, &code, &dispatches, |parsed| {
//!     let Parsed::Sample(sample) = parsed else { unreachable!() };
//!     assert_eq!(sample.pc, Pc { code_object_id: 7, offset: 0x1a40 });
//!     assert_eq!(sample.dispatch.dispatch_id, 1);
//! });
//! ```
#![forbid(unsafe_code)]

mod code_map;
mod dispatches;
mod registers;

pub use code_map::CodeMap;
pub use dispatches::{Dispatches, Owner, RingSlot};
use registers::{Generation, Gfx9, Gfx12, Gfx950};

use crate::record::{halves, words};
use crate::{Method, Sample};

/// The length of a raw sample, for every method and architecture.
pub const SAMPLE_SIZE: usize = 64;

/// What became of one raw sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parsed {
    /// A finished sample.
    Sample(Sample),
    /// A sample whose dispatch is [`Owner::Undecided`]. It has the ids of the likelier one; ask
    /// [`Dispatches::owner`] again once more completions are known.
    Undecided(Sample, RingSlot),
    /// The hardware marked the sample as unusable.
    Invalid,
}

/// The meaning of a raw sample's bits, which depends on the GPU and on the method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    family: Family,
    method: Method,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Family {
    Gfx9,
    Gfx950,
    Gfx12,
}

impl Format {
    /// The format on a GPU such as `gfx942`, or `None` if that GPU has no such samples.
    pub fn new(architecture: &str, method: Method) -> Option<Self> {
        let family = match architecture {
            "gfx90a" if method == Method::HostTrap => Family::Gfx9,
            name if name.starts_with("gfx94") => Family::Gfx9,
            name if name.starts_with("gfx95") => Family::Gfx950,
            name if name.starts_with("gfx120") => Family::Gfx12,
            _ => return None,
        };
        Some(Self { family, method })
    }

    /// Passes each sample of `raw` to `sink`, in order, and returns the bytes after the last whole one.
    ///
    /// Any bytes are accepted. It takes time in proportion to their number, and does not allocate.
    #[inline]
    pub fn parse<'a>(
        self,
        raw: &'a [u8],
        code: &CodeMap,
        dispatches: &Dispatches,
        sink: impl FnMut(Parsed),
    ) -> &'a [u8] {
        let (samples, rest) = raw.as_chunks();
        match (self.family, self.method) {
            (Family::Gfx9 | Family::Gfx950, Method::HostTrap) => {
                parse::<Gfx9, false>(samples, code, dispatches, sink)
            }
            (Family::Gfx12, Method::HostTrap) => {
                parse::<Gfx12, false>(samples, code, dispatches, sink)
            }
            (Family::Gfx9, Method::Stochastic) => {
                parse::<Gfx9, true>(samples, code, dispatches, sink)
            }
            (Family::Gfx950, Method::Stochastic) => {
                parse::<Gfx950, true>(samples, code, dispatches, sink)
            }
            (Family::Gfx12, Method::Stochastic) => {
                parse::<Gfx12, true>(samples, code, dispatches, sink)
            }
        }
        rest
    }
}

#[inline]
fn parse<G: Generation, const STOCHASTIC: bool>(
    samples: &[[u8; SAMPLE_SIZE]],
    code: &CodeMap,
    dispatches: &Dispatches,
    mut sink: impl FnMut(Parsed),
) {
    let mut code = code.cursor();
    for raw in samples.iter().filter_map(|raw| words::<8>(raw)) {
        let [
            mut address,
            exec_mask,
            xy,
            z_position,
            hardware_snapshot,
            more_snapshots,
            timestamp,
            slot,
        ] = raw;
        let ([x, y], [z, position]) = (halves(xy), halves(z_position));
        let ([hardware, first], [second, third]) =
            (halves(hardware_snapshot), halves(more_snapshots));
        let mut issue = None;
        if STOCHASTIC {
            issue = G::issue([first, second, third].map(u64::from));
            if issue.is_none() {
                sink(Parsed::Invalid);
                continue;
            }
            address = address.wrapping_sub(G::overshoot(second));
        }
        let slot = RingSlot::from_sample(slot);
        let owner = dispatches.owner(slot, timestamp);
        let sample = Sample {
            pc: code.locate(address),
            timestamp,
            exec_mask,
            dispatch: owner.ids(),
            hardware_id: G::hardware_id(hardware.into(), position.into()),
            workgroup: [x, y, z],
            wave_in_group: (position & 0x3f) as u8,
            issue,
        };
        match owner {
            Owner::Undecided(_) => sink(Parsed::Undecided(sample, slot)),
            _ => sink(Parsed::Sample(sample)),
        }
    }
}
