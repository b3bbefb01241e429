//! Hardware counters: where they are, and the synthetic values that they read.

mod blocks;

use crate::{Chip, Generation, Gpu};

/// What each instance of a block belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// An XCC.
    Die,
    /// A shader engine.
    Engine,
    /// A shader array.
    Array,
    /// A workgroup processor.
    Wgp,
}

/// A kind of unit that has counters.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// Its value in aqlprofile's enumeration.
    pub id: u32,
    /// Its name in counter definitions.
    pub name: &'static str,
    /// Events that one instance counts at once.
    pub counters: u32,
    /// Instances that can be addressed in each scope.
    pub instances: u32,
    /// What there is a set of instances for.
    pub scope: Scope,
    registers: blocks::Registers,
}

/// The registers of one counter.
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    /// Takes the event's number.
    pub select: u32,
    /// Has the count's low half.
    pub low: u32,
    /// Has its high half, unless the counter has only 32 bits.
    pub high: Option<u32>,
}

/// One of a block's units. Coordinates that do not apply to the block are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Unit {
    /// The compute die.
    pub xcc: u32,
    /// The block's instance.
    pub instance: u32,
    /// The shader engine, within the die.
    pub engine: u32,
    /// The shader array, within the engine.
    pub array: u32,
    /// The workgroup processor, within the array.
    pub wgp: u32,
}

impl Block {
    /// The registers of an instance's counter.
    pub fn counter(&self, index: u32) -> Counter {
        let register = |(first, steps): (u16, &[u16])| u32::from(first + steps[index as usize]);
        let low = register(self.registers.result);
        let high = match (self.name, self.scope) {
            ("SQ", Scope::Wgp) => None,
            ("SPI", _) => Some(low - 1),
            _ => Some(low + 1),
        };
        Counter { select: register(self.registers.select), low, high }
    }

    /// The instances that aqlprofile reports, which for gfx9's per-CU blocks are fewer than it accepts.
    pub fn reported_instances(&self, chip: &Chip) -> u32 {
        match (chip.generation, self.name) {
            (Generation::Gfx9, "TA" | "TCP" | "TD") => {
                self.instances.min(chip.cus.div_ceil(chip.arrays()) + 1)
            }
            _ => self.instances,
        }
    }

    /// The engines, arrays and workgroup processors of a die that have this block.
    pub fn extents(&self, chip: &Chip) -> [u32; 3] {
        [
            (Scope::Engine, chip.engines_per_xcc),
            (Scope::Array, chip.arrays_per_engine),
            (Scope::Wgp, chip.wgps_per_array()),
        ]
        .map(|(scope, extent)| if self.scope >= scope { extent } else { 1 })
    }

    /// The units of one instance in one die, in the order in which they are read.
    pub fn units(
        &self,
        chip: &Chip,
        xcc: u32,
        instance: u32,
    ) -> impl Iterator<Item = Unit> + use<> {
        let [engines, arrays, wgps] = self.extents(chip);
        (0..engines * arrays * wgps).map(move |n| Unit {
            xcc,
            instance,
            engine: n / wgps / arrays,
            array: n / wgps % arrays,
            wgp: n % wgps,
        })
    }

    /// aqlprofile's sample id for a unit.
    pub fn sample_id(&self, chip: &Chip, unit: Unit) -> u64 {
        let [engines, arrays, wgps] = self.extents(chip);
        let instance = unit.xcc * self.reported_instances(chip) + unit.instance;
        u64::from(((instance * engines + unit.engine) * arrays + unit.array) * wgps + unit.wgp)
    }

    /// What a unit of the GPU at `position` reads for `event` after so many waves.
    pub fn value(&self, chip: &Chip, position: usize, event: u32, unit: Unit, waves: u64) -> u64 {
        const SQ_WAVES: u32 = 4;
        // SQ_CS is another name for the SQ's registers.
        let id = if self.name == "SQ_CS" { self.id - 1 } else { self.id };
        let sample = self.sample_id(chip, unit);
        let value = if matches!(self.name, "SQ" | "SQ_CS") && event == SQ_WAVES {
            share(waves, sample, u64::from(chip.xccs * self.extents(chip).iter().product::<u32>()))
        } else {
            // The modulus is a prime above every coordinate, so changing any one of them changes the value.
            let mixed =
                101 * u64::from(event) + 1009 * u64::from(id) + 7 * sample + 5003 * position as u64;
            waves.wrapping_mul(1 + mixed % 9973)
        };
        if self.counter(0).high.is_some() { value } else { value & 0xFFFF_FFFF }
    }
}

/// How many of `total` things dealt out in turn to `among` takers go to the one at `index`.
pub fn share(total: u64, index: u64, among: u64) -> u64 {
    total / among + u64::from(index < total % among)
}

impl Gpu {
    /// What each unit of a block reads for an event once `waves` waves have run, in the order of
    /// aqlprofile's sample ids. `position` is the GPU's in its machine. `None` if there is no such block.
    ///
    /// `SQ_WAVES` (block `SQ`, event 4) deals the waves out to the units in turn. Any other event reads
    /// `waves * (1 + (101 * event + 1009 * block id + 7 * sample id + 5003 * position) % 9973)`.
    pub fn counter_values(
        self,
        position: usize,
        block: &str,
        event: u32,
        waves: u64,
    ) -> Option<Vec<(Unit, u64)>> {
        let chip = self.chip();
        let block = chip.blocks().iter().find(|candidate| candidate.name == block)?;
        let instances = (0..chip.xccs).flat_map(|xcc| {
            (0..block.reported_instances(chip)).map(move |instance| (xcc, instance))
        });
        let units = instances.flat_map(|(xcc, instance)| block.units(chip, xcc, instance));
        Some(units.map(|unit| (unit, block.value(chip, position, event, unit, waves))).collect())
    }
}
