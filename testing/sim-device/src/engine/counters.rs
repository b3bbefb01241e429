//! A GPU's performance counters, as registers.

use std::collections::HashMap;

use rocprof_sim_model::Chip;
use rocprof_sim_model::counters::{Block, Counter, Scope, Unit};
use rocprof_sim_model::pm4::{self, Selection};

/// What a select register holds.
#[derive(Default)]
struct Select {
    everywhere: u32,
    by_instance: HashMap<u32, u32>,
}

pub(super) struct Counters {
    chip: &'static Chip,
    position: usize,
    selects: HashMap<u32, Select>,
    /// The counter that each result register belongs to.
    results: HashMap<u32, (&'static Block, Counter)>,
    counting: bool,
    /// Waves of the kernels that have ended while counting. Every value follows from this.
    waves: u64,
}

impl Counters {
    pub(super) fn new(chip: &'static Chip, position: usize) -> Self {
        let (mut selects, mut results) = (HashMap::new(), HashMap::new());
        for block in chip.blocks() {
            for counter in (0..block.counters).map(|index| block.counter(index)) {
                selects.insert(counter.select, Select::default());
                results.extend(
                    [counter.low]
                        .into_iter()
                        .chain(counter.high)
                        .map(|register| (register, (block, counter))),
                );
            }
        }
        Self { chip, position, selects, results, counting: false, waves: 0 }
    }

    pub(super) fn add(&mut self, waves: u64) {
        if self.counting {
            self.waves = self.waves.wrapping_add(waves);
        }
    }

    pub(super) fn write(&mut self, register: u32, value: u32, selection: Selection) {
        if register == pm4::CP_PERFMON_CNTL {
            self.counting = value & 0xF == pm4::PERFMON_START;
            if value & 0xF == pm4::PERFMON_RESET {
                self.waves = 0;
            }
        } else if let Some(select) = self.selects.get_mut(&register) {
            let event = value & 0x3FF;
            match selection.instance {
                Some(instance) => select.by_instance.extend([(instance, event)]),
                None => *select = Select { everywhere: event, ..Select::default() },
            }
        }
    }

    /// `None` if the register is no counter's.
    pub(super) fn read(&self, register: u32, xcc: u32, selection: Selection) -> Option<u32> {
        let (block, counter) = self.results.get(&register)?;
        let index = selection.instance.unwrap_or(0);
        let (instance, wgp) =
            if block.scope == Scope::Wgp { (index & 3, index >> 2) } else { (index, 0) };
        let [engines, arrays, _] = block.extents(self.chip);
        let (engine, array) =
            (selection.engine.unwrap_or(0) % engines, selection.array.unwrap_or(0) % arrays);
        let select = self.selects.get(&counter.select)?;
        let event = *select.by_instance.get(&instance).unwrap_or(&select.everywhere);
        let value = block.value(
            self.chip,
            self.position,
            event,
            Unit { xcc, instance, engine, array, wgp },
            self.waves,
        );
        Some(if register == counter.low { value } else { value >> 32 } as u32)
    }
}
