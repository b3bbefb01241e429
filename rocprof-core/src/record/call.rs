//! Records of calls, of runtimes coming up and of ids retiring.
#![allow(unsafe_code)]

use std::time::Duration;

use rocprof_schema::layout::CLayout;
use rocprof_schema::{Domain, Operation, RuntimeName, c_struct};

use super::activity::{Facts, HasFacts};
use super::{Activity, CATEGORY_TRACING, Call, CorrelationId, Head, RawRecord, Shown, view_call};

c_struct! {
    /// The layout that the records of all function calls share.
    pub(crate) struct ApiRecord = buffer_tracing_hsa_api_record_t {
        size: u64 = size,
        kind: u32 = kind,
        operation: u32 = operation,
        correlation: CorrelationId = correlation_id,
        start: u64 = start_timestamp,
        end: u64 = end_timestamp,
        thread_id: u64 = thread_id,
    }

    /// A correlation id whose call has returned and whose kernels and copies have all been reported.
    pub struct RetirementRecord = buffer_tracing_correlation_id_retirement_record_t {
        head: Head<Self, u32> = size,
        /// When it retired, in nanoseconds of `CLOCK_BOOTTIME`.
        pub timestamp: u64 = timestamp,
        /// The internal correlation id.
        pub id: u64 = internal_correlation_id,
    }

    /// A runtime that has come up.
    pub struct RuntimeInitRecord = buffer_tracing_runtime_initialization_record_t {
        head: Head<Self, RuntimeName> = size,
        correlation: CorrelationId = correlation_id,
        /// The thread that brought it up.
        pub thread_id: u64 = thread_id,
        /// When, in nanoseconds of `CLOCK_BOOTTIME`.
        pub timestamp: u64 = timestamp,
        /// Its version, as 10,000 x major + 100 x minor + patch.
        pub version: u64 = version,
        /// How many times it has come up before.
        pub instance: u64 = instance,
    }

    pub(crate) struct RuntimeInitData = callback_tracing_runtime_initialization_data_t {
        size: u64 = size,
        version: u64 = version,
        instance: u64 = instance,
    }
}

/// A call of a runtime or a library, or a whole marker range.
#[derive(Clone, Copy)]
pub struct CallRecord<'a> {
    raw: &'a RawRecord,
    domain: Domain,
}

impl<'a> CallRecord<'a> {
    #[inline]
    pub(super) fn of(raw: &'a RawRecord) -> Option<Self> {
        let domain = Domain::of_call_records(raw.kind)?;
        (raw.category == CATEGORY_TRACING).then_some(Self { raw, domain })
    }

    #[inline]
    fn record(&self) -> &'a ApiRecord {
        // SAFETY: every kind that `of` accepts begins with this record.
        unsafe { &*self.raw.payload.cast() }
    }

    /// The function that was called.
    #[inline]
    pub fn operation(&self) -> Operation {
        Operation::new(self.domain, self.record().operation)
    }

    /// The call's ids.
    #[inline]
    pub fn correlation(&self) -> CorrelationId {
        self.record().correlation
    }

    /// The calling thread.
    #[inline]
    pub fn thread_id(&self) -> u64 {
        self.record().thread_id
    }

    /// When it began, in nanoseconds of `CLOCK_BOOTTIME`.
    #[inline]
    pub fn start(&self) -> u64 {
        self.record().start
    }

    /// When it returned, in nanoseconds of `CLOCK_BOOTTIME`.
    #[inline]
    pub fn end(&self) -> u64 {
        self.record().end
    }

    /// From start to end.
    pub fn duration(&self) -> Duration {
        Activity::duration(self)
    }

    /// The arguments and result, with strings as they were at the time of the call. A record has them
    /// if the context asked for arguments, or if it is of a marker function that has parameters.
    #[inline]
    pub fn call(&self) -> Option<Call<'a>> {
        let start = self.raw.payload.cast::<u8>();
        // SAFETY: the record lies in a chunk, and if it is longer than usual the unions follow it.
        unsafe {
            let has_arguments = self.raw.length() > size_of::<ApiRecord>();
            has_arguments.then(|| view_call(self.operation(), start.add(size_of::<ApiRecord>())))
        }
    }
}

rocprof_schema::debug_as!(CallRecord<'_>, |it| "{:?} {:?}", it.operation(), it.record());

impl Activity for CallRecord<'_> {}

impl HasFacts for CallRecord<'_> {
    #[inline]
    fn facts(&self) -> Facts {
        let ApiRecord { correlation, start, end, thread_id, .. } = *self.record();
        Facts { operation: self.operation(), correlation, thread_id, times: [start, end] }
    }
}

impl HasFacts for RetirementRecord {
    fn facts(&self) -> Facts {
        let correlation = CorrelationId { internal: self.id, ..CorrelationId::default() };
        Facts {
            correlation,
            ..Facts::instant(Operation::new(Domain::Retirement, 0), 0, self.timestamp)
        }
    }
}

impl RuntimeInitRecord {
    /// Which runtime it is.
    pub fn runtime(&self) -> RuntimeName {
        self.head.operation
    }

    /// The same, as an operation.
    pub fn operation(&self) -> Operation {
        self.runtime().into()
    }
}

impl HasFacts for RuntimeInitRecord {
    fn facts(&self) -> Facts {
        let instant = Facts::instant(self.runtime(), self.thread_id, self.timestamp);
        Facts { correlation: self.correlation, ..instant }
    }
}

impl Shown for RuntimeInitRecord {
    fn for_c(&self) -> impl Sized {
        let Self { version, instance, .. } = *self;
        RuntimeInitData { size: RuntimeInitData::C_SIZE, version, instance }
    }
}
