//! What the tests on the virtual GPU share.

use std::sync::{Arc, Mutex};

use rocprof_core::{Agent, AgentKind, Context, DispatchRecord, Profiler, agents};
use rocprof_counters::{Catalogue, Count, CounterSet, Gpu, Value};
use rocprof_testkit::hsa::{Kernel, Packet};
use rocprof_testkit::sim::{self, Machine};

pub(crate) fn machine(gpus: &[sim::Gpu]) -> Machine {
    Machine::new().gpus(gpus.iter().copied())
}

pub(crate) fn gpus() -> Vec<&'static Agent> {
    agents().iter().filter(|agent| agent.kind() == AgentKind::Gpu).collect()
}

pub(crate) fn set(gpu: usize, names: &[&str]) -> CounterSet {
    let agent = gpus()[gpu];
    CounterSet::new(agent, &Catalogue::builtin().counters(&Gpu::of(agent)), names).unwrap()
}

/// Attaches, and makes a context that counts `names` for each kernel of the first GPU.
pub(crate) fn counting(names: &[&str]) -> (Context, Log) {
    let (builder, log) = (Profiler::attach().unwrap().context(), Log::default());
    (builder.count_dispatches_with(&set(0, names), log.writer()).build().unwrap(), log)
}

/// A launch of exactly `count` waves, whatever their size: each workgroup is one.
pub(crate) fn waves(kernel: &Kernel, count: u32) -> Packet {
    kernel.packet().workgroup([32, 1, 1]).grid([32 * count, 1, 1])
}

pub(crate) fn waves_of(dispatch: &DispatchRecord) -> f64 {
    f64::from(dispatch.info().grid()[0] / 32)
}

/// The values of one counter, in order.
pub(crate) fn values_of(values: &[Value], name: &str) -> Vec<Option<f64>> {
    values.iter().filter(|value| value.counter().name() == name).map(Value::value).collect()
}

pub(crate) fn total(values: &[Value], name: &str) -> Option<f64> {
    let values = values_of(values, name);
    assert!(!values.is_empty(), "no {name}");
    values.into_iter().sum()
}

pub(crate) type Counted = (DispatchRecord, Vec<Value>);

/// What dispatch counting has delivered.
#[derive(Clone, Default)]
pub(crate) struct Log(Arc<Mutex<Vec<Counted>>>);

impl Log {
    pub(crate) fn writer(&self) -> impl Fn(&DispatchRecord, &[Value]) + Send + Sync + use<> {
        let log = self.clone();
        move |dispatch, values| log.0.lock().unwrap().push((*dispatch, values.to_vec()))
    }

    pub(crate) fn take(&self) -> Vec<Counted> {
        std::mem::take(&mut self.0.lock().unwrap())
    }

    /// Checks that each dispatch has its own waves, and says how many dispatches there were.
    pub(crate) fn take_exact(&self) -> usize {
        let taken = self.take();
        for (dispatch, values) in &taken {
            assert_eq!(total(values, "SQ_WAVES"), Some(waves_of(dispatch)));
            assert!(0 < dispatch.start() && dispatch.start() < dispatch.end());
            let owner = (dispatch.info().dispatch_id(), dispatch.agent().id());
            assert!(values.iter().all(|value| (value.dispatch_id(), value.agent_id()) == owner));
        }
        taken.len()
    }
}
