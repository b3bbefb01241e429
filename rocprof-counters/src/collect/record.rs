//! What counting delivers, in the layouts of the C interface.

use rocprof_core::internal::service::{RecordType, record_as};
use rocprof_core::{AgentId, DispatchInfo, DispatchRecord, Record};
use rocprof_schema::c_struct;
use rocprof_schema::layout::CLayout;

use crate::{CounterId, Position};

const CATEGORY_COUNTERS: u32 = 3;
const POSITION_BITS: u32 = 48;

/// A counter and a position in one word, as the C interface has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct InstanceId(u64);

impl InstanceId {
    /// Packs the two.
    pub fn new(counter: CounterId, position: Position) -> Self {
        Self(u64::from(counter.0) << POSITION_BITS | position.0)
    }

    /// The id with this number.
    pub fn from_raw(number: u64) -> Self {
        Self(number)
    }

    /// The number.
    pub fn get(self) -> u64 {
        self.0
    }

    /// Which counter it is.
    pub fn counter(self) -> CounterId {
        CounterId((self.0 >> POSITION_BITS) as u16)
    }

    /// Which piece of hardware it is.
    pub fn position(self) -> Position {
        Position(self.0 % (1 << POSITION_BITS))
    }
}

c_struct! {
    /// One value of one counter, in the layout of `rocprofiler_counter_record_t`.
    pub struct Value = counter_record_t {
        id: InstanceId = id,
        value: f64 = counter_value,
        /// The dispatch that it is for; 0 in a sample of a whole device.
        pub dispatch_id: u64 = dispatch_id,
        /// The word that the tool gave with the dispatch or the sample.
        pub tag: u64 = user_data,
        /// The GPU.
        pub agent_id: AgentId = agent_id,
    }

    /// In a buffer, the record that comes directly before a dispatch's values, in the same delivery.
    pub struct CountedDispatch = dispatch_counting_service_record_t {
        size: u64 = size,
        values: u64 = num_records,
        correlation: [u64; 2] = correlation_id,
        times: [u64; 2] = start_timestamp,
        info: DispatchInfo = dispatch_info,
    } + {
        dispatch: DispatchRecord,
    }
}

impl Value {
    /// The value, if a buffer's record is one.
    pub fn from_record<'a>(record: &Record<'a>) -> Option<&'a Self> {
        if let Record::Other(raw) = record { record_as(raw) } else { None }
    }

    /// Which counter it is.
    pub fn counter(&self) -> CounterId {
        self.id.counter()
    }

    /// Which piece of hardware it came from.
    pub fn position(&self) -> Position {
        self.id.position()
    }

    /// The count, or the metric's result. `None` if it could not be measured, which a warning explains.
    pub fn value(&self) -> Option<f64> {
        Some(self.value).filter(|value| !value.is_nan())
    }
}

impl CountedDispatch {
    pub(crate) fn new(dispatch: DispatchRecord, values: usize) -> Self {
        Self {
            size: Self::C_SIZE,
            values: values as u64,
            correlation: [dispatch.correlation().internal(), dispatch.correlation().external()],
            times: [dispatch.start(), dispatch.end()],
            info: *dispatch.info(),
            dispatch,
        }
    }

    /// The header, if a buffer's record is one.
    pub fn from_record<'a>(record: &Record<'a>) -> Option<&'a Self> {
        if let Record::Other(raw) = record { record_as(raw) } else { None }
    }

    /// The kernel, its ids and its times.
    pub fn dispatch(&self) -> &DispatchRecord {
        &self.dispatch
    }

    /// How many [`Value`] records follow.
    pub fn value_count(&self) -> usize {
        self.values as usize
    }
}

// SAFETY: the category is this crate's, and the kind this type's alone.
#[allow(unsafe_code)]
unsafe impl RecordType for CountedDispatch {
    const CATEGORY: u32 = CATEGORY_COUNTERS;
    const KIND: u32 = 1;
}

// SAFETY: as above.
#[allow(unsafe_code)]
unsafe impl RecordType for Value {
    const CATEGORY: u32 = CATEGORY_COUNTERS;
    const KIND: u32 = 2;
}
