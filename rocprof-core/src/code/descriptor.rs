//! The 64-byte kernel descriptor, as LLVM's AMDGPU back end documents it.

pub(crate) struct Descriptor(pub(crate) [u8; 64]);

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Registers {
    pub(crate) sgprs: u32,
    pub(crate) arch_vgprs: u32,
    pub(crate) accum_vgprs: u32,
}

impl Descriptor {
    fn word(&self, offset: usize) -> u32 {
        u32::from_le_bytes([0, 1, 2, 3].map(|byte| self.0[offset + byte]))
    }

    /// From the descriptor to the first instruction.
    pub(crate) fn entry_offset(&self) -> i64 {
        (u64::from(self.word(20)) << 32 | u64::from(self.word(16))) as i64
    }

    /// What the hardware allocates, on a GPU of that KFD target version.
    pub(crate) fn registers(&self, target_version: u32) -> Registers {
        let (resources_3, resources_1, properties) = (self.word(44), self.word(48), self.word(56));
        let vgpr_blocks = (resources_1 & 0x3f) + 1;
        let wave_32 = properties & 1 << 10 != 0;
        let (arch_vgprs, accum_vgprs) = match target_version {
            90008 => (vgpr_blocks * 4, vgpr_blocks * 4),
            // One file holds both kinds, and an offset divides it.
            90010 | 90400..100000 => {
                let arch = ((resources_3 & 0x3f) + 1) * 4;
                (arch, (vgpr_blocks * 8).saturating_sub(arch))
            }
            120500..130000 => (vgpr_blocks * 16, 0),
            _ => (vgpr_blocks * if wave_32 { 8 } else { 4 }, 0),
        };
        let sgprs =
            if target_version >= 100000 { 128 } else { ((resources_1 >> 6 & 0xf) / 2 + 1) * 16 };
        Registers { sgprs, arch_vgprs, accum_vgprs }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn registers_follow_the_architecture() {
        let mut bytes = [0; 64];
        bytes[44] = 9;
        bytes[48..50].copy_from_slice(&(7u16 | 4 << 6).to_le_bytes());
        bytes[57] = 4;
        let count = |version| {
            let Registers { sgprs, arch_vgprs, accum_vgprs } = Descriptor(bytes).registers(version);
            [sgprs, arch_vgprs, accum_vgprs]
        };
        assert_eq!([90010, 90402, 90500].map(count), [[48, 40, 24]; 3]);
        assert_eq!(count(90008), [48, 32, 32]);
        assert_eq!(count(110000), [128, 64, 0]);
        assert_eq!(count(120500), [128, 128, 0]);
    }

    #[test]
    fn the_entry_may_precede_the_descriptor() {
        let mut bytes = [0; 64];
        bytes[16..24].copy_from_slice(&(-4096i64).to_le_bytes());
        assert_eq!(Descriptor(bytes).entry_offset(), -4096);
    }
}
