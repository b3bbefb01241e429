//! What a kind of GPU can do at best.

use rocprof_formats::internal::gpu_model;

use crate::names::cut;
use crate::results::{Occupancy, Roofline};

/// Numbers that the input does not give are 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Chip {
    pub(crate) model: String,
    /// Such as `gfx942`.
    pub(crate) architecture: String,
    pub(crate) compute_units: u32,
    pub(crate) dies: u32,
    pub(crate) clock_mhz: u32,
    pub(crate) memory_bus_bits: u32,
    pub(crate) memory_clock_mhz: u32,
    pub(crate) l2_channels: u32,
    pub(crate) measured: Option<Ceilings>,
}

/// What a benchmark reached, in millions a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ceilings {
    pub(crate) hbm_bytes: u64,
    pub(crate) vector_flops: u64,
    pub(crate) matrix_flops: u64,
}

/// What each launch of a kernel takes of a compute unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Footprint {
    pub(crate) workgroup_size: u32,
    pub(crate) vgprs: u32,
    pub(crate) accum_vgprs: u32,
    pub(crate) sgprs: u32,
    pub(crate) lds_bytes: u32,
    pub(crate) scratch_bytes: u32,
}

fn known(value: f64) -> Option<f64> {
    (value > 0.0).then_some(value)
}

impl Chip {
    /// The names that the C interface has for what [`Self::of_agent`] takes.
    pub(crate) const PROPERTIES: [&str; 5] =
        ["cu_count", "num_xcc", "max_engine_clk_fcompute", "width", "mem_clk_max"];

    pub(crate) fn of_agent(architecture: &str, product: &str, properties: [u64; 5]) -> Self {
        let [compute_units, dies, clock_mhz, memory_bus_bits, memory_clock_mhz] =
            properties.map(|it| it as u32);
        let (architecture, product) = (cut(architecture), cut(product));
        let mut chip = Self {
            model: gpu_model(product, architecture),
            architecture: architecture.into(),
            compute_units,
            dies,
            clock_mhz,
            memory_bus_bits,
            memory_clock_mhz,
            ..Self::default()
        };
        chip.l2_channels = if chip.is_cdna_3() { chip.dies.saturating_mul(16) } else { 32 };
        chip
    }

    pub(crate) fn is_virtual(&self) -> bool {
        self.model.starts_with("Virtual GPU")
    }

    /// Or its successor.
    pub(crate) fn is_cdna_3(&self) -> bool {
        self.architecture.starts_with("gfx94") || self.architecture.starts_with("gfx95")
    }

    fn is_rdna(&self) -> bool {
        ["gfx10", "gfx11", "gfx120"].iter().any(|family| self.architecture.starts_with(family))
    }

    /// Billions a second, of something of which each compute unit does so many in a cycle.
    pub(crate) fn peak(&self, each_cycle: f64) -> Option<f64> {
        known(each_cycle * f64::from(self.compute_units) * f64::from(self.clock_mhz) / 1e3)
    }

    pub(crate) fn vector_peak(&self) -> Option<f64> {
        self.peak(128.0)
    }

    /// `numbers` is the end of the counter's name, such as `BF16`.
    pub(crate) fn matrix_peak(&self, numbers: &str) -> Option<f64> {
        let half = match &*self.architecture {
            "gfx908" | "gfx90a" => 1024.0,
            "gfx950" => 4096.0,
            _ if self.is_cdna_3() => 2048.0,
            _ => return None,
        };
        self.peak(match (numbers, &*self.architecture) {
            ("F64", "gfx950") => 128.0,
            ("F32" | "F64", _) => 256.0,
            ("BF16", "gfx908") => half / 2.0,
            ("F8" | "I8", _) if self.is_cdna_3() => half * 2.0,
            ("F6F4", _) => half * 4.0,
            _ => half,
        })
    }

    /// The bytes of an access to the first cache, and of a request to the second.
    pub(crate) fn line_bytes(&self) -> [f64; 2] {
        match &*self.architecture {
            "gfx908" => [64.0, 64.0],
            "gfx90a" => [64.0, 128.0],
            _ => [128.0, 128.0],
        }
    }

