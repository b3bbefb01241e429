//! What the layouts of records have in common.

use std::marker::PhantomData;

use rocprof_schema::c_struct;
use rocprof_schema::layout::CLayout;

use super::{Record, RecordType};

c_struct! {
    /// The ids that tie a record to the call that caused it.
    #[derive(Default, PartialEq, Eq, Hash)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct CorrelationId = correlation_id_t {
        /// Unique in the process, and shared by a call and the work that it starts. Ids rise on each
        /// thread, but say nothing of the order between threads.
        pub internal: u64 = internal,
        /// The tool's own id, pushed or requested; otherwise 0.
        pub external: u64 = external,
        /// The internal id of the traced call that this one was made in; otherwise 0.
        pub ancestor: u64 = ancestor,
    }

    /// The ids of asynchronous work, which has no ancestor of its own.
    #[derive(Default)]
    pub(crate) struct AsyncId = async_correlation_id_t {
        internal: u64 = internal,
        external: u64 = external,
    }
}

impl From<CorrelationId> for AsyncId {
    #[inline]
    fn from(CorrelationId { internal, external, .. }: CorrelationId) -> Self {
        Self { internal, external }
    }
}

impl From<AsyncId> for CorrelationId {
    #[inline]
    fn from(AsyncId { internal, external }: AsyncId) -> Self {
        Self { internal, external, ancestor: 0 }
    }
}

/// How each of C's records `R` begins. The operation `O` takes 32 bits.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Head<R, O> {
    size: u64,
    kind: u32,
    pub(crate) operation: O,
    record: PhantomData<fn() -> R>,
}

impl<R: RecordType + CLayout, O> Head<R, O> {
    #[inline]
    pub(crate) fn new(operation: O) -> Self {
        Self { size: R::C_SIZE, kind: R::KIND, operation, record: PhantomData }
    }
}

impl<R, O: std::fmt::Debug> std::fmt::Debug for Head<R, O> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.operation.fmt(formatter)
    }
}

/// A record that has a variant of [`Record`].
pub(crate) trait Viewed {
    fn view(&self) -> Record<'_>;
}

/// A record that callbacks are shown too. C callbacks get it in another layout.
pub(crate) trait Shown: Viewed {
    fn for_c(&self) -> impl Sized;
}
