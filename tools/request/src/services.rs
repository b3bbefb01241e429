//! Requests in the services' own terms. The launcher checks with these what the library will build.

use std::ffi::OsStr;

use rocprof_att::collect::Settings;
use rocprof_core::Agent;
use rocprof_counters::{Catalogue, Definition, Error, Gpu};

use crate::{Sampling, ThreadTrace};

/// The counter definitions in use, with those of the file `definitions` on top.
pub fn catalogue(definitions: Option<&OsStr>) -> Result<Catalogue, Error> {
    let mut catalogue = Catalogue::from_environment()?;
    definitions.map(|path| catalogue.add_file(path)).transpose()?;
    Ok(catalogue)
}

impl Sampling {
    /// The same, for `rocprof-pcs`.
    pub fn settings(&self) -> rocprof_pcs::Sampling {
        rocprof_pcs::Sampling::new(self.method, self.unit, self.interval)
    }
}

impl ThreadTrace {
    /// The same, for `rocprof-att`, with counters looked up for `gpu`.
    pub fn settings(&self, gpu: &Agent, definitions: Option<&OsStr>) -> Result<Settings, Error> {
        let mut settings = Settings::new().serialize_all(self.serialize_all);
        settings = self.target_cu.into_iter().fold(settings, Settings::target_cu);
        settings = self.simd_select.into_iter().fold(settings, Settings::simd_select);
        settings = self.buffer_size.into_iter().fold(settings, Settings::buffer_size);
        settings = self.shader_engine_mask.into_iter().fold(settings, Settings::shader_engine_mask);
        let Some(period) = self.counter_period else { return Ok(settings) };

        let counters = catalogue(definitions)?.counters(&Gpu::of(gpu));
        for (name, mask) in &self.counters {
            counters.shape(name)?;
            // What is not an event has no block, which the service refuses by name.
            let (block, event) = match counters.get(name).map(|counter| counter.definition()) {
                Some(Definition::Event { block, number, .. }) => (&**block, *number),
                _ => ("", 0),
            };
            settings = settings.counter(name, block, event, (*mask).into());
        }
        Ok(settings.counter_period(period.into()))
    }
}
