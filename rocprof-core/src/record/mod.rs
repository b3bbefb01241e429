//! What buffers deliver and callbacks are shown.
//!
//! Records are stored once, in the C interface's layout. Rust sees typed views of them. What Rust
//! needs besides comes after the C part, past the record's stated size.

mod activity;
mod argument;
pub(crate) mod call;
pub(crate) mod code;
pub(crate) mod collective;
pub(crate) mod dispatch;
pub(crate) mod driver;
pub(crate) mod graph;
pub(crate) mod hip;
pub(crate) mod kinds;
pub(crate) mod memory;
pub(crate) mod openmp;
mod owned;
mod parts;
mod stored;

pub use activity::Activity;
pub use argument::{Argument, Arguments, Call, Value, view_call};
pub use call::CallRecord;
pub use dispatch::DispatchInfo;
pub(crate) use kinds::*;
pub use openmp::Offload;
pub use owned::{OwnedRecord, OwnedValue};
pub use parts::CorrelationId;
pub(crate) use parts::{AsyncId, Head, Shown, Viewed};
pub(crate) use stored::CATEGORY_TRACING;
pub use stored::{RawRecord, RecordIter, RecordType, Records, headers, record_as};
