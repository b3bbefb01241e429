//! What a GPU can count with: its blocks, their limits and their dimensions.

mod blocks;

use std::collections::BTreeMap;

pub use blocks::Block;
#[cfg(feature = "collect")]
pub(crate) use blocks::LOW_RESOLUTION_ACCUMULATOR;
pub(crate) use blocks::{Generation, is_outside_the_dies};

use crate::chips::TYPICAL;
use crate::{Error, Result};

/// The driver's properties that formulas may name, and what each is.
pub(crate) const CONSTANTS: [(&str, &str); 30] = [
    ("array_count", "Shader arrays in the GPU."),
    ("caches_count", "Caches that the driver lists for the GPU."),
    ("cpu_core_id_base", "Id of the node's first CPU core."),
    ("cpu_cores_count", "CPU cores in the GPU's node."),
    ("cu_per_simd_array", "Compute units in a full shader array."),
    ("device_id", "PCI device id."),
    ("domain", "PCI domain."),
    ("drm_render_minor", "Minor number of the GPU's render node."),
    ("gds_size_in_kb", "Size of GDS, in KiB."),
    ("gfx_target_version", "The architecture as a number."),
    ("hive_id", "Id of the group of GPUs that share a fabric."),
    ("io_links_count", "Links to other nodes."),
    ("lds_size_in_kb", "LDS available to a workgroup, in KiB."),
    ("location_id", "PCI bus, device and function."),
    ("max_engine_clk_ccompute", "Highest CPU clock of the node, in MHz."),
    ("max_slots_scratch_cu", "Waves in a compute unit that can use scratch memory."),
    ("max_waves_per_simd", "Waves that a SIMD can hold."),
    ("mem_banks_count", "Banks of memory that the driver lists for the GPU."),
    ("num_cp_queues", "Hardware compute queues."),
    ("num_gws", "Barriers for synchronising all waves."),
    ("num_sdma_engines", "Copy engines for PCIe."),
    ("num_sdma_queues_per_engine", "Queues in each copy engine."),
    ("num_sdma_xgmi_engines", "Copy engines for the fabric."),
    ("num_xcc", "Compute dies in the GPU."),
    ("simd_arrays_per_engine", "Shader arrays in a shader engine."),
    ("simd_count", "SIMDs in the GPU."),
    ("simd_id_base", "Id of the GPU's first SIMD."),
    ("simd_per_cu", "SIMDs in a compute unit."),
    ("vendor_id", "PCI vendor id."),
    ("wave_front_size", "Lanes in a wave."),
];

/// How a level, such as the number of resident waves, is added up over time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Accumulation {
    /// On every fourth cycle: `LOW_RES`.
    LowResolution,
    /// On every cycle: `HIGH_RES`.
    HighResolution,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Geometry {
    pub(crate) dies: usize,
    pub(crate) engines: usize,
    pub(crate) arrays_per_engine: usize,
    pub(crate) compute_units: usize,
}

/// A GPU, as far as counters depend on it: its architecture and its driver properties.
#[derive(Debug, Clone)]
pub struct Gpu {
    architecture: String,
    properties: BTreeMap<&'static str, u64>,
    geometry: Geometry,
    /// For one of this machine: asks aqlprofile for a block, and fails if that cannot be had.
    pub(crate) ask: Option<Ask>,
}

type Ask = fn(&Gpu, &str) -> Result<Option<Block>>;

impl Gpu {
    /// Describes a GPU by the properties that its driver reports.
    ///
    /// Dimensions need `simd_count`, `simd_per_cu`, `array_count`, `simd_arrays_per_engine` and, on a
    /// chip of several dies, `num_xcc`.
    pub fn new(architecture: &str, property: impl Fn(&str) -> Option<u64>) -> Self {
        let properties =
            CONSTANTS.iter().filter_map(|&(name, _)| Some((name, property(name)?))).collect();
        let get = |name| property(name).map_or(0, |value| value as u32 as usize);
        let arrays_per_engine = get("simd_arrays_per_engine").max(1);
        let geometry = Geometry {
            dies: get("num_xcc").max(1),
            engines: get("array_count") / arrays_per_engine,
            arrays_per_engine,
            compute_units: get("simd_count") / get("simd_per_cu").max(1),
        };
        Self { architecture: plain_architecture(architecture), properties, geometry, ask: None }
    }

    /// A full-size GPU of `architecture`, such as `gfx942`, for planning on a machine without one.
    ///
    /// Passes are the same on every GPU of an architecture; extents and constants are not.
    pub fn typical(architecture: &str) -> Result<Self> {
        let architecture = plain_architecture(architecture);
        let generation = Generation::of(&architecture);
        let same_chip = TYPICAL.iter().find(|chip| chip.0 == architecture);
        let relative = || TYPICAL.iter().find(|chip| Generation::of(chip.0) == generation);
        let Some(&(_, dies, engines, compute_units)) = same_chip.or_else(relative) else {
            return Err(Error::UnknownArchitecture { architecture });
        };
        let (arrays_per_engine, simds, lanes) = match generation {
            Some(Generation::Gfx10 | Generation::Gfx11 | Generation::Gfx12) => (2, 2, 32),
            Some(Generation::Mi450) => (2, 4, 32),
            _ => (1, 4, 64),
        };
        Ok(Self::new(&architecture, |name| match name {
            "num_xcc" => Some(dies),
            "array_count" => Some(engines * arrays_per_engine),
            "simd_arrays_per_engine" => Some(arrays_per_engine),
            "cu_per_simd_array" => Some(compute_units.div_ceil(engines * arrays_per_engine)),
            "simd_count" => Some(compute_units * simds),
            "simd_per_cu" => Some(simds),
            "wave_front_size" => Some(lanes),
            "max_waves_per_simd" => Some(match generation? {
                Generation::Vega | Generation::Mi100 => 10,
                Generation::Mi200 | Generation::Mi300 | Generation::Mi350 => 8,
                _ if architecture.starts_with("gfx101") => 20,
                _ => 16,
            }),
            _ => None,
        }))
    }

    /// The architectures that have built-in counters.
    pub fn architectures() -> impl Iterator<Item = &'static str> {
        TYPICAL.iter().map(|chip| chip.0)
    }

    /// The architecture, such as `gfx942`.
    pub fn architecture(&self) -> &str {
        &self.architecture
    }

    /// The block of this name, such as `SQ` or `TCC`.
    pub fn block(&self, name: &str) -> Result<Block> {
        let unknown =
            || Error::UnknownBlock { block: name.into(), architecture: self.architecture.clone() };
        if is_outside_the_dies(name) && self.geometry.dies > 1 {
            return Err(unknown());
        }
        let asked = self.ask.and_then(|ask| ask(self, name).ok());
        let tabled = || blocks::look_up(&self.architecture, self.geometry, name);
        asked.unwrap_or_else(tabled).ok_or_else(unknown)
    }

    /// Whether every counter has the same meaning and dimensions on both.
    pub fn is_like(&self, other: &Self) -> bool {
        self.architecture == other.architecture && self.geometry == other.geometry
    }

    pub(crate) fn generation(&self) -> Option<Generation> {
        Generation::of(&self.architecture)
    }

    pub(crate) fn property(&self, name: &str) -> Option<u64> {
        self.properties.get(name).copied()
    }

    pub(crate) fn geometry(&self) -> Geometry {
        self.geometry
    }
}

/// Drops target features, as in `gfx90a:xnack-`, and letter case.
pub(crate) fn plain_architecture(name: &str) -> String {
    name.split(':').next().unwrap_or(name).trim().to_ascii_lowercase()
}
