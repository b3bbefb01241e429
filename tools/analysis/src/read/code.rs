//! A recording's PC samples and thread traces, with the code that explains them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path};

use anyhow::{Result, ensure};
use rocprof_att::{CodeObject, CodeObjects, Event, decode};
use rocprof_recording::Record;
use rocprof_symbols::Symbols;

use crate::hotspots::{Hits, UNKNOWN, Weight, kind_of_sample, kind_of_traced};
use crate::tally::Tally;

#[derive(Default)]
pub(super) struct Code {
    samples: Hits,
    images: BTreeMap<u64, Vec<u8>>,
    files: BTreeMap<u64, String>,
    traces: BTreeSet<String>,
}

/// A recording cannot have us read files anywhere else.
fn read_beside(recording: &Path, name: &str) -> Result<Vec<u8>> {
    let is_below = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    ensure!(is_below, "it is not beside the recording");
    let path = recording.with_file_name(name);
    ensure!(path.metadata()?.is_file(), "it is not a file");
    Ok(fs::read(path)?)
}

impl Code {
    pub(super) fn note(&mut self, record: Record) {
        match record {
            Record::PcSample(it) => {
                let (offset, kind) = (
                    if it.code_object == 0 { 0 } else { it.offset },
                    it.stochastic.as_ref().map_or(UNKNOWN, kind_of_sample),
                );
                let stalled = it.stochastic.map(|wave| u64::from(!wave.issued));
                *self.samples.entry((it.code_object, offset, kind)).or_default() +=
                    Weight { all: 1, stalled };
            }
            Record::CodeBytes(it) => {
                self.images.entry(it.code_object).or_default().extend_from_slice(it.bytes)
            }
            Record::CodeFile(it) => _ = self.files.insert(it.code_object, it.path),
            Record::ThreadTrace(it) => _ = self.traces.insert(it.path),
            _ => {}
        }
    }

    pub(super) fn weigh(mut self, recording: &Path, tally: &mut Tally) {
        let (mut objects, mut cycles) = (CodeObjects::new(), Hits::new());
        for (id, file) in self.files.iter().filter(|_| !self.traces.is_empty()) {
            let Ok(image) = read_beside(recording, file) else { continue };
            CodeObject::parse(image.clone())
                .into_iter()
                .for_each(|object| objects.insert(*id, object));
            self.images.insert(*id, image);
        }
        for trace in &self.traces {
            let add = |event| {
                let Event::Wave(wave) = event else { return };
                for it in wave.instructions {
                    let pc = it.pc.filter(|pc| pc.code_object != 0).unwrap_or_default();
                    let weight = Weight { all: it.duration.into(), stalled: Some(it.stall.into()) };
                    *cycles
                        .entry((pc.code_object, pc.address, kind_of_traced(it.category)))
                        .or_default() += weight;
                }
            };
            let outcome = read_beside(recording, trace)
                .and_then(|stream| Ok(decode(&stream, &objects, add)?));
            tally
                .warnings
                .extend(outcome.err().map(|error| format!("{trace} is left out: {error}.")));
        }
        let symbols = self
            .images
            .into_iter()
            .filter_map(|(id, image)| Some((id, Symbols::parse(image).ok()?)))
            .collect();
        tally.samples.add(self.samples, &symbols);
        tally.cycles.add(cycles, &symbols);
    }
}
