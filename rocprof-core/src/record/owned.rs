//! Records that outlive their callback.

use rocprof_schema::Operation;

use super::{CallRecord, CorrelationId, Details, Record, Value};

/// A copy of a [`Record`] that can be kept, sent to another thread and, with the `serde` feature, stored.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct OwnedRecord {
    /// What happened.
    pub operation: Operation,
    /// Its ids, which are 0 where it has none.
    pub correlation: CorrelationId,
    /// The thread that began it, or 0 if it belongs to none.
    pub thread_id: u64,
    /// When it began, in nanoseconds of `CLOCK_BOOTTIME`.
    pub start: u64,
    /// When it ended. An instant ends when it begins.
    pub end: u64,
    /// What only its kind has.
    pub details: Details,
}

impl Record<'_> {
    /// A copy that borrows nothing, unless it is another crate's record.
    pub fn owned(&self) -> Option<OwnedRecord> {
        let activity = self.activity()?;
        Some(OwnedRecord {
            operation: activity.operation(),
            correlation: activity.correlation(),
            thread_id: activity.thread_id(),
            start: activity.start(),
            end: activity.end(),
            details: self.details()?,
        })
    }
}

impl Details {
    pub(super) fn of_call(record: CallRecord<'_>) -> Self {
        let arguments = record.call().into_iter().flat_map(|call| call.arguments());
        Self::Call {
            arguments: arguments.map(|each| (each.name().into(), each.value().into())).collect(),
            result: record.call().map(|call| call.result().into()),
        }
    }
}

/// A [`Value`] that borrows nothing. Bytes of a text that are not UTF-8 become U+FFFD.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[allow(missing_docs, reason = "`Value` documents them")]
pub enum OwnedValue {
    Nothing,
    Signed(i64),
    Unsigned(u64),
    Float(f64),
    Address(u64),
    Text(String),
    Dimensions([u64; 3]),
    Bytes(Vec<u8>),
}

impl From<Value<'_>> for OwnedValue {
    fn from(value: Value<'_>) -> Self {
        match value {
            Value::Nothing => Self::Nothing,
            Value::Signed(number) => Self::Signed(number),
            Value::Unsigned(number) => Self::Unsigned(number),
            Value::Float(number) => Self::Float(number),
            Value::Address(address) => Self::Address(address),
            Value::Text(text) => Self::Text(text.to_string_lossy().into()),
            Value::Dimensions(extent) => Self::Dimensions(extent),
            Value::Bytes(bytes) => Self::Bytes(bytes.into()),
        }
    }
}
