//! Routes a GPU's register accesses to the dies and shader engines that are selected.

use rocprof_sim_model::Chip;
use rocprof_sim_model::counters::share;
use rocprof_sim_model::pm4::{self, Selection};

use super::counters::Counters;
use super::kernels::Code;
use super::trace::Tracer;
use crate::memory::{Access, Space};

pub(super) struct Registers {
    chip: &'static Chip,
    /// One for each die.
    selections: Vec<Selection>,
    pub(super) counters: Counters,
    /// One for each shader engine, die by die.
    tracers: Vec<Tracer>,
}

impl Registers {
    pub(super) fn new(chip: &'static Chip, position: usize, is_silent: bool) -> Self {
        Self {
            chip,
            selections: vec![Selection::default(); chip.xccs as usize],
            counters: Counters::new(chip, position),
            tracers: (0..chip.engines()).map(|_| Tracer::new(chip.generation, is_silent)).collect(),
        }
    }

    /// Writes in each die that has a bit in `dies`.
    pub(super) fn write(
        &mut self,
        register: u32,
        value: u32,
        dies: u32,
        space: Space<'_>,
    ) -> Access<()> {
        let tracers = self.tracers.chunks_mut(self.chip.engines_per_xcc as usize);
        for (_, (selection, tracers)) in self
            .selections
            .iter_mut()
            .zip(tracers)
            .enumerate()
            .filter(|(xcc, _)| dies >> xcc & 1 != 0)
        {
            if register == pm4::GRBM_GFX_INDEX {
                *selection = Selection::decode(value);
                continue;
            }
            self.counters.write(register, value, *selection);
            for (engine, tracer) in (0..).zip(tracers) {
                if selection.engine.is_none_or(|selected| selected == engine) {
                    tracer.write(register, value, space)?;
                }
            }
        }
        Ok(())
    }

    /// Reads in the first of `dies`. Registers that are not modelled read 0.
    pub(super) fn read(&self, register: u32, dies: u32) -> u32 {
        let xcc = dies.trailing_zeros();
        let Some(&selection) = self.selections.get(xcc as usize) else { return 0 };
        self.counters.read(register, xcc, selection).unwrap_or_else(|| {
            let engine = xcc * self.chip.engines_per_xcc + selection.engine.unwrap_or(0);
            self.tracers.get(engine as usize).map_or(0, |tracer| tracer.read(register))
        })
    }

    /// Deals a kernel's waves out to the shader engines; gives the number that reached a trace.
    pub(super) fn trace(&mut self, code: &Code, waves: u64, counts: bool, space: Space<'_>) -> u64 {
        let engines = self.tracers.len() as u64;
        (0..)
            .zip(&mut self.tracers)
            .map(|(engine, tracer)| {
                tracer.kernel(code, share(waves, engine, engines), counts, space)
            })
            .sum()
    }
}
