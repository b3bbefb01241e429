//! PC sampling.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_void};

use rocprof_pcs::{Configuration, Error, InstructionType, Method, Sampling, StallReason, Unit};

use crate::abi::*;
use crate::boundary::{Result, guard, outcome, required, status_of, warn};
use crate::{agents, buffers, contexts};

const METHODS: [(Method, rocprofiler_pc_sampling_method_t); 2] = [
    (Method::HostTrap, ROCPROFILER_PC_SAMPLING_METHOD_HOST_TRAP),
    (Method::Stochastic, ROCPROFILER_PC_SAMPLING_METHOD_STOCHASTIC),
];

const UNITS: [(Unit, rocprofiler_pc_sampling_unit_t); 3] = [
    (Unit::Instructions, ROCPROFILER_PC_SAMPLING_UNIT_INSTRUCTIONS),
    (Unit::Cycles, ROCPROFILER_PC_SAMPLING_UNIT_CYCLES),
    (Unit::Time, ROCPROFILER_PC_SAMPLING_UNIT_TIME),
];

fn from_c<R: Copy, C: PartialEq>(table: &[(R, C)], value: C) -> Result<R> {
    required(table.iter().find(|(_, c)| *c == value).map(|(rust, _)| *rust))
}

fn to_c<R: PartialEq, C: Copy>(table: &[(R, C)], value: R) -> Option<C> {
    table.iter().find(|(rust, _)| *rust == value).map(|(_, c)| *c)
}

fn configuration_for_c(offer: &Configuration) -> Option<rocprofiler_pc_sampling_configuration_t> {
    Some(rocprofiler_pc_sampling_configuration_t {
        size: size_of::<rocprofiler_pc_sampling_configuration_t>() as u64,
        method: to_c(&METHODS, offer.method)?,
        unit: to_c(&UNITS, offer.unit)?,
        min_interval: *offer.intervals.start() as usize,
        max_interval: *offer.intervals.end() as usize,
        flags: if offer.power_of_two {
            ROCPROFILER_PC_SAMPLING_CONFIGURATION_FLAGS_INTERVAL_POW2.0.into()
        } else {
            0
        },
    })
}

fn status(error: &Error) -> rocprofiler_status_t {
    match error {
        Error::Unsupported { asked, supported, .. }
            if supported.iter().any(|offer| offer.method == asked.method()) =>
        {
            ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT
        }
        Error::DriverTooOld { .. } | Error::NotInDriver { .. } => {
            ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_KERNEL
        }
        Error::Driver(_) => ROCPROFILER_STATUS_ERROR,
        _ => ROCPROFILER_STATUS_ERROR_NOT_AVAILABLE,
    }
}

/// Calls `callback` once, with the methods, units and intervals that an agent can be sampled with,
/// and returns its status. An agent that has none gives `ROCPROFILER_STATUS_ERROR_NOT_AVAILABLE`.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_query_pc_sampling_agent_configurations(
    agent_id: rocprofiler_agent_id_t,
    callback: rocprofiler_available_pc_sampling_configurations_cb_t,
    user_data: *mut c_void,
) -> rocprofiler_status_t {
    guard(|| {
        let (agent, callback) = (agents::find(agent_id)?, required(callback)?);
        // Tools ask this of every agent whether or not they will sample, so a failure draws no warning.
        let offers = rocprof_pcs::configurations(agent).map_err(|error| status(&error))?;
        let offers: Vec<_> = offers.iter().filter_map(configuration_for_c).collect();
        // SAFETY: the tool's callback gets an array that outlives the call, and its own pointer.
        outcome(unsafe { callback(offers.as_ptr(), offers.len(), user_data) })
    })
}

/// Has an agent sampled into a buffer while a context is active. Only while a tool is being
/// initialized, and once for each agent of a context. `flags` is ignored.
///
/// Samples that the GPU had no room for are added to the buffer's drop count. When a setting is
/// refused, what would work is written to standard error.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_configure_pc_sampling_service(
    context_id: rocprofiler_context_id_t,
    agent_id: rocprofiler_agent_id_t,
    method: rocprofiler_pc_sampling_method_t,
    unit: rocprofiler_pc_sampling_unit_t,
    interval: u64,
    buffer_id: rocprofiler_buffer_id_t,
    flags: c_int,
) -> rocprofiler_status_t {
    let _ = flags;
    contexts::configure(context_id, |draft| {
        let (agent, buffer) = (agents::find(agent_id)?, buffers::find(buffer_id)?);
        let sampling = Sampling::new(from_c(&METHODS, method)?, from_c(&UNITS, unit)?, interval);
        sampling.add_to(&mut draft.spec, agent, buffer).map_err(|error| match error.service() {
            Some(cause) => {
                warn(cause);
                status(cause)
            }
            None => status_of(error),
        })
    })
}

/// The name of an instruction type's enumerator, or null if there is no such type.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_get_pc_sampling_instruction_type_name(
    instruction_type: rocprofiler_pc_sampling_instruction_type_t,
) -> *const c_char {
    InstructionType::from_raw(instruction_type.0)
        .map_or(std::ptr::null(), |kind| kind.sdk_name().as_ptr())
}

/// The name of a stall reason's enumerator, or null if there is no such reason.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_get_pc_sampling_instruction_not_issued_reason_name(
    reason: rocprofiler_pc_sampling_instruction_not_issued_reason_t,
) -> *const c_char {
    StallReason::from_raw(reason.0).map_or(std::ptr::null(), |reason| reason.sdk_name().as_ptr())
}
