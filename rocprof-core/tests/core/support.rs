//! A context that keeps what it is given.

use std::sync::{Arc, Mutex};

use rocprof_core::state::{HasBuffer, NoCallback, NoWork};
use rocprof_core::{Buffer, Context, ContextBuilder, DispatchRecord, Domains, Profiler, Record};
use rocprof_testkit::Process;
use rocprof_testkit::sim::Machine;

/// How kernels are traced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Route {
    InPlace,
    Proxy,
}

impl Route {
    const VARIABLE: &str = "ROCPROFILER_QUEUE_INTERPOSITION";
    pub(crate) const BOTH: [Self; 2] = [Self::InPlace, Self::Proxy];

    /// The route of this process.
    pub(crate) fn current() -> Self {
        let is_proxy = std::env::var(Self::VARIABLE).is_ok_and(|value| value == "0");
        if is_proxy { Self::Proxy } else { Self::InPlace }
    }

    pub(crate) fn on(self, machine: Machine) -> Process {
        Process::virtual_gpu(machine)
            .env(Self::VARIABLE, if self == Self::Proxy { "0" } else { "" })
    }
}

/// A list that callbacks add to.
pub(crate) struct Log<T>(Arc<Mutex<Vec<T>>>);

impl<T> Log<T> {
    pub(crate) fn new() -> Self {
        Self(Arc::default())
    }

    pub(crate) fn add(&self, items: impl IntoIterator<Item = T>) {
        self.0.lock().unwrap().extend(items);
    }

    pub(crate) fn take(&self) -> Vec<T> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

impl<T> Clone for Log<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

pub(crate) fn builder() -> ContextBuilder {
    Profiler::attach().unwrap().context()
}

/// A builder with a buffer, and what `pick` makes of the records that reach it.
pub(crate) fn logging<T: Send + 'static>(
    pick: impl Fn(Record<'_>) -> Option<T> + Send + 'static,
) -> (ContextBuilder<HasBuffer, NoCallback, NoWork>, Log<T>) {
    let log = Log::new();
    let sink = log.clone();
    let deliver =
        move |records: rocprof_core::Records<'_>| sink.add(records.iter().filter_map(&pick));
    (builder().buffer(Buffer::lossless(1 << 18), deliver), log)
}

pub(crate) fn dispatch(record: Record<'_>) -> Option<DispatchRecord> {
    if let Record::Dispatch(dispatch) = record { Some(*dispatch) } else { None }
}

/// A started context that logs dispatches.
pub(crate) fn tracing_dispatches() -> (Context, Log<DispatchRecord>) {
    let (builder, log) = logging(dispatch);
    let context = builder.trace(Domains::DISPATCH).build().unwrap();
    context.handle().start().unwrap();
    (context, log)
}

pub(crate) fn names(dispatches: &[DispatchRecord]) -> Vec<&'static str> {
    dispatches.iter().map(|dispatch| dispatch.kernel().name()).collect()
}

/// What `pick` makes of the records of `domains` while `body` runs.
pub(crate) fn during<T: Send + 'static>(
    domains: Domains,
    pick: impl Fn(Record<'_>) -> Option<T> + Send + 'static,
    body: impl FnOnce(),
) -> Vec<T> {
    let (builder, log) = logging(pick);
    let context = builder.trace(domains).build().unwrap();
    let running = context.start().unwrap();
    body();
    running.stop().unwrap();
    log.take()
}
