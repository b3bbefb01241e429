//! Records of calls, of runtimes coming up and of ids retiring.

use std::time::Duration;

use super::{CATEGORY_TRACING, CorrelationId, RawRecord, Record, RecordType, Shown};
use crate::api::{Call, Shape, view_call};
use crate::buffer::record_length;
use crate::{Domain, Operation};

const HIP_RUNTIME_WITH_ARGUMENTS: u32 = 21;
const HIP_COMPILER_WITH_ARGUMENTS: u32 = 22;

/// The layout that the records of all function calls share.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct ApiRecord {
    pub(crate) size: u64,
    pub(crate) kind: u32,
    pub(crate) operation: u32,
    pub(crate) correlation: CorrelationId,
    pub(crate) start: u64,
    pub(crate) end: u64,
    pub(crate) thread_id: u64,
}

impl ApiRecord {
    /// The size and kind of a record that goes before a call's arguments. C has a kind for that in
    /// HIP's domains only.
    pub(crate) fn with_arguments(domain: Domain) -> (u64, u32) {
        let (plain, whole) = (size_of::<Self>(), size_of::<Self>() + Shape::of(domain).size());
        match domain {
            Domain::HipRuntime => (whole as u64, HIP_RUNTIME_WITH_ARGUMENTS),
            Domain::HipCompiler => (whole as u64, HIP_COMPILER_WITH_ARGUMENTS),
            _ => (plain as u64, domain.buffer_kind()),
        }
    }
}

/// A call of HSA, HIP or ROCTx, or a whole marker range.
#[derive(Clone, Copy)]
pub struct CallRecord<'a> {
    raw: &'a RawRecord,
    domain: Domain,
}

impl<'a> CallRecord<'a> {
    #[inline]
    pub(super) fn of(raw: &'a RawRecord) -> Option<Self> {
        let domain = match raw.kind {
            1 => Domain::HsaCore,
            2 => Domain::HsaAmd,
            3 => Domain::HsaImage,
            4 => Domain::HsaFinalizer,
            5 | HIP_RUNTIME_WITH_ARGUMENTS => Domain::HipRuntime,
            6 | HIP_COMPILER_WITH_ARGUMENTS => Domain::HipCompiler,
            7 => Domain::Marker,
            8 => Domain::MarkerControl,
            9 => Domain::MarkerName,
            32 => Domain::MarkerRange,
            _ => return None,
        };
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
        Duration::from_nanos(self.end().saturating_sub(self.start()))
    }

    /// The arguments and result, with strings as they were at the time of the call. A record has them
    /// if the context asked for arguments, or if it is of a marker function that has parameters.
    #[inline]
    pub fn call(&self) -> Option<Call<'a>> {
        let start = self.raw.payload.cast::<u8>();
        // SAFETY: the record lies in a chunk, and if it is longer than usual the unions follow it.
        unsafe {
            let has_arguments = record_length(start) > size_of::<ApiRecord>();
            has_arguments.then(|| view_call(self.operation(), start.add(size_of::<ApiRecord>())))
        }
    }
}

impl std::fmt::Debug for CallRecord<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{:?} {:?}", self.operation(), self.record())
    }
}

/// A correlation id whose call has returned and whose kernels and copies have all been reported.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct RetirementRecord {
    size: u64,
    kind: u32,
    padding: u32,
    timestamp: u64,
    id: u64,
}

tracing_record!(RetirementRecord = Domain::Retirement.buffer_kind(), 32);

impl RetirementRecord {
    pub(crate) fn new(timestamp: u64, id: u64) -> Self {
        Self { size: Self::C_SIZE, kind: Self::KIND, padding: 0, timestamp, id }
    }

    getters! {
        /// When it retired, in nanoseconds of `CLOCK_BOOTTIME`.
        timestamp: u64 = timestamp;
        /// The internal correlation id.
        id: u64 = id;
    }
}

/// A runtime that has come up.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct RuntimeInitRecord {
    size: u64,
    kind: u32,
    operation: u32,
    correlation: CorrelationId,
    thread_id: u64,
    timestamp: u64,
    version: u64,
    instance: u64,
}

tracing_record!(RuntimeInitRecord = Domain::RuntimeInit.buffer_kind(), 72);

impl RuntimeInitRecord {
    /// Tells those who listen that `runtime`, an operation of [`Domain::RuntimeInit`], has come up.
    pub(crate) fn announce(runtime: Operation, version: u64, instance: u64) {
        crate::scope::with_scope(runtime, |scope| {
            let (size, kind, operation) = (Self::C_SIZE, Self::KIND, runtime.number());
            let (thread_id, timestamp) = (scope.origin.thread_id, scope.thread.clock.now());
            let build = |correlation| Self {
                size,
                kind,
                operation,
                correlation,
                thread_id,
                timestamp,
                version,
                instance,
            };
            scope.show(crate::Phase::Instant, build);
            scope.record(build);
        });
    }

    /// Which runtime it is.
    pub fn operation(&self) -> Operation {
        Operation::new(Domain::RuntimeInit, self.operation)
    }

    getters! {
        /// The thread that brought it up.
        thread_id: u64 = thread_id;
        /// When, in nanoseconds of `CLOCK_BOOTTIME`.
        timestamp: u64 = timestamp;
        /// Its version, as 10,000 x major + 100 x minor + patch.
        version: u64 = version;
        /// How many times it has come up before.
        instance: u64 = instance;
    }
}

impl Shown for RuntimeInitRecord {
    type ForC = [u64; 3];

    fn for_c(&self) -> [u64; 3] {
        [size_of::<Self::ForC>() as u64, self.version, self.instance]
    }

    fn view(&self) -> Record<'_> {
        Record::RuntimeInit(self)
    }
}
