//! Counting, as steps of the core's context builder.

use rocprof_core::internal::service::Configure;
use rocprof_core::state::{HasBuffer, HasWork};
use rocprof_core::{ContextBuilder, DispatchRecord};

use crate::internal::{DeviceCounting, DispatchCounting};
use crate::{CounterSet, Value};

mod sealed {
    pub trait Sealed {}
    impl<B, C, W> Sealed for rocprof_core::ContextBuilder<B, C, W> {}
}

/// Adds counting to a context.
///
/// While dispatches are counted, a GPU runs one kernel at a time. The context's filters narrow which
/// kernels are counted. A callback that panics ends the counting, and nothing else.
pub trait Count: sealed::Sealed {
    /// The builder, now with something to collect.
    type Builder;

    /// Counts the kernels of every GPU. `choose` picks each kernel's counters, or none, on the thread that
    /// launches it. `deliver` gets the values on a thread of the profiler's, and may wait for the GPU.
    fn count_dispatches(
        self,
        choose: impl Fn(&DispatchRecord) -> Option<CounterSet> + Send + Sync + 'static,
        deliver: impl Fn(&DispatchRecord, &[Value]) + Send + Sync + 'static,
    ) -> Self::Builder;

    /// Counts `set` for each kernel on its GPU, and leaves other GPUs alone. Call it once for each GPU.
    fn count_dispatches_with(
        self,
        set: &CounterSet,
        deliver: impl Fn(&DispatchRecord, &[Value]) + Send + Sync + 'static,
    ) -> Self::Builder;

    /// Counts `set` for all work on its GPU, from each start of the context. Call it once for each GPU,
    /// and read the counts with [`Sample`](crate::Sample).
    fn count_device(self, set: &CounterSet) -> Self::Builder;
}

/// Adds dispatch counting to a context that has a buffer.
pub trait CountIntoBuffer: Count {
    /// As [`Count::count_dispatches`], but each kernel puts a [`CountedDispatch`](crate::CountedDispatch)
    /// and then its [`Value`]s in the buffer.
    fn record_dispatch_counters(
        self,
        choose: impl Fn(&DispatchRecord) -> Option<CounterSet> + Send + Sync + 'static,
    ) -> Self::Builder;
}

impl<B, C, W> Count for ContextBuilder<B, C, W> {
    type Builder = ContextBuilder<B, C, HasWork>;

    fn count_dispatches(
        self,
        choose: impl Fn(&DispatchRecord) -> Option<CounterSet> + Send + Sync + 'static,
        deliver: impl Fn(&DispatchRecord, &[Value]) + Send + Sync + 'static,
    ) -> Self::Builder {
        self.configure(|spec| spec.add_service(by_callback(choose, deliver)))
    }

    fn count_dispatches_with(
        self,
        set: &CounterSet,
        deliver: impl Fn(&DispatchRecord, &[Value]) + Send + Sync + 'static,
    ) -> Self::Builder {
        let (agent, set) = (set.agent(), set.clone());
        self.configure(|spec| {
            spec.add_service(by_callback(move |_| Some(set.clone()), deliver).only_on(agent))
        })
    }

    fn count_device(self, set: &CounterSet) -> Self::Builder {
        let (agent, set) = (set.agent(), set.clone());
        self.configure(|spec| {
            spec.add_service(DeviceCounting::new(agent, spec.buffer(), move || Some(set.clone())))
        })
    }
}

impl<C, W> CountIntoBuffer for ContextBuilder<HasBuffer, C, W> {
    fn record_dispatch_counters(
        self,
        choose: impl Fn(&DispatchRecord) -> Option<CounterSet> + Send + Sync + 'static,
    ) -> Self::Builder {
        self.configure(|spec| {
            let buffer = spec.buffer().ok_or(rocprof_core::Error::BufferClosed)?;
            let choose = move |dispatch: &_| Some((choose(dispatch)?, 0));
            spec.add_service(DispatchCounting::with_buffer(choose, buffer))
        })
    }
}

fn by_callback(
    choose: impl Fn(&DispatchRecord) -> Option<CounterSet> + Send + Sync + 'static,
    deliver: impl Fn(&DispatchRecord, &[Value]) + Send + Sync + 'static,
) -> DispatchCounting {
    DispatchCounting::with_callback(
        move |dispatch| Some((choose(dispatch)?, 0)),
        move |dispatch, _, values| deliver(dispatch, values),
    )
}
