//! What buffers deliver.
//!
//! Records are stored once, in the C interface's layout. Rust sees typed views of them. What Rust
//! needs besides comes after the C part, past the record's stated size.

/// Accessors that return a field as it is.
macro_rules! getters {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $($field:ident).+;)*) => {
        $($(#[$doc])* #[inline] pub fn $name(&self) -> $type { self.$($field).+ })*
    };
}
pub(crate) use getters;

/// The accessors of a record that has a thread, a start and an end.
macro_rules! timed {
    () => {
        $crate::record::getters! {
            /// The thread that began it.
            thread_id: u64 = thread_id;
            /// When it began, in nanoseconds of `CLOCK_BOOTTIME`.
            start: u64 = start;
            /// When it ended, in nanoseconds of `CLOCK_BOOTTIME`.
            end: u64 = end;
        }

        /// From start to end.
        pub fn duration(&self) -> std::time::Duration {
            std::time::Duration::from_nanos(self.end.saturating_sub(self.start))
        }
    };
}

macro_rules! tracing_record {
    ($type:ty = $kind:expr, $c_size:literal $(before $rust_part:ident)?) => {
        // SAFETY: the kind is this type's alone.
        unsafe impl $crate::record::RecordType for $type {
            const CATEGORY: u32 = $crate::record::CATEGORY_TRACING;
            const KIND: u32 = $kind;
        }
        impl $type {
            const C_SIZE: u64 = $c_size;
        }
        const _: () = assert!([$(std::mem::offset_of!($type, $rust_part),)? size_of::<$type>()][0] == $c_size);
    };
}

mod call;
mod code;
mod dispatch;
mod memory;

use std::ffi::c_void;

pub(crate) use call::ApiRecord;
pub use call::{CallRecord, RetirementRecord, RuntimeInitRecord};
pub use code::{CodeObjectRecord, KernelRecord};
pub use dispatch::{DispatchInfo, DispatchRecord};
pub use memory::{AllocationRecord, CopyDirection, CopyRecord, ScratchRecord};
pub(crate) use memory::{Block, ScratchData, Transfer};

pub(crate) const CATEGORY_TRACING: u32 = 1;

/// The ids that tie a record to the call that caused it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct CorrelationId {
    pub(crate) internal: u64,
    pub(crate) external: u64,
    pub(crate) ancestor: u64,
}

impl CorrelationId {
    getters! {
        /// Unique in the process, and shared by a call and the work that it starts. Ids rise on each
        /// thread, but say nothing of the order between threads.
        internal: u64 = internal;
        /// The tool's own id, pushed or requested; otherwise 0.
        external: u64 = external;
        /// The internal id of the traced call that this one was made in; otherwise 0.
        ancestor: u64 = ancestor;
    }
}

/// The ids of asynchronous work, which has no ancestor of its own.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct AsyncId {
    internal: u64,
    external: u64,
}

impl AsyncId {
    fn new(CorrelationId { internal, external, .. }: CorrelationId) -> Self {
        Self { internal, external }
    }

    fn widen(self) -> CorrelationId {
        CorrelationId { internal: self.internal, external: self.external, ancestor: 0 }
    }
}

/// A type that is stored in buffers under a category and kind of the C interface.
///
/// # Safety
/// No other type may be written under the same category and kind. Both must be below 65,536.
pub unsafe trait RecordType: Copy + Send + 'static {
    /// A `rocprofiler_buffer_category_t`.
    const CATEGORY: u32;
    /// The kind within that category.
    const KIND: u32;
}

/// A record that callbacks are shown too. C callbacks get it in another layout.
pub(crate) trait Shown {
    type ForC;
    fn for_c(&self) -> Self::ForC;
    fn view(&self) -> Record<'_>;
}

/// A record that is read through the crate of the service that wrote it.
// It has the layout of `rocprofiler_record_header_t`.
#[derive(Debug)]
#[repr(C)]
pub struct RawRecord {
    category: u32,
    kind: u32,
    payload: *mut c_void,
}

