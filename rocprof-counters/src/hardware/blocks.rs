//! The counting blocks of each generation, for when there is no aqlprofile to ask.

use super::Geometry;
use crate::{Dimension, Shape};

/// A kind of hardware unit that counts events.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Block {
    pub(crate) id: u32,
    pub(crate) counters: usize,
    pub(crate) shape: Shape,
}

impl Block {
    /// How many events it can count at once.
    pub fn counters(&self) -> usize {
        self.counters
    }

    /// How many separately programmed copies of it each die has.
    pub fn instances(&self) -> usize {
        self.shape.extent(Dimension::Instance)
    }

    /// The dimensions of each of its events.
    pub fn shape(&self) -> Shape {
        self.shape
    }
}

/// Chips that have the same blocks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Generation {
    Vega,
    Mi100,
    Mi200,
    Mi300,
    Mi350,
    Gfx10,
    Gfx11,
    Gfx12,
    Mi450,
}

impl Generation {
    pub(crate) fn of(architecture: &str) -> Option<Self> {
        Some(match architecture.strip_prefix("gfx")?.as_bytes() {
            b"9" | b"900" | b"902" | b"906" => Self::Vega,
            b"908" => Self::Mi100,
            b"90a" => Self::Mi200,
            [b'9', b'4', _] => Self::Mi300,
            [b'9', b'5', _] => Self::Mi350,
            b"10" | [b'1', b'0', _, _] => Self::Gfx10,
            b"11" | [b'1', b'1', _, _] => Self::Gfx11,
            b"12" | [b'1', b'2', b'0', _] => Self::Gfx12,
            b"1250" => Self::Mi450,
            _ => return None,
        })
    }

    /// The name under which definitions cover all these chips. gfx9 chips and gfx1250 each number their events differently.
    pub(crate) fn family(self) -> Option<&'static str> {
        match self {
            Self::Gfx10 => Some("gfx10"),
            Self::Gfx11 => Some("gfx11"),
            Self::Gfx12 => Some("gfx12"),
            _ => None,
        }
    }

    /// The SQ event that adds up the counter before it on every cycle.
    pub(crate) fn high_resolution_accumulator(self) -> u32 {
        match self {
            Self::Vega | Self::Mi100 => 158,
            Self::Mi200 => 185,
            Self::Mi300 => 184,
            Self::Mi350 => 200,
            Self::Gfx10 | Self::Gfx11 | Self::Gfx12 | Self::Mi450 => LOW_RESOLUTION_ACCUMULATOR,
        }
    }
}

/// The SQ event that adds up the counter before it on every fourth cycle.
pub(crate) const LOW_RESOLUTION_ACCUMULATOR: u32 = 1;

/// Whether aqlprofile reads a block once for the chip, ahead of all others. It reports the values as if
/// it had not, so these blocks must come first, and on a chip of several dies they displace all the rest.
pub(crate) fn is_outside_the_dies(block: &str) -> bool {
    matches!(block, "ATC" | "RPB" | "GC_UTCL2" | "GC_VML2")
}

/// The smallest unit in which a block's instances repeat.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Per {
    Die,
    Engine,
    Array,
    Wgp,
}

