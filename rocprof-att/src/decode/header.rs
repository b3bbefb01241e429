//! The first eight bytes of a stream.

use super::{Bits, WaveSlot};
use crate::Architecture;

impl Architecture {
    /// The architecture that wrote a stream.
    pub fn of(stream: &[u8]) -> Result<Self, DecodeError> {
        Ok(Header::read(stream)?.architecture)
    }
}

/// Why nothing at all could be decoded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The stream has this many bytes, too few for a header.
    #[error("the stream ends after {0} bytes, inside its 8-byte header")]
    TooShort(usize),
    /// The stream starts with these bytes, which are no header.
    #[error("not a thread trace: it starts with {0:02x?}")]
    NotATrace([u8; 8]),
    /// The header is that of the named architecture.
    #[error("the trace is from {0}; only gfx9, gfx11 and gfx12 can be decoded")]
    UnsupportedArchitecture(String),
}

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub architecture: Architecture,
    /// The unit whose instructions are traced: a whole CU on gfx9, one SIMD elsewhere.
    traced: WaveSlot,
    /// Whether `s_barrier_wait` was asked to leave no token.
    pub omits_barrier_waits: bool,
}

impl Header {
    pub(super) const SIZE: usize = 8;

    pub(super) fn read(stream: &[u8]) -> Result<Self, DecodeError> {
        let &bytes = stream.first_chunk().ok_or(DecodeError::TooShort(stream.len()))?;
        let bits = Bits(u64::from_le_bytes(bytes));
        let unsupported = |name: String| Err(DecodeError::UnsupportedArchitecture(name));
        // The header that software puts before a gfx9 stream reads as RDNA's, with version 0.
        let architecture = match (bits.small(0, 7), bits.small(7, 6)) {
            (0 | 0x11, 0) if matches!(bits.small(13, 3), 4..=6) => Architecture::Gfx9,
            (0x11, 1 | 2) => return unsupported("gfx10".into()),
            (0x11, 3) => Architecture::Gfx11,
            (0x11, 4) => Architecture::Gfx12,
            (0x11, 5) => return unsupported("gfx12.5".into()),
            (0x11, version) => return unsupported(format!("a GPU with trace format {version}")),
            _ => return Err(DecodeError::NotATrace(bytes)),
        };
        let (array, cu, simd) = match architecture {
            Architecture::Gfx9 => (0, bits.small(20, 5), 0),
            Architecture::Gfx11 => (bits.small(19, 1), bits.small(15, 3), bits.small(13, 2)),
            Architecture::Gfx12 => (bits.small(19, 1), bits.small(15, 4), bits.small(13, 2)),
        };
        Ok(Self {
            architecture,
            traced: WaveSlot { array, cu, simd, slot: 0 },
            omits_barrier_waits: architecture == Architecture::Gfx12 && bits.flag(59),
        })
    }

    pub(super) fn traces(&self, slot: WaveSlot) -> bool {
        (slot.array, slot.cu) == (self.traced.array, self.traced.cu)
            && (self.architecture == Architecture::Gfx9 || slot.simd == self.traced.simd)
    }

    /// A slot of the traced unit. RDNA's instruction tokens name no SIMD.
    pub(super) fn traced_slot(&self, simd: Option<u8>, slot: u8) -> WaveSlot {
        WaveSlot { simd: simd.unwrap_or(self.traced.simd), slot, ..self.traced }
    }
}
