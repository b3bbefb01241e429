//! Fits counters to every GPU of a machine at once.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;

use anyhow::ensure;
use rocprof_analysis::Preset;
use rocprof_counters::{Counters, Error};
use rocprof_request::{Counter, catalogue};

use super::values::MOST_COUNTERS;
use crate::counters::spelling;
use crate::survey::Survey;

pub(super) struct Planner {
    /// The counters of each GPU, with its index.
    gpus: Vec<(u32, Counters)>,
}

/// Names as the catalogue spells them, in the user's order, and where each is wanted.
#[derive(Default)]
struct Resolved {
    names: Vec<String>,
    gpus_of: HashMap<String, HashSet<u32>>,
}

impl Resolved {
    fn is_for(&self, name: &str, gpu: u32) -> bool {
        self.gpus_of.get(name).is_some_and(|gpus| gpus.contains(&gpu))
    }
}

impl Planner {
    pub(super) fn new(survey: &Survey, definitions: Option<&OsStr>) -> anyhow::Result<Self> {
        let catalogue = catalogue(definitions)?;
        let gpus = survey.visible().map(|gpu| (gpu.index, catalogue.counters(&gpu.for_counters())));
        Ok(Self { gpus: gpus.collect() })
    }

    /// The counters that `presets` choose, each for the GPUs that have it.
    pub(super) fn of_presets(&self, presets: &[Preset]) -> anyhow::Result<Option<Vec<Counter>>> {
        let mut all = Vec::new();
        for (gpu, counters) in &self.gpus {
            let names = presets
                .iter()
                .flat_map(|preset| preset.counters(|name| counters.get(name).is_some()));
            for counter in names.map(|name| Counter { name, device: Some(*gpu) }) {
                (!all.contains(&counter)).then(|| all.push(counter));
            }
        }
        ensure!(
            presets.is_empty() || !all.is_empty(),
            "no GPU here has the counters of that --preset; `rocprof-rs -L` lists theirs"
        );
        // The planner takes a name that comes twice in a row for one.
        all.sort_by(|a, b| a.name.cmp(&b.name));
        Ok((!all.is_empty()).then_some(all))
    }

    /// Splits `wanted` into passes that each fit every GPU.
    pub(super) fn split(
        &self,
        wanted: &[Counter],
        warnings: &mut Vec<String>,
    ) -> anyhow::Result<Vec<Vec<Counter>>> {
        let resolved = self.resolve(wanted, warnings)?;
        let mut passes = vec![resolved.names.clone()];
        for (gpu, counters) in &self.gpus {
            for pass in std::mem::take(&mut passes) {
                let (here, elsewhere): (Vec<_>, _) =
                    pass.iter().cloned().partition(|name| resolved.is_for(name, *gpu));
                if counters.check(&here).is_ok() {
                    passes.push(pass);
                    continue;
                }
                let mut parts = counters.plan(here)?.into_iter();
                passes.push(parts.next().into_iter().chain([elsewhere]).flatten().collect());
                passes.extend(parts);
            }
        }
        Ok(passes.iter().map(|names| self.requests(names, &resolved)).collect())
    }

    /// Checks that `wanted` fits every GPU as it is.
    pub(super) fn together(
        &self,
        wanted: &[Counter],
        warnings: &mut Vec<String>,
    ) -> anyhow::Result<Vec<Counter>> {
        let resolved = self.resolve(wanted, warnings)?;
        for (gpu, counters) in &self.gpus {
            counters.check(resolved.names.iter().filter(|name| resolved.is_for(name, *gpu)))?;
        }
        Ok(self.requests(&resolved.names, &resolved))
    }

    fn resolve(&self, wanted: &[Counter], warnings: &mut Vec<String>) -> anyhow::Result<Resolved> {
        ensure!(
            wanted.len() <= MOST_COUNTERS,
            "more than {MOST_COUNTERS} counters are named, which is the limit"
        );
        let mut resolved = Resolved::default();
        for counter in wanted {
            let chosen = self
                .gpus
                .iter()
                .filter(|(gpu, _)| counter.device.is_none_or(|device| device == *gpu));
            let mut found = None;
            let mut lacking = Vec::new();
            for (gpu, counters) in chosen {
                let name = spelling(counters, &counter.name)?;
                match counters.shape(&name) {
                    Ok(_) => {
                        resolved.gpus_of.entry(name.clone()).or_default().insert(*gpu);
                        found = Some(name);
                    }
                    Err(error @ (Error::UnknownCounter { .. } | Error::OutOfRange { .. })) => {
                        lacking.push((gpu, error))
                    }
                    Err(error) => return Err(error.into()),
                }
            }
            match (found, counter.device) {
                (Some(name), _) => {
                    if resolved.names.last() != Some(&name) {
                        resolved.names.push(name);
                    }
                    warnings.extend(lacking.iter().map(|(gpu, error)| {
                        format!("{counter} is not collected on GPU {gpu}: {error}")
                    }));
                }
                (None, Some(device)) if lacking.is_empty() => {
                    warnings.push(format!("{counter} is not collected: there is no GPU {device}"))
                }
                (None, _) => {
                    return Err(
                        anyhow::Error::new(lacking.swap_remove(0).1).context(counter.to_string())
                    );
                }
            }
        }
        ensure!(
            !resolved.names.is_empty(),
            "none of the counters is for a GPU that this machine has"
        );
        Ok(resolved)
    }

    /// One request for a name that every GPU reads, or else one for each GPU that does.
    fn requests(&self, names: &[String], resolved: &Resolved) -> Vec<Counter> {
        let mut requests = Vec::new();
        for name in names {
            let gpus: Vec<_> = self
                .gpus
                .iter()
                .map(|(gpu, _)| *gpu)
                .filter(|&gpu| resolved.is_for(name, gpu))
                .map(Some)
                .collect();
            let devices = if gpus.len() == self.gpus.len() { vec![None] } else { gpus };
            requests
                .extend(devices.into_iter().map(|device| Counter { name: name.clone(), device }));
        }
        requests
    }
}
