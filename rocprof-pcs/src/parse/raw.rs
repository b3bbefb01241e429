//! A sample as the trap handler lays it out.

use super::SAMPLE_SIZE;
use super::registers::Generation;
use crate::record::SampleRecord;
use crate::{DispatchIds, Pc, Sample};

/// Each field is read where it is used, and no wider than needed: that spares registers and shifts.
#[derive(Clone, Copy)]
pub(super) struct Raw<'a>(pub(super) &'a [u8; SAMPLE_SIZE]);

impl<'a> Raw<'a> {
    #[inline(always)]
    fn word(self, offset: usize) -> &'a [u8; 4] {
        &self.0.as_chunks().0[offset / 4]
    }

    #[inline(always)]
    fn u32(self, offset: usize) -> u32 {
        u32::from_le_bytes(*self.word(offset))
    }

    #[inline(always)]
    fn u64(self, offset: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[offset / 8])
    }

    /// The address of the instruction that was sampled.
    #[inline(always)]
    pub(super) fn address<G: Generation, R: SampleRecord>(self) -> u64 {
        self.u64(0).wrapping_sub(if R::IS_STOCHASTIC { G::overshoot(self) } else { 0 })
    }

    #[inline(always)]
    pub(super) fn die(self) -> u8 {
        self.0[29]
    }

    #[inline(always)]
    pub(super) fn hardware_id(self) -> &'a [u8; 4] {
        self.word(32)
    }

    /// The first, second or third snapshot register.
    #[inline(always)]
    pub(super) fn snapshot(self, index: usize) -> &'a [u8; 4] {
        self.word(36 + 4 * index)
    }

    /// The low half of the first snapshot register.
    #[inline(always)]
    pub(super) fn verdict(self) -> u16 {
        u16::from_le_bytes(self.0.as_chunks().0[36 / 2])
    }

    #[inline(always)]
    pub(super) fn timestamp(self) -> u64 {
        self.u64(48)
    }

    /// The packet's index in the low half, and the doorbell in the high.
    #[inline(always)]
    pub(super) fn slot(self) -> u64 {
        self.u64(56)
    }

    /// The low bits of the queue's doorbell.
    #[inline(always)]
    pub(super) fn doorbell(self) -> u8 {
        self.0[60]
    }

    /// `None` if the hardware marked the sample as unusable.
    #[inline(always)]
    pub(super) fn sample<G: Generation, R: SampleRecord>(
        self,
        pc: Pc,
        dispatch: DispatchIds,
    ) -> Option<Sample> {
        // Read as one, the first two are copied with the mask before them.
        let xy = self.u64(16);
        Some(Sample {
            issue: if R::IS_STOCHASTIC { Some(G::issue(self)?) } else { None },
            pc,
            timestamp: self.timestamp(),
            exec_mask: self.u64(8),
            dispatch,
            hardware_id: G::hardware_id(self),
            workgroup: [xy as u32, (xy >> 32) as u32, self.u32(24)],
            wave_in_group: self.0[28] & 0x3f,
        })
    }
}
