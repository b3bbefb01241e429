//! Tracing of function calls: the wrapper that all functions share, and what it shows of a call.

mod hook;
mod log;
mod payload;
pub(crate) mod sole;
mod wrapper;

pub(crate) use hook::*;
pub use log::{CallLog, KernelLog, LogPlace, PlainLaunch, clear_log_place};
pub(crate) use log::{LoggedRanges, Logger};
pub(crate) use payload::{Payload, Shape, text_words, write_record};
pub use sole::PlainCall;
pub(crate) use wrapper::{
    Entry, Table, Wrapper, aim, for_each_arity, jump, redirect, table, wrappers,
};
