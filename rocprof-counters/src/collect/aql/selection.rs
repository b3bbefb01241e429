//! The order in which events are programmed, and where each of their samples belongs.
#![forbid(unsafe_code)]

use std::collections::HashMap;

use aqlprofile_sys::aqlprofile_pmc_event_t;

use super::event;
use crate::expression::program::Operand;
use crate::hardware::{LOW_RESOLUTION_ACCUMULATOR, is_outside_the_dies};
use crate::{Accumulation, Block, Dimension, Error, Gpu, Input, Result};

/// The events to program, in order, and where their values go.
#[derive(Default)]
pub(crate) struct Selection {
    events: Vec<aqlprofile_pmc_event_t>,
    /// For each event, its block, and its input's values unless it only feeds an accumulator.
    targets: Vec<(Block, Option<Operand>)>,
}

/// One value that the library reports.
pub(super) struct Sample {
    pub(super) event: aqlprofile_pmc_event_t,
    /// The word of the results that holds it.
    pub(super) slot: u64,
}

/// A slot of the results, and the place in the program's array that it goes to.
pub(super) struct Route {
    pub(super) slot: u32,
    pub(super) place: u32,
}

impl Selection {
    pub(crate) fn new(gpu: &Gpu, inputs: &[Input]) -> Result<Self> {
        let mut selection = Self::default();
        let same_event = |a: &Input, b: &Input| (a.block.id, a.number) == (b.block.id, b.number);
        let (first, mut plain): (Vec<_>, Vec<_>) = inputs
            .iter()
            .filter(|input| input.accumulation.is_none())
            .partition(|input| is_outside_the_dies(&input.block_name));
        first.into_iter().for_each(|input| selection.add(input.block, input.number, Some(input)));
        // An accumulator adds up the counter before it. The library's own flag would misplace it when
        // one event is accumulated both ways.
        for input in inputs {
            let accumulator = match (input.accumulation, gpu.generation()) {
                (None, _) => continue,
                (Some(_), None) => {
                    let architecture = gpu.architecture().into();
                    return Err(Error::UnknownArchitecture { architecture });
                }
                (Some(Accumulation::LowResolution), _) => LOW_RESOLUTION_ACCUMULATOR,
                (Some(Accumulation::HighResolution), Some(generation)) => {
                    generation.high_resolution_accumulator()
                }
            };
            let level = plain.iter().position(|level| same_event(level, input));
            selection.add(input.block, input.number, level.map(|index| plain.remove(index)));
            selection.add(input.block, accumulator, Some(input));
        }
        plain.into_iter().for_each(|input| selection.add(input.block, input.number, Some(input)));
        Ok(selection)
    }

    fn add(&mut self, block: Block, number: u32, input: Option<&Input>) {
        for instance in 0..block.instances() {
            self.events.push(event(block.id, instance, number));
            self.targets.push((block, input.map(|input| input.values)));
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    pub(super) fn events(&self) -> &[aqlprofile_pmc_event_t] {
        &self.events
    }

    /// `None` unless each event has just the samples of its shape.
    ///
    /// Only the order of the samples is trusted: die by die, event by event, unit by unit. Before ROCm 7
    /// their ids depend on the other events, and their coordinates are not always those that were read.
    pub(super) fn routes(&self, samples: &[Sample]) -> Option<Vec<Route>> {
        let mut reported: HashMap<_, Vec<_>> = HashMap::new();
        // Reversed, so that each is taken from the end.
        for Sample { event, slot } in samples.iter().rev() {
            reported.entry(event).or_default().push(*slot as u32);
        }
        let dies = |block: &Block| block.shape.extent(Dimension::Xcc);
        let mut routes = Vec::new();
        for die in 0..self.targets.iter().map(|(block, _)| dies(block)).max()? {
            let targets = self.events.iter().zip(&self.targets);
            for (event, (block, values)) in targets.filter(|(_, (block, _))| die < dies(block)) {
                let units = block.shape.count() / dies(block) / block.instances();
                let first = (die * block.instances() + event.block_index as usize) * units;
                let slots = reported.get_mut(event)?;
                for index in first..first + units {
                    let slot = slots.pop()?;
                    let place = values.map(|values| (values.range().start + index) as u32);
                    routes.extend(place.map(|place| Route { slot, place }));
                }
            }
        }
        reported.values().all(Vec::is_empty).then_some(routes)
    }
}
