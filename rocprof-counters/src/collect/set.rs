//! Counters that fit the hardware together, ready to be collected on one GPU.

use std::sync::{Arc, Mutex};

use rocprof_core::Agent;
use rocprof_core::internal::service::{GpuMemory, Placement, Runtime};
use rocprof_os::lock;

use crate::catalogue::Compiler;
use crate::collect::aql::{self, Packets, Selection};
use crate::collect::problems;
use crate::collect::record::InstanceId;
use crate::expression::program::Program;
use crate::{CounterId, Counters, Error, Gpu, Result, Shape, Value, plan};

/// Counters to collect together on one GPU. Clones are cheap, and share their packets.
#[derive(Clone)]
pub struct CounterSet(Arc<Inner>);

struct Inner {
    agent: &'static Agent,
    gpu: Gpu,
    program: Program,
    selection: Selection,
    /// The id of each value of each output.
    ids: Vec<InstanceId>,
    /// The power level makes events read zero.
    clock_gated: bool,
    /// Dispatches take turns and are read before the next begins, so they all share one set of packets.
    shared_packets: Mutex<Option<(&'static Runtime, Arc<GpuPackets>)>>,
    spare_workspaces: Mutex<Vec<Workspace>>,
}

pub(crate) type GpuPackets = Packets<GpuMemory>;

struct Workspace {
    array: Vec<f64>,
    values: Vec<Value>,
}

/// What the GPU has left for a set.
#[derive(Clone, Copy)]
pub(crate) enum Reading<'a> {
    Good(&'a GpuPackets),
    /// An event that is zero everywhere may just not have been counted.
    Partial(&'a GpuPackets),
    /// A copy that [`CounterSet::save`] has made.
    Saved(&'a [f64]),
    Nothing,
}

impl CounterSet {
    /// Compiles `names` from the `counters` of [`Gpu::of`] this agent. The runtime need not be up.
    ///
    /// What cannot be collected in one pass is refused here; [`Counters::plan`] splits it.
    pub fn new(
        agent: &'static Agent,
        counters: &Counters,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self> {
        let gpu = Gpu::of(agent);
        if !(counters.gpu().ask.is_some() && counters.gpu().is_like(&gpu)) {
            return Err(Error::WrongGpu { agent: agent.to_string() });
        }
        let program = Compiler::program(counters, names)?;
        plan::check(&program)?;
        let selection = Selection::new(&gpu, &program.inputs)?;
        if !selection.is_empty() {
            aql::with(&gpu, |_| Ok(()))?;
            problems::old_firmware(agent).inspect(problems::report);
        }
        if program.inputs.iter().any(|input| input.block_name == "GL2C") {
            problems::missing_channels(agent).inspect(problems::report);
        }
        let mut ids = Vec::new();
        for output in &program.outputs {
            let counter = CounterId::of(&gpu, &output.name)?;
            ids.extend(
                output
                    .values
                    .shape()
                    .positions()
                    .map(|position| InstanceId::new(counter, position)),
            );
        }
        let clock_gated = !selection.is_empty()
            && problems::power_level(agent).inspect(problems::report).is_some();
        let (shared_packets, spare_workspaces) = Default::default();
        Ok(Self(Arc::new(Inner {
            agent,
            gpu,
            program,
            selection,
            ids,
            clock_gated,
            shared_packets,
            spare_workspaces,
        })))
    }

    /// The GPU that it is for.
    pub fn agent(&self) -> &'static Agent {
        self.0.agent
    }

    /// Each counter's name and dimensions, in the order in which values come.
    pub fn counters(&self) -> impl ExactSizeIterator<Item = (&str, Shape)> {
        self.0.program.outputs.iter().map(|output| (output.name.as_str(), output.values.shape()))
    }

    /// How many values a dispatch or a sample gives.
    pub fn value_count(&self) -> usize {
        self.0.ids.len()
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// New packets; `None` for a set of nothing but constants.
    pub(crate) fn build_packets(&self, runtime: &'static Runtime) -> Result<Option<GpuPackets>> {
        if self.0.selection.is_empty() {
            return Ok(None);
        }
        let allocate = |bytes| Ok(runtime.allocate(self.0.agent, Placement::Host, bytes)?);
        aql::with(&self.0.gpu, |aql| aql.packets(&self.0.selection, allocate)).map(Some)
    }

    /// The packets for serialized dispatches.
    pub(crate) fn shared_packets(
        &self,
        runtime: &'static Runtime,
    ) -> Result<Option<Arc<GpuPackets>>> {
        let mut shared = lock(&self.0.shared_packets);
        if shared.as_ref().is_none_or(|(owner, _)| !std::ptr::eq(*owner, runtime)) {
            *shared = self.build_packets(runtime)?.map(|packets| (runtime, Arc::new(packets)));
        }
        Ok(shared.as_ref().map(|(_, packets)| packets.clone()))
    }

    pub(crate) fn save(&self, packets: &GpuPackets) -> Vec<f64> {
        let mut array = self.0.program.array();
        packets.read(&mut array);
        array
    }

    /// Computes every value, and lends them to `deliver`. With `earlier`, they are for what was counted
    /// since those counts, which are replaced.
    pub(crate) fn evaluate(
        &self,
        reading: Reading,
        earlier: Option<&mut Vec<f64>>,
        dispatch_id: u64,
        tag: u64,
        deliver: impl FnOnce(&mut [Value]),
    ) {
        let Inner { agent, program, ids, clock_gated, spare_workspaces, .. } = &*self.0;
        let spare = lock(spare_workspaces).pop();
        let Workspace { mut array, mut values } = spare.unwrap_or_else(|| Workspace {
            array: program.array(),
            values: Vec::with_capacity(ids.len()),
        });

        match reading {
            Reading::Good(source) | Reading::Partial(source) => source.read(&mut array),
            Reading::Saved(saved) => array.copy_from_slice(saved),
            Reading::Nothing => {}
        }
        if *clock_gated || matches!(reading, Reading::Partial(_) | Reading::Nothing) {
            for input in &program.inputs {
                let counts = &mut array[input.values.range()];
                if matches!(reading, Reading::Nothing) || counts.iter().all(|&count| count == 0.0) {
                    counts.fill(f64::NAN);
                }
            }
        }
        if let Some(earlier) = earlier {
            earlier.resize(array.len(), 0.0);
            for place in program.inputs.iter().flat_map(|input| input.values.range()) {
                let (total, before) = (array[place], earlier[place]);
                // A counter that has wrapped around cannot say how far it went.
                array[place] = if total >= before { total - before } else { f64::NAN };
                earlier[place] = total.max(0.0);
            }
        }
        program.run(&mut array);

        values.clear();
        for output in &program.outputs {
            let results = array[output.values.range()].iter().zip(&ids[values.len()..]);
            values.extend(results.map(|(&value, &id)| Value {
                id,
                value,
                dispatch_id,
                tag,
                agent_id: agent.id(),
            }));
        }
        deliver(&mut values);
        lock(spare_workspaces).push(Workspace { array, values });
    }
}

impl std::fmt::Debug for CounterSet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{:?} on {}",
            self.counters().map(|(name, _)| name).collect::<Vec<_>>(),
            self.0.agent
        )
    }
}
