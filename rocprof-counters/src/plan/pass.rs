//! What counters need of the hardware, and how full a pass is.

use std::collections::HashMap;

use crate::Accumulation;
use crate::expression::program::{Output, Program};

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

pub(super) struct Resources {
    /// Each block's name, and how many counters it has.
    pub(super) blocks: Vec<(String, usize)>,
    /// For each event, an index into `blocks`.
    pub(super) block_of: Vec<usize>,
    /// The event behind each of the program's inputs.
    of_inputs: Vec<(usize, Uses)>,
    /// For each output that accumulates the counter named before it, the event that stands for its name.
    of_names: Vec<Option<usize>>,
}

impl Resources {
    /// The blocks and events of `program`.
    pub(super) fn of(program: &Program) -> Self {
        let (mut blocks, mut block_of) = (Vec::<(String, usize)>::new(), Vec::new());
        let mut events = HashMap::new();
        let mut event = |name: &str, counters: usize, number: u32| {
            let block = blocks.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
                blocks.push((name.into(), counters));
                blocks.len() - 1
            });
            *events.entry((block, number)).or_insert_with(|| {
                block_of.push(block);
                block_of.len() - 1
            })
        };
        let of_inputs = program.inputs.iter().map(|input| {
            let uses = match input.accumulation {
                None => PLAIN,
                Some(Accumulation::LowResolution) => LOW_RESOLUTION,
                Some(Accumulation::HighResolution) => HIGH_RESOLUTION,
            };
            (event(&input.block_name, input.block.counters, input.number), uses)
        });
        let of_inputs = of_inputs.collect();
        // Two values under one name could not be told apart, so the name is a block of one counter.
        let of_names = program.outputs.iter().map(|output| {
            let level = output.follows.as_ref().and(output.inputs.iter().next())?;
            Some(event(&output.name, 1, program.inputs[level].number))
        });
        let of_names = of_names.collect();
        Self { blocks, block_of, of_inputs, of_names }
    }

    /// Each output of the same program, with its need.
    pub(super) fn needs<'a>(
        &'a self,
        program: &'a Program,
    ) -> impl Iterator<Item = (&'a Output, Need)> + Clone {
        program.outputs.iter().zip(&self.of_names).map(|(output, name)| {
            let events = output.inputs.iter().map(|input| self.of_inputs[input]);
            let mut need: Need = events.chain(name.map(|event| (event, PLAIN))).collect();
            need.sort_unstable();
            let events = need.chunk_by(|a, b| a.0 == b.0);
            let joined = |same: &[(usize, Uses)]| same.iter().fold(0, |all, (_, uses)| all | uses);
            (output, events.map(|same| (same[0].0, joined(same))).collect())
        })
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
