//! Tracing of function calls: the wrapper that all functions share, and what it shows of a call.

mod hook;
mod payload;
pub(crate) mod sole;
mod wrapper;

pub(crate) use hook::*;
pub(crate) use payload::{Payload, Shape, text_words, write_record};
pub use sole::{CallLog, PlainCall, clear_log_place};
pub(crate) use wrapper::{Entry, Table, Wrapper, for_each_arity, slot, table, wrappers};
