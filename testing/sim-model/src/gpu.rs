//! The chips that can be simulated.

use crate::syntax::named;

named! {
    /// The architecture of a virtual GPU.
    Gpu, "a known GPU" {
        /// CDNA 2, shaped like an MI210.
        Gfx90a = "gfx90a",
        /// CDNA 3, shaped like an MI300X.
        Gfx942 = "gfx942",
        /// CDNA 4, shaped like an MI350X. ROCr 6.3 does not know it.
        Gfx950 = "gfx950",
        /// RDNA 3, shaped like a Radeon RX 7900 XTX.
        Gfx1100 = "gfx1100",
        /// RDNA 4, shaped like a Radeon RX 9070 XT.
        Gfx1201 = "gfx1201",
    }
}

/// A family of chips that share registers and packet formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// CDNA.
    Gfx9,
    /// RDNA 3.
    Gfx11,
    /// RDNA 4.
    Gfx12,
}

/// The figures that the driver reports for a chip.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Chip {
    /// The family.
    pub generation: Generation,
    /// The architecture as a number, such as 90402.
    pub target_version: u32,
    /// The PCI device id.
    pub device_id: u32,
    /// Compute dies.
    pub xccs: u32,
    /// Shader engines in each die.
    pub engines_per_xcc: u32,
    /// Shader arrays in each engine.
    pub arrays_per_engine: u32,
    /// Compute units in each array, disabled ones included.
    pub cus_per_array: u32,
    /// Working compute units in the whole chip.
    pub cus: u32,
    /// SIMDs in each compute unit.
    pub simds_per_cu: u32,
    /// Wave slots in each SIMD.
    pub waves_per_simd: u32,
    /// Lanes in a wave, unless a kernel asks otherwise.
    pub wave_size: u32,
    /// Local data share of a compute unit, in KiB.
    pub lds_kib: u32,
    /// Device memory, in GiB.
    pub memory_gib: u32,
    /// The shader clock, in MHz.
    pub clock_mhz: u32,
    /// The version of the command processor's firmware.
    #[doc(hidden)]
    pub firmware: u32,
    /// The version of the copy engines' firmware.
    #[doc(hidden)]
    pub sdma_firmware: u32,
    /// The driver's properties `capability`, `capability2` and `debug_prop`.
    #[doc(hidden)]
    pub capabilities: [u32; 3],
}

const MI300X: Chip = Chip {
    generation: Generation::Gfx9,
    target_version: 90402,
    device_id: 29857,
    xccs: 8,
    engines_per_xcc: 4,
    arrays_per_engine: 1,
    cus_per_array: 10,
    cus: 304,
    simds_per_cu: 4,
    waves_per_simd: 8,
    wave_size: 64,
    lds_kib: 64,
    memory_gib: 192,
    clock_mhz: 2100,
    firmware: 192,
    sdma_firmware: 25,
    capabilities: [0xAC77_A280, 1, 1511],
};
const MI210: Chip = Chip {
    target_version: 90010,
    device_id: 29711,
    xccs: 1,
    engines_per_xcc: 8,
    cus_per_array: 14,
    cus: 104,
    memory_gib: 64,
    clock_mhz: 1700,
    firmware: 92,
    sdma_firmware: 9,
    capabilities: [0x2C77_A280, 0, 470],
    ..MI300X
};
const MI350X: Chip = Chip {
    target_version: 90500,
    device_id: 30112,
    cus_per_array: 9,
    cus: 256,
    lds_kib: 160,
    memory_gib: 288,
    clock_mhz: 2200,
    firmware: 36,
    sdma_firmware: 12,
    capabilities: [0xAC37_A280, 1, 1494],
    ..MI300X
};
const NAVI31: Chip = Chip {
    generation: Generation::Gfx11,
    target_version: 110000,
    device_id: 29772,
    xccs: 1,
    engines_per_xcc: 6,
    arrays_per_engine: 2,
    cus_per_array: 8,
    cus: 96,
    simds_per_cu: 2,
    waves_per_simd: 16,
    wave_size: 32,
    lds_kib: 64,
    memory_gib: 24,
    clock_mhz: 2300,
    firmware: 2590,
    sdma_firmware: 21,
    capabilities: [0x2803_A280, 0, 1495],
};
const NAVI48: Chip = Chip {
    generation: Generation::Gfx12,
    target_version: 120001,
    device_id: 30032,
    engines_per_xcc: 4,
    cus: 64,
    memory_gib: 16,
    clock_mhz: 2400,
    firmware: 3250,
    sdma_firmware: 36502,
    capabilities: [0x6803_A280, 0, 1495],
    ..NAVI31
};

impl Gpu {
    /// The chip's shape, for the parts of `rocprof-sim`.
    #[doc(hidden)]
    pub const fn chip(self) -> &'static Chip {
        match self {
            Self::Gfx90a => &MI210,
            Self::Gfx942 => &MI300X,
            Self::Gfx950 => &MI350X,
            Self::Gfx1100 => &NAVI31,
            Self::Gfx1201 => &NAVI48,
        }
    }
}

impl Chip {
    /// Shader engines in the whole chip.
    pub const fn engines(&self) -> u32 {
        self.xccs * self.engines_per_xcc
    }

    /// Shader arrays in the whole chip.
    pub const fn arrays(&self) -> u32 {
        self.engines() * self.arrays_per_engine
    }

    /// Workgroup processors, which are pairs of compute units, in each array.
    pub const fn wgps_per_array(&self) -> u32 {
        (self.cus / 2).div_ceil(self.arrays())
    }
}
