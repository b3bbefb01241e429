//! Counter definitions, and dispatch and device counting.
#![allow(unsafe_code)]

mod catalogue;
mod configs;
mod queries;
mod services;

use rocprof_counters::{Definition, Error};

use crate::abi::*;
use crate::boundary::{self, warn};

/// The status for an error. Where a status says too little, the user is told the rest.
fn status_of(error: Error) -> rocprofiler_status_t {
    let status = match error {
        Error::Core(error) => return boundary::status_of(error),
        // Tools find the limit by trying, and poll until the runtime is up.
        Error::ExceedsBlock { .. } => return ROCPROFILER_STATUS_ERROR_EXCEEDS_HW_LIMIT,
        Error::NotStarted => return ROCPROFILER_STATUS_ERROR_CONTEXT_NOT_STARTED,
        Error::NoRuntime => return ROCPROFILER_STATUS_ERROR_HSA_NOT_LOADED,
        Error::NoDeviceCounting => return ROCPROFILER_STATUS_ERROR_CONTEXT_INVALID,
        Error::NoBuffer => return ROCPROFILER_STATUS_ERROR_BUFFER_NOT_FOUND,
        Error::InvalidName { .. } => ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT,
        Error::Syntax { .. } | Error::Broken { .. } => {
            ROCPROFILER_STATUS_ERROR_AST_GENERATION_FAILED
        }
        Error::UnknownCounter { .. } => ROCPROFILER_STATUS_ERROR_COUNTER_NOT_FOUND,
        Error::UnknownArchitecture { .. } => ROCPROFILER_STATUS_ERROR_AGENT_ARCH_NOT_SUPPORTED,
        Error::TooLarge { .. } => ROCPROFILER_STATUS_ERROR_OUT_OF_RESOURCES,
        Error::NoLibrary(_) => ROCPROFILER_STATUS_ERROR_NOT_AVAILABLE,
        _ => ROCPROFILER_STATUS_ERROR,
    };
    warn(error);
    status
}

/// A counter's name and, if hardware counts it, its block and its number there.
pub(crate) fn event_of(
    id: rocprofiler_counter_id_t,
) -> boundary::Result<(&'static str, Option<(String, u32)>)> {
    let definitions = catalogue::definitions();
    let (name, counters) = definitions.find(id)?;
    match counters.get(name).map(|counter| counter.definition()) {
        Some(Definition::Event { block, number, .. }) => {
            Ok((name, Some((block.to_string(), *number))))
        }
        _ => Ok((name, None)),
    }
}