pub(super) fn look_up(architecture: &str, geometry: Geometry, name: &str) -> Option<Block> {
    use Generation::*;
    let generation = Generation::of(architecture)?;
    let arrays =
        geometry.engines.checked_mul(geometry.arrays_per_engine).filter(|&arrays| arrays > 0)?;
    let gfx9 = matches!(generation, Vega | Mi100 | Mi200 | Mi300 | Mi350);
    let late_gfx11 = ["gfx115", "gfx117"].iter().any(|stem| architecture.starts_with(stem));
    let chiplets = matches!(generation, Mi300 | Mi350);
    // Harvested chips have uneven arrays, so aqlprofile reads one unit more than the average.
    let per_compute_unit = (geometry.compute_units.div_ceil(arrays) + 1).min(16);
    // A workgroup processor has four SIMDs, which on gfx1250 are one compute unit.
    let wgps = geometry.compute_units / if generation == Mi450 { 1 } else { 2 };

    let (id, counters, instances, per) = match (name, generation) {
        ("CPC", _) => (0, 2, 1, Per::Die),
        ("CPF", _) => (1, 2, 1, Per::Die),
        ("GRBM", _) => (3, 2, 1, Per::Die),
        ("SPI", _) => (5, 6, 1, Per::Engine),
        ("SQ", Gfx11 | Gfx12 | Mi450) => (6, 8, 1, Per::Wgp),
        ("SQ", _) => (6, 8, 1, Per::Engine),

        ("CHA", Gfx12 | Mi450) => (42, 4, 1, Per::Die),
        ("CHC", Gfx12 | Mi450) => (43, 4, 2, Per::Die),
        ("GRBMH", Gfx12 | Mi450) => (52, 2, 1, Per::Engine),
        ("SQG", Gfx12 | Mi450) => (53, 8, 1, Per::Engine),
        ("SQG", Gfx11) if late_gfx11 => (53, 8, 1, Per::Engine),

        ("TCP", Mi450) => (13, 8, 2, Per::Wgp),
        ("GL1A", Mi450) => (26, 4, 1, Per::Engine),
        ("GL1C", Mi450) => (27, 4, 12, Per::Engine),
        // Its L2 cache is outside the compute dies, and has more channels than a dimension holds.
        (_, Mi450) => return None,

        ("TA", Gfx12) => (10, 2, 2, Per::Wgp),
        ("TCP", Gfx12) => (13, 4, 2, Per::Wgp),
        ("TD", Gfx12) => (14, 2, 2, Per::Wgp),
        ("GCEA", Gfx12) => (23, 2, 18, Per::Die),
        ("GL1A", Gfx12) => (26, 4, 1, Per::Array),
        ("GL2A", Gfx12) => (28, 4, 4, Per::Die),
        ("GL2C", Gfx12) => (29, 4, 16, Per::Die),
        ("RPB", Gfx12) => (24, 4, 1, Per::Die),
        ("SDMA", Gfx12) => (25, 2, 2, Per::Die),
        ("CPG", Gfx12) => (40, 2, 1, Per::Die),
        ("RLC", Gfx12) => (41, 2, 1, Per::Die),
        ("GC_UTCL1", Gfx12) => (47, 4, 2, Per::Engine),
        ("GC_UTCL2", Gfx12) => (48, 4, 1, Per::Die),
        ("GC_VML2", Gfx12) => (49, 8, 1, Per::Die),
        ("GC_VML2_SPM", Gfx12) => (50, 2, 1, Per::Die),
        ("GCEA_SE", Gfx12) => (51, 2, 8, Per::Engine),
        ("GL1C", Gfx11 | Gfx12) => (27, 4, 4, Per::Array),
        ("GCR", Gfx10 | Gfx11 | Gfx12) => (30, 2, 1, Per::Die),
        (_, Gfx12) => return None,

        ("GDS", _) => (2, 4, 1, Per::Die),
        ("SX", _) => (9, 4, 1, Per::Engine),
        ("TA", Gfx10 | Gfx11) => (10, 2, 16, Per::Engine),
        ("TCP", Gfx11) => (13, 4, 16, Per::Array),
        ("GCEA", Vega | Gfx10 | Gfx11) => (23, 2, 16, Per::Die),
        ("GL1A", Gfx10) => (26, 4, 8, Per::Array),
        ("GL1A", Gfx11) => (26, 4, 4, Per::Array),
        ("GL1C", Gfx10) => (27, 4, 8, Per::Array),
        ("GL2A", Gfx10 | Gfx11) => (28, 4, 32, Per::Die),
        ("GL2C", Gfx10 | Gfx11) => (29, 4, 32, Per::Die),
        ("GUS", Gfx10 | Gfx11) => (31, 2, 1, Per::Die),
        _ if !gfx9 => return None,

        ("GRBM_SE", _) => (4, 4, 1, Per::Die),
        ("SQ_CS", _) => (7, 8, 1, Per::Engine),
        ("TA", _) => (10, 2, per_compute_unit, Per::Engine),
        ("TCA", _) => (11, 4, if generation == Vega { 2 } else { 32 }, Per::Die),
        ("TCC", _) => (12, 4, if matches!(generation, Mi100 | Mi200) { 32 } else { 16 }, Per::Die),
        ("TCP", _) => (13, 4, per_compute_unit, Per::Engine),
        ("TD", _) => (14, 2, per_compute_unit, Per::Engine),
        ("MCVML2", _) => (19, 8, 1, Per::Die),
        ("ATC", _) => (21, 4, if chiplets { 4 } else { 1 }, Per::Die),
        ("ATCL2", _) => (22, 2, 1, Per::Die),
        ("GCEA", _) => (23, 2, 32, Per::Die),
        ("RPB", _) => (24, 4, if chiplets { 4 } else { 1 }, Per::Die),
        _ => return None,
    };
    let dimensions = [
        (geometry.dies > 1).then_some((Dimension::Xcc, geometry.dies)),
        (per < Per::Wgp || instances > 1).then_some((Dimension::Instance, instances)),
        (per >= Per::Engine).then_some((Dimension::ShaderEngine, geometry.engines / geometry.dies)),
        (per >= Per::Array).then_some((Dimension::ShaderArray, geometry.arrays_per_engine)),
        (per >= Per::Wgp).then_some((Dimension::Wgp, wgps.div_ceil(arrays))),
    ];
    Some(Block { id, counters, shape: Shape::new(dimensions.into_iter().flatten())? })
}
