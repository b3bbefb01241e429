//! Counting each kernel by itself.

use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rocprof_core::internal::service::{
    BufferHandle, Claim, ContextSpec, Launch, Service, tool_callback,
};
use rocprof_core::{Agent, AgentId, DispatchRecord};

use crate::problems::report;
use crate::set::Reading;
use crate::{CountedDispatch, CounterSet, Value};

type Choose = Box<dyn Fn(&DispatchRecord) -> Option<(CounterSet, u64)> + Send + Sync>;
type Deliver = Box<dyn Fn(&DispatchRecord, u64, &mut [Value]) + Send + Sync>;

enum Sink {
    Callback(Deliver),
    Buffer(BufferHandle),
}

/// Dispatch counting, for those who configure a [`ContextSpec`] themselves. Others use [`Count`](crate::Count).
///
/// `choose` gives a launch's counters, and a word that comes back with their values.
pub struct DispatchCounting {
    /// The only GPU that it counts on, if there is one.
    agent: Option<AgentId>,
    choose: Choose,
    sink: Sink,
    panicked: AtomicBool,
}

impl DispatchCounting {
    /// Hands each dispatch's values to `deliver`, on a thread of the profiler's.
    pub fn with_callback(
        choose: impl Fn(&DispatchRecord) -> Option<(CounterSet, u64)> + Send + Sync + 'static,
        deliver: impl Fn(&DispatchRecord, u64, &mut [Value]) + Send + Sync + 'static,
    ) -> Self {
        Self {
            agent: None,
            choose: Box::new(choose),
            sink: Sink::Callback(Box::new(deliver)),
            panicked: false.into(),
        }
    }

    /// Writes a [`CountedDispatch`] and its values to `buffer` for each dispatch.
    pub fn with_buffer(
        choose: impl Fn(&DispatchRecord) -> Option<(CounterSet, u64)> + Send + Sync + 'static,
        buffer: BufferHandle,
    ) -> Self {
        Self {
            agent: None,
            choose: Box::new(choose),
            sink: Sink::Buffer(buffer),
            panicked: false.into(),
        }
    }

    /// Leaves every other GPU's kernels unserialized, and its counters free for other services.
    #[must_use]
    pub fn only_on(self, agent: &Agent) -> Self {
        Self { agent: Some(agent.id()), ..self }
    }

    /// Makes it a part of a context.
    pub fn add_to(self, spec: &mut ContextSpec) -> rocprof_core::Result<()> {
        if let Sink::Buffer(buffer) = spec.add_service(self)?.sink {
            spec.use_buffer(buffer);
        }
        Ok(())
    }

    fn call_tool<T>(&self, callback: impl FnOnce() -> T) -> Option<T> {
        let result = if self.panicked.load(Relaxed) { None } else { tool_callback(callback) };
        if result.is_none() {
            self.panicked.store(true, Relaxed);
        }
        result
    }

    fn deliver(&self, dispatch: &DispatchRecord, tag: u64, values: &mut [Value]) {
        match &self.sink {
            Sink::Callback(deliver) => {
                self.call_tool(|| deliver(dispatch, tag, values)).unwrap_or_default()
            }
            Sink::Buffer(buffer) => {
                buffer.write_group(CountedDispatch::new(*dispatch, values.len()), values)
            }
        }
    }
}

impl Service for DispatchCounting {
    fn name(&self) -> &'static str {
        "dispatch counting"
    }

    fn claims(&self) -> Vec<Claim> {
        vec![Claim::new(Claim::COUNTERS, self.agent)]
    }

    fn watches_dispatches(&self) -> bool {
        true
    }

    fn adds_packets(&self) -> bool {
        true
    }

    fn launch(&'static self, launch: &mut Launch<'_>) {
        let dispatch = *launch.dispatch();
        let agent = dispatch.agent();
        if self.agent.is_some_and(|only| only != agent.id()) || self.panicked.load(Relaxed) {
            return;
        }
        // A kernel that is not counted would still add to the counts of one that ran beside it.
        launch.serialize();
        let chosen = launch.is_selected().then(|| self.call_tool(|| (self.choose)(&dispatch)));
        let Some((set, tag)) = chosen.flatten().flatten().filter(|(set, _)| set.value_count() > 0)
        else {
            return;
        };
        if set.agent().id() != agent.id() {
            return report(&format_args!(
                "kernels on {agent} were given counters made for {}, and are not counted; make a set for each GPU",
                set.agent()
            ));
        }
        let packets = set.shared_packets(launch.runtime()).unwrap_or_else(|error| {
            report(&format_args!("the counters of kernels on {agent} are unavailable: {error}"));
            None
        });
        let packets = packets.map(|packets| packets.surround(launch));
        launch.on_completion(move |completion| {
            let packets = packets.map(ManuallyDrop::into_inner);
            let dispatch = completion.timed(dispatch);
            let reading = packets
                .as_deref()
                .filter(|_| completion.ran_alone())
                .map_or(Reading::Nothing, Reading::Good);
            set.evaluate(reading, dispatch.info().dispatch_id(), tag, |values| {
                self.deliver(&dispatch, tag, values)
            });
        });
    }
}

impl std::fmt::Debug for DispatchCounting {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("DispatchCounting").field("agent", &self.agent).finish_non_exhaustive()
    }
}