    pub(crate) fn l2_peak(&self) -> Option<f64> {
        known(self.line_bytes()[0] * f64::from(self.l2_channels) * f64::from(self.clock_mhz) / 1e3)
    }

    pub(crate) fn hbm_peak(&self) -> Option<f64> {
        // Transfers in a cycle of the clock that the driver reports: HBM2, HBM3 and GDDR6.
        let transfers = match &*self.architecture {
            "gfx906" | "gfx908" | "gfx90a" => 2.0,
            _ if self.is_cdna_3() => 4.0,
            "gfx1030" | "gfx1100" | "gfx1101" | "gfx1102" | "gfx1200" | "gfx1201" => 16.0,
            _ => return None,
        };
        known(
            transfers * f64::from(self.memory_bus_bits / 8) * f64::from(self.memory_clock_mhz)
                / 1e3,
        )
    }

    pub(crate) fn roofline(&self, given: Option<Ceilings>) -> Option<Roofline> {
        let (model, billions) = (self.model.clone(), |millions: u64| millions as f64 / 1e3);
        Some(match given.or(self.measured) {
            Some(it) => Roofline {
                model,
                is_measured: true,
                hbm_gb_per_s: billions(it.hbm_bytes),
                vector_gflops: billions(it.vector_flops),
                matrix_gflops: known(billions(it.matrix_flops)),
            },
            None => Roofline {
                model,
                is_measured: false,
                hbm_gb_per_s: self.hbm_peak()?,
                vector_gflops: self.vector_peak()?,
                matrix_gflops: self.matrix_peak("F16"),
            },
        })
    }

    /// `None` if the kernel's registers or the architecture are not known. RDNA is taken to run waves of 32.
    pub(crate) fn occupancy(&self, kernel: &Footprint) -> Option<Occupancy> {
        let [size, vgprs, accum, lds] =
            [kernel.workgroup_size, kernel.vgprs, kernel.accum_vgprs, kernel.lds_bytes]
                .map(u64::from);
        // The waves of a SIMD, a lane's registers there, the unit in which they are given out, and those wanted.
        let (most, registers, granule, wanted) = match &*self.architecture {
            _ if size == 0 || vgprs + accum == 0 => return None,
            "gfx900" | "gfx906" | "gfx908" => (10, 256, 4, vgprs.max(accum)),
            name if name == "gfx90a" || self.is_cdna_3() => {
                (8, 512, 8, vgprs.next_multiple_of(4) + accum)
            }
            "gfx1100" | "gfx1101" | "gfx1151" | "gfx1200" | "gfx1201" => (16, 1536, 24, vgprs),
            _ if self.is_rdna() => (16, 1024, 16, vgprs),
            _ => return None,
        };
        // On RDNA, those of a workgroup processor.
        let (lanes, lds_kib, barriers) = match &*self.architecture {
            _ if self.is_rdna() => (32, 128, 32),
            "gfx950" => (64, 160, 16),
            _ => (64, 64, 16),
        };
        const SIMDS: u64 = 4;
        let waves = size.div_ceil(lanes);
        let groups_within = |each_simd: u64| each_simd * SIMDS / waves;
        let by_sgprs =
            if self.is_rdna() { most } else { (800 / u64::from(kernel.sgprs).max(1)).max(7) };
        let (groups, limit) = [
            (
                groups_within(most).min(if waves > 1 { barriers } else { u64::MAX }),
                "workgroup size",
            ),
            (groups_within(registers / wanted.max(1).next_multiple_of(granule)), "VGPRs"),
            ((lds_kib << 10) / lds.max(1).next_multiple_of(512), "LDS"),
            (groups_within(by_sgprs), "SGPRs"),
        ]
        .into_iter()
        .min_by_key(|(groups, _)| *groups)?;
        // It has run, so one workgroup fits.
        let waves_per_simd = ((groups.max(1) * waves) as f64 / SIMDS as f64).min(most as f64);
        let percent = 100.0 * waves_per_simd / most as f64;
        Some(Occupancy { percent, waves_per_simd, limit: (percent < 100.0).then_some(limit) })
    }
}
