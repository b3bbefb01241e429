//! Narrowing what a context is shown.

use std::ops::{Bound, RangeBounds};

use rocprof_os::revocable::Revocable;
use rocprof_schema::Operation;

use crate::engine::context::ContextId;
use crate::record::DispatchRecord;

type Predicate<T> = Box<dyn Fn(&T) -> bool + Send + Sync>;
/// One that has panicked, or whose context has been dropped, lets nothing pass.
pub(super) type Standing<T> = Revocable<Predicate<T>>;

/// A condition that activity must meet before any callback runs or any record is built.
///
/// With several filters, all must pass.
pub struct Filter(pub(super) Rule);

pub(super) enum Rule {
    Dispatch(Standing<DispatchRecord>),
    Operation(Predicate<Operation>),
    MarkerRange(Standing<str>),
}

impl Filter {
    /// Only dispatches whose [`Kernel::name`](crate::Kernel::name) passes.
    pub fn kernel_name(passes: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        Self::dispatch(move |dispatch| passes(dispatch.kernel().name()))
    }

    /// Only dispatches whose id is in the range. Ids count from 1.
    pub fn dispatch_ids(ids: impl RangeBounds<u64>) -> Self {
        let ids: (Bound<u64>, Bound<u64>) = (ids.start_bound().cloned(), ids.end_bound().cloned());
        Self::dispatch(move |dispatch| ids.contains(&dispatch.info().dispatch_id()))
    }

    /// Only dispatches that pass. This is asked once for each, at launch, so it has no times or correlation ids yet.
    pub fn dispatch(passes: impl Fn(&DispatchRecord) -> bool + Send + Sync + 'static) -> Self {
        Self(Rule::Dispatch(Revocable::new(Box::new(passes))))
    }

    /// Only operations that pass. This is asked when the context is built; the others then cost nothing.
    pub fn operation(passes: impl Fn(Operation) -> bool + Send + Sync + 'static) -> Self {
        Self(Rule::Operation(Box::new(move |operation| passes(*operation))))
    }

    /// Only what a thread begins inside a pushed ROCTx range whose message passes, at any depth.
    /// Markers themselves, code objects and runtimes coming up are not filtered.
    pub fn marker_range(passes: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        Self(Rule::MarkerRange(Revocable::new(Box::new(passes))))
    }
}

impl std::fmt::Debug for Filter {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self.0 {
            Rule::Dispatch(_) => "Filter(dispatch)",
            Rule::Operation(_) => "Filter(operation)",
            Rule::MarkerRange(_) => "Filter(marker range)",
        })
    }
}

/// The ranges that a thread is in, as far as filters care.
#[derive(Default)]
pub(crate) struct OpenRanges {
    depth: usize,
    /// A context and the position of one of its filters, with the depth of a range that passed it.
    passed: Vec<(ContextId, usize, usize)>,
}

impl OpenRanges {
    pub(super) fn push(&mut self, passed: impl IntoIterator<Item = (ContextId, usize)>) {
        self.depth += 1;
        self.passed
            .extend(passed.into_iter().map(|(context, filter)| (context, filter, self.depth)));
    }

    pub(super) fn pop(&mut self) {
        self.passed.retain(|(_, _, depth)| *depth < self.depth);
        self.depth = self.depth.saturating_sub(1);
    }

    pub(super) fn pass(&self, context: ContextId, filter: usize) -> bool {
        self.passed.iter().any(|passed| (passed.0, passed.1) == (context, filter))
    }
}