impl RawRecord {
    pub(crate) fn new(category: u32, kind: u32, payload: *mut c_void) -> Self {
        Self { category, kind, payload }
    }

    #[inline]
    fn view(&self) -> Record<'_> {
        let call = || CallRecord::of(self).map(Record::Call);
        call()
            .or_else(|| record_as(self).map(Record::Dispatch))
            .or_else(|| record_as(self).map(Record::MemoryCopy))
            .or_else(|| record_as(self).map(Record::Allocation))
            .or_else(|| record_as(self).map(Record::Scratch))
            .or_else(|| record_as(self).map(Record::CodeObject))
            .or_else(|| record_as(self).map(Record::Kernel))
            .or_else(|| record_as(self).map(Record::HostFunction))
            .or_else(|| record_as(self).map(Record::Stream))
            .or_else(|| record_as(self).map(Record::RuntimeInit))
            .or_else(|| record_as(self).map(Record::Retirement))
            .unwrap_or(Record::Other(self))
    }
}

/// The record, if it is a `T`.
#[inline]
pub fn record_as<T: RecordType>(raw: &RawRecord) -> Option<&T> {
    // SAFETY: category and kind name one type, and the payload lives as long as the header.
    (raw.category == T::CATEGORY && raw.kind == T::KIND).then(|| unsafe { &*raw.payload.cast() })
}

/// The headers of a delivery, as the C interface lays them out.
pub fn headers(records: Records<'_>) -> &[RawRecord] {
    records.raw
}

/// One record.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Record<'a> {
    /// A call of HSA, HIP or ROCTx, or a whole marker range.
    Call(CallRecord<'a>),
    /// A kernel that has run.
    Dispatch(&'a DispatchRecord),
    /// An asynchronous copy.
    MemoryCopy(&'a CopyRecord),
    /// Memory allocated or freed.
    Allocation(&'a AllocationRecord),
    /// Scratch memory given to a queue or taken back.
    Scratch(&'a ScratchRecord),
    /// A code object loaded or unloaded.
    CodeObject(&'a CodeObjectRecord),
    /// A kernel loaded or unloaded.
    Kernel(&'a KernelRecord),
    /// The host function by which a HIP program launches a kernel that has been loaded.
    HostFunction(&'a crate::HostFunctionRecord),
    /// A HIP stream created, destroyed or used.
    Stream(&'a crate::StreamRecord),
    /// A runtime that has come up.
    RuntimeInit(&'a RuntimeInitRecord),
    /// A correlation id that no later record of this buffer carries.
    Retirement(&'a RetirementRecord),
    /// A record of a service of another crate, which says how to read it.
    Other(&'a RawRecord),
}

/// The records of one delivery. Each thread's records are in the order in which it wrote them.
#[derive(Clone, Copy, Debug)]
pub struct Records<'a> {
    raw: &'a [RawRecord],
    dropped: u64,
}

impl<'a> Records<'a> {
    pub(crate) fn new(raw: &'a [RawRecord], dropped: u64) -> Self {
        Self { raw, dropped }
    }

    /// How many there are. A delivery that only reports drops has none.
    pub fn len(&self) -> usize {
        self.raw.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.raw.is_empty()
    }

    /// How many records the buffer has dropped since it was created.
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    /// The typed views.
    #[inline]
    pub fn iter(&self) -> RecordIter<'a> {
        RecordIter(self.raw.iter())
    }
}

impl<'a> IntoIterator for Records<'a> {
    type Item = Record<'a>;
    type IntoIter = RecordIter<'a>;

    #[inline]
    fn into_iter(self) -> RecordIter<'a> {
        self.iter()
    }
}

/// Goes through [`Records`].
#[derive(Clone, Debug)]
pub struct RecordIter<'a>(std::slice::Iter<'a, RawRecord>);

impl<'a> Iterator for RecordIter<'a> {
    type Item = Record<'a>;

    #[inline]
    fn next(&mut self) -> Option<Record<'a>> {
        self.0.next().map(RawRecord::view)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}
