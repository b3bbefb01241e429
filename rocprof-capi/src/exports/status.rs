//! The names and descriptions of status codes.

use std::ffi::{CStr, c_char};

use rocprof_schema::function::c_text;

use crate::abi::*;

macro_rules! statuses {
    ($($status:ident => $description:literal,)*) => {
        /// The name and the description of a status.
        fn describe(status: rocprofiler_status_t) -> Option<(&'static CStr, &'static CStr)> {
            match status {
                $($status => Some((c_text(concat!(stringify!($status), "\0")), $description)),)*
                _ => None,
            }
        }
    };
}

statuses! {
    ROCPROFILER_STATUS_SUCCESS => c"Success",
    ROCPROFILER_STATUS_ERROR => c"The call failed; standard error may say why",
    ROCPROFILER_STATUS_ERROR_CONTEXT_NOT_FOUND => c"There is no context with this id",
    ROCPROFILER_STATUS_ERROR_BUFFER_NOT_FOUND => c"There is no buffer with this id",
    ROCPROFILER_STATUS_ERROR_KIND_NOT_FOUND => c"This kind is unknown to this library",
    ROCPROFILER_STATUS_ERROR_OPERATION_NOT_FOUND => c"This kind has no such operation",
    ROCPROFILER_STATUS_ERROR_THREAD_NOT_FOUND => c"There is no thread with this id",
    ROCPROFILER_STATUS_ERROR_AGENT_NOT_FOUND => c"There is no agent with this id",
    ROCPROFILER_STATUS_ERROR_COUNTER_NOT_FOUND => c"There is no counter with this id",
    ROCPROFILER_STATUS_ERROR_CONTEXT_ERROR => c"The context could not be created, started or stopped",
    ROCPROFILER_STATUS_ERROR_CONTEXT_INVALID => c"The context is not configured for this",
    ROCPROFILER_STATUS_ERROR_CONTEXT_NOT_STARTED => c"The context must be started first",
    ROCPROFILER_STATUS_ERROR_CONTEXT_CONFLICT => c"Another context, or another service of this one, excludes this",
    ROCPROFILER_STATUS_ERROR_CONTEXT_ID_NOT_ZERO => c"The context id must be zero before it is created",
    ROCPROFILER_STATUS_ERROR_BUFFER_BUSY => c"The buffer is delivering records",
    ROCPROFILER_STATUS_ERROR_SERVICE_ALREADY_CONFIGURED => c"This service is already configured",
    ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED => c"Configuration is closed: configure in the tool's initialize function, before starting the context",
    ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED => c"This is not implemented",
    ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_ABI => c"The caller was built for a layout that this library does not have",
    ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT => c"An argument is null or out of range",
    ROCPROFILER_STATUS_ERROR_METRIC_NOT_VALID_FOR_AGENT => c"This agent does not have this counter",
    ROCPROFILER_STATUS_ERROR_FINALIZED => c"Profiling has ended",
    ROCPROFILER_STATUS_ERROR_HSA_NOT_LOADED => c"The HSA runtime must be initialized first",
    ROCPROFILER_STATUS_ERROR_DIM_NOT_FOUND => c"The counter has no such dimension",
    ROCPROFILER_STATUS_ERROR_PROFILE_COUNTER_NOT_FOUND => c"A counter of the configuration is not defined for its agent",
    ROCPROFILER_STATUS_ERROR_AST_GENERATION_FAILED => c"The counter's expression is not valid",
    ROCPROFILER_STATUS_ERROR_AST_NOT_FOUND => c"The counter has no expression",
    ROCPROFILER_STATUS_ERROR_AQL_NO_EVENT_COORD => c"The aqlprofile library cannot place the counter in the hardware",
    ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_KERNEL => c"The amdgpu kernel driver is too old for this",
    ROCPROFILER_STATUS_ERROR_OUT_OF_RESOURCES => c"There is too little memory or space for this",
    ROCPROFILER_STATUS_ERROR_PROFILE_NOT_FOUND => c"There is no counter configuration with this id",
    ROCPROFILER_STATUS_ERROR_AGENT_DISPATCH_CONFLICT => c"Device counting and dispatch counting exclude each other",
    ROCPROFILER_STATUS_INTERNAL_NO_AGENT_CONTEXT => c"The context has no device counting service",
    ROCPROFILER_STATUS_ERROR_SAMPLE_RATE_EXCEEDED => c"The previous sample is still being read",
    ROCPROFILER_STATUS_ERROR_NO_PROFILE_QUEUE => c"The agent has no queue for profiling commands",
    ROCPROFILER_STATUS_ERROR_NO_HARDWARE_COUNTERS => c"The configuration holds no hardware counter",
    ROCPROFILER_STATUS_ERROR_AGENT_MISMATCH => c"The counter configuration was made for another agent",
    ROCPROFILER_STATUS_ERROR_NOT_AVAILABLE => c"The device or its driver does not offer this",
    ROCPROFILER_STATUS_ERROR_EXCEEDS_HW_LIMIT => c"The hardware cannot collect all of this at once",
    ROCPROFILER_STATUS_ERROR_AGENT_ARCH_NOT_SUPPORTED => c"This GPU architecture is not supported",
    ROCPROFILER_STATUS_ERROR_PERMISSION_DENIED => c"The process lacks the permission to profile this device",
    ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_REGISTER_VERSION => c"rocprofiler-register is too old for this",
}

/// The name of a status's enumerator, or null if there is none.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_get_status_name(status: rocprofiler_status_t) -> *const c_char {
    describe(status).map_or(std::ptr::null(), |(name, _)| name.as_ptr())
}

/// What a status means, or null if it is unknown.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_get_status_string(status: rocprofiler_status_t) -> *const c_char {
    describe(status).map_or(std::ptr::null(), |(_, description)| description.as_ptr())
}
