//! Counting each kernel by itself.

use std::mem::ManuallyDrop;
use std::sync::{Arc, LazyLock, Mutex};

use rocprof_core::internal::service::{
    BufferHandle, Claim, Launch, Launches, Needs, Runtime, Service,
};
use rocprof_core::{Agent, AgentId, AgentKind, DispatchRecord};
use rocprof_os::lock;
use rocprof_os::revocable::{Revocable, Revoke};

use crate::collect::limiter::{self, Lifted};
use crate::collect::problems::report;
use crate::collect::set::Reading;
use crate::{CountedDispatch, CounterSet, Value};

type Choose = Box<dyn Fn(&DispatchRecord) -> Option<(CounterSet, u64)> + Send + Sync>;
type Deliver = Box<dyn Fn(&DispatchRecord, u64, &mut [Value]) + Send + Sync>;

/// Dispatch counting, for those who configure a `ContextSpec` themselves. Others use [`Count`](crate::Count).
///
/// `choose` gives a launch's counters, and a word that comes back with their values.
pub struct DispatchCounting {
    /// The only GPU that it counts on, if there is one.
    agent: Option<AgentId>,
    callbacks: Revocable<(Choose, Deliver)>,
    buffer: Option<BufferHandle>,
    /// While the context is active. Kernels in flight at a stop keep it for as long as they count.
    lifted: Mutex<Option<Arc<[Arc<Lifted>]>>>,
}

impl DispatchCounting {
    /// Hands each dispatch's values to `deliver`, on a thread of the profiler's.
    pub fn with_callback(
        choose: impl Fn(&DispatchRecord) -> Option<(CounterSet, u64)> + Send + Sync + 'static,
        deliver: impl Fn(&DispatchRecord, u64, &mut [Value]) + Send + Sync + 'static,
    ) -> Self {
        let callbacks: (Choose, Deliver) = (Box::new(choose), Box::new(deliver));
        Self {
            agent: None,
            callbacks: Revocable::new(callbacks),
            buffer: None,
            lifted: Mutex::default(),
        }
    }

    /// Writes a [`CountedDispatch`] and its values to `buffer` for each dispatch.
    pub fn with_buffer(
        choose: impl Fn(&DispatchRecord) -> Option<(CounterSet, u64)> + Send + Sync + 'static,
        buffer: BufferHandle,
    ) -> Self {
        let write = move |dispatch: &DispatchRecord, _, values: &mut [Value]| {
            buffer.write_group(CountedDispatch::new(*dispatch, values.len()), values)
        };
        Self { buffer: Some(buffer), ..Self::with_callback(choose, write) }
    }

    /// Leaves every other GPU's kernels unserialized, and its counters free for other services.
    pub(crate) fn only_on(self, agent: &Agent) -> Self {
        Self { agent: Some(agent.id()), ..self }
    }
}

impl Service for DispatchCounting {
    fn needs(&self) -> Needs {
        let claims = vec![Claim::new(Claim::COUNTERS, self.agent)];
        Needs {
            name: "dispatch counting",
            claims,
            launches: Launches::Surrounded,
            buffer: self.buffer,
        }
    }

    fn begin(
        &'static self,
        runtime: &'static Runtime,
        is_active: &dyn Fn() -> bool,
    ) -> rocprof_core::Result<()> {
        let is_counted = |agent: &&Agent| {
            agent.kind() == AgentKind::Gpu
                && self.agent.is_none_or(|only| only == agent.id())
                && runtime.handle(agent.id()).is_some()
        };
        let all = rocprof_core::agents().iter().filter(is_counted).filter_map(limiter::lift);
        let all: Arc<[_]> = all.collect();
        let mut lifted = lock(&self.lifted);
        *lifted = Some(all).filter(|all| !all.is_empty() && is_active());
        Ok(())
    }

    fn stop(&'static self) {
        lock(&self.lifted).take();
    }

    fn release(&'static self) {
        self.callbacks.revoke();
    }

    fn launch(&'static self, launch: &mut Launch<'_>) {
        let dispatch = *launch.dispatch();
        let agent = dispatch.agent();
        if self.agent.is_some_and(|only| only != agent.id()) || !self.callbacks.is_live() {
            return;
        }
        // A kernel that is not counted would still add to the counts of one that ran beside it.
        launch.serialize();
        let chosen =
            launch.is_selected().then(|| self.callbacks.call(|(choose, _)| choose(&dispatch)));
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
        let counted = packets.map(|packets| {
            let (set, source) = (set.clone(), packets.clone());
            let counts = Arc::new(LazyLock::new(move || set.save(&source)));
            let saved = counts.clone();
            launch.before_next_turn(move || _ = LazyLock::force(&saved));
            (packets.surround(launch), counts)
        });
        let lifted = lock(&self.lifted).clone();
        launch.on_completion(move |completion| {
            drop(lifted);
            let counted =
                counted.map(|(packets, counts)| (ManuallyDrop::into_inner(packets), counts));
            let dispatch = completion.timed(dispatch);
            let reading = counted.as_ref().filter(|_| completion.ran_alone());
            let reading = reading.map_or(Reading::Nothing, |(_, counts)| Reading::Saved(counts));
            set.evaluate(reading, None, dispatch.info().dispatch_id(), tag, |values| {
                self.callbacks.call(|(_, deliver)| deliver(&dispatch, tag, values));
            });
        });
    }
}
