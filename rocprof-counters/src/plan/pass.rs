//! What counters need of the hardware, and how full a pass is.

use std::collections::HashMap;

use crate::Accumulation;
use crate::expression::Program;

/// The ways in which an event is wanted, as bits.
pub(super) type Uses = u8;
const PLAIN: Uses = 1;
const LOW_RESOLUTION: Uses = 2;
const HIGH_RESOLUTION: Uses = 4;

/// The events of one counter, each once, and how it uses them.
pub(super) type Need = Vec<(usize, Uses)>;

/// An accumulator is a counter that must follow one of its own with the event, whose value is then free.
fn counters_for(uses: Uses) -> usize {
    let accumulators = (uses & !PLAIN).count_ones() as usize;
    usize::from(uses != 0).max(2 * accumulators)
}

#[derive(Default)]
pub(super) struct Resources {
    /// Each block's name, and how many counters it has.
    pub(super) blocks: Vec<(String, usize)>,
    /// For each event, an index into `blocks`.
    pub(super) block_of: Vec<usize>,
}

impl Resources {
    /// The blocks and events of `program`, and the need of each of its outputs.
    pub(super) fn of(program: &Program) -> (Self, Vec<Need>) {
        let mut resources = Self::default();
        let mut events = HashMap::new();
        let mut event = |block: &str, counters: usize, number: u32| {
            let known = resources.blocks.iter().position(|(name, _)| name == block);
            let block = known.unwrap_or_else(|| {
                resources.blocks.push((block.into(), counters));
                resources.blocks.len() - 1
            });
            *events.entry((block, number)).or_insert_with(|| {
                resources.block_of.push(block);
                resources.block_of.len() - 1
            })
        };
        let needs = program.outputs.iter().map(|output| {
            let mut need = Need::new();
            for input in output.inputs.iter().map(|&index| &program.inputs[index]) {
                let index = event(&input.block_name, input.block.counters, input.number);
                let uses = match input.accumulation {
                    None => PLAIN,
                    Some(Accumulation::LowResolution) => LOW_RESOLUTION,
                    Some(Accumulation::HighResolution) => HIGH_RESOLUTION,
                };
                match need.iter_mut().find(|(known, _)| *known == index) {
                    Some((_, known_uses)) => *known_uses |= uses,
                    None => need.push((index, uses)),
                }
                // Two values under one name could not be told apart, so the name is a block of one counter.
                if output.follows.is_some() {
                    need.push((event(&output.name, 1, input.number), PLAIN));
                }
            }
            need.sort_unstable();
            need
        });
        let needs = needs.collect();
        (resources, needs)
    }
}

#[derive(Clone)]
pub(super) struct Pass {
    uses: Vec<Uses>,
    used: Vec<usize>,
}

impl Pass {
    pub(super) fn new(resources: &Resources) -> Self {
        Self { uses: vec![0; resources.block_of.len()], used: vec![0; resources.blocks.len()] }
    }

    /// How many counters of `block` are taken.
    pub(super) fn used(&self, block: usize) -> usize {
        self.used[block]
    }

    pub(super) fn covers(&self, need: &Need) -> bool {
        need.iter().all(|&(event, uses)| self.extra(event, uses) == 0)
    }

    fn extra(&self, event: usize, uses: Uses) -> usize {
        counters_for(self.uses[event] | uses) - counters_for(self.uses[event])
    }

    /// How many more counters `need` would take, if it fits.
    pub(super) fn cost(&self, resources: &Resources, need: &Need) -> Option<usize> {
        let extras =
            need.iter().map(|&(event, uses)| (resources.block_of[event], self.extra(event, uses)));
        let fits = |block: usize| {
            let extra: usize =
                extras.clone().filter(|&(other, _)| other == block).map(|(_, extra)| extra).sum();
            self.used[block] + extra <= resources.blocks[block].1
        };
        extras.clone().try_fold(0, |cost, (block, extra)| fits(block).then_some(cost + extra))
    }

    pub(super) fn add(&mut self, resources: &Resources, need: &Need) {
        for &(event, uses) in need {
            self.used[resources.block_of[event]] += self.extra(event, uses);
            self.uses[event] |= uses;
        }
    }

    pub(super) fn overfull_block(&self, resources: &Resources) -> Option<usize> {
        self.used.iter().zip(&resources.blocks).position(|(used, (_, counters))| used > counters)
    }
}
