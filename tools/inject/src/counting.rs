//! `--pmc`: chooses each dispatch's counters, and records their values.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_core::{Agent, AgentId, DispatchRecord};
use rocprof_counters::{
    Catalogue, Count, CounterId, CounterSet, Counters, Definition, Dimension, Gpu, Shape, Value,
};
use rocprof_recording::{CounterValue, DispatchCounters};
use rocprof_request::{Collection, catalogue};

use crate::recorder::Recorder;
use crate::recording::Recording;
use crate::regions::{Purpose, Regions};
use crate::selection::Selection;
use crate::{Builder, Result, agents, events};

struct Chooser {
    request: &'static rocprof_request::Counters,
    recorder: &'static Recorder,
    catalogue: Catalogue,
    selection: &'static Selection,
    gpus: HashMap<AgentId, Multiplexer>,
}

#[derive(Default)]
struct Multiplexer {
    /// Made at the GPU's first kernel. A group may have nothing for this GPU.
    groups: OnceLock<Vec<Option<CounterSet>>>,
    dispatches: AtomicU64,
}

pub(crate) fn add(
    builder: Builder,
    collection: &'static Collection,
    recorder: &'static Recorder,
    selections: &mut Vec<&'static Selection>,
) -> Result<Builder> {
    let Some(request) = &collection.counters else { return Ok(builder) };
    let chooser = Chooser {
        request,
        recorder,
        catalogue: catalogue(collection.definitions.as_deref())?,
        selection: selections.push_mut(Selection::new("counted", &collection.kernels, None)?),
        gpus: agents::gpus().map(|gpu| (gpu.id(), Multiplexer::default())).collect(),
    };
    let (regions, selection) = (Regions::of(recorder), chooser.selection);
    Ok(builder.count_dispatches(
        move |dispatch| {
            chooser.choose(dispatch).inspect(|_| {
                selection.expect_result();
                regions.note_launch(Purpose::Counting, dispatch);
            })
        },
        move |dispatch, values| {
            let region = regions.take(Purpose::Counting, dispatch);
            recorder.append(|recording| record(recording, dispatch, region.as_deref(), values));
            selection.note_result();
        },
    ))
}

impl Chooser {
    fn choose(&self, dispatch: &DispatchRecord) -> Option<CounterSet> {
        let gpu = dispatch.agent();
        let multiplexer =
            self.gpus.get(&gpu.id()).filter(|_| self.selection.admits(&dispatch.kernel()))?;
        let groups = multiplexer.groups.get_or_init(|| {
            let counters = self.catalogue.counters(&Gpu::of(gpu));
            let report = |error| {
                self.recorder.notice(format!("Counters were not collected on {gpu}: {error}."))
            };
            let prepare =
                |group: &Vec<_>| self.prepare(gpu, &counters, group).map_err(report).ok().flatten();
            self.request.groups.iter().map(prepare).collect()
        });
        let slice =
            multiplexer.dispatches.fetch_add(1, Relaxed).checked_div(self.request.interval)?;
        groups[(slice as usize).checked_rem(groups.len())?].clone()
    }

    fn prepare(
        &self,
        gpu: &'static Agent,
        counters: &Counters,
        group: &[rocprof_request::Counter],
    ) -> Result<Option<CounterSet>> {
        let wanted =
            group.iter().filter(|counter| counter.device.is_none_or(|index| index == gpu.index()));
        let names: Vec<_> = wanted.map(|counter| &counter.name).collect();
        if names.is_empty() {
            return Ok(None);
        }
        let set = CounterSet::new(gpu, counters, names)?;
        for (name, shape) in set.counters() {
            let described = describe(gpu, counters, name, shape)?;
            self.recorder.append(|recording| recording.writer.push(&described));
        }
        Ok(Some(set))
    }
}

fn describe(
    gpu: &Agent,
    counters: &Counters,
    name: &str,
    shape: Shape,
) -> Result<rocprof_recording::Counter> {
    let mut described = rocprof_recording::Counter {
        id: CounterId::of(counters.gpu(), name)?.get().into(),
        agent: gpu.id().get(),
        name: name.into(),
        dimensions: shape.dimensions().map(dimension).collect(),
        ..Default::default()
    };
    if let Some(counter) = name.split('[').next().and_then(|whole| counters.get(whole)) {
        described.description = counter.description().into();
        match counter.definition() {
            Definition::Event { block, .. } => described.block = block.to_string(),
            Definition::Formula(formula) => described.expression = formula.to_string(),
            _ => described.is_constant = true,
        }
    }
    Ok(described)
}

fn dimension((dimension, extent): (Dimension, usize)) -> rocprof_recording::Dimension {
    rocprof_recording::Dimension {
        id: dimension.id() as u32,
        name: dimension.name().into(),
        size: extent as u32,
    }
}

fn record(
    recording: &mut Recording,
    dispatch: &DispatchRecord,
    region: Option<&[u8]>,
    all: &[Value],
) {
    let mut values = Vec::with_capacity(all.len());
    for instances in all.chunk_by(|a, b| a.counter() == b.counter()) {
        let measured = (0..).zip(instances).map(|(instance, value)| {
            Some(CounterValue {
                counter: value.counter().get().into(),
                instance,
                value: value.value()?,
            })
        });
        // A sum that lacked some instances would pass for a measurement.
        match measured.collect::<Option<Vec<_>>>() {
            Some(measured) => values.extend(measured),
            None => {
                let what = format!("readings of {}", instances[0].counter().name());
                recording.lose(
                    1,
                    &what,
                    "the GPU could not measure them; `rocprof-rs doctor` says why",
                );
            }
        }
    }
    recording
        .writer
        .push(&DispatchCounters { dispatch: events::dispatch(dispatch, region), values });
}
