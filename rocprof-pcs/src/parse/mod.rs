//! From the bytes that the trap handler writes to samples, with no GPU, runtime or I/O.
//!
//! Internal: it is public for this project's tests and benchmarks, and may change in any release.
//!
//! ```
//! use rocprof_pcs::parse::{Batch, CodeMap, Dispatches, Format, RingSlot, SAMPLE_SIZE};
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
//! let mut batch = Batch::new(Format::new("gfx942", Method::HostTrap).unwrap());
//! batch.parse(&raw, &code, &dispatches);
//! let sample = batch.samples().next().unwrap();
//! assert_eq!(sample.pc, Pc { code_object_id: 7, offset: 0x1a40 });
//! assert_eq!(sample.dispatch.dispatch_id, 1);
//! ```
#![forbid(unsafe_code)]

mod batch;
mod code_map;
mod dispatches;
mod numbering;
mod raw;
mod recent;
mod registers;

pub use batch::Batch;
pub use code_map::CodeMap;
pub(crate) use dispatches::CLOCK_SLACK_NS;
pub use dispatches::{Dispatches, Owner, RingSlot};

use crate::Method;

/// The length of a raw sample, for every method and architecture.
pub const SAMPLE_SIZE: usize = 64;

/// How many bytes the service parses at a time. Their records stay in the CPU's cache until they
/// are written, and launching threads, which wait for the table of dispatches, do not wait long.
pub const PORTION: usize = 1024 * SAMPLE_SIZE;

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
}
