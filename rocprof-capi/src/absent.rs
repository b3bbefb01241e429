//! Functions of services that we do not have, for the programs that link against them.
#![allow(unsafe_code)]

use crate::abi::*;

/// The caller removes its arguments, so one body does for any.
macro_rules! not_implemented {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> rocprofiler_status_t {
            ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED
        }
    )*};
}

not_implemented! {
    rocprofiler_spm_query_agent_configurations
    rocprofiler_spm_iterate_agent_supported_counters
    rocprofiler_spm_create_counter_config
    rocprofiler_spm_destroy_counter_config
    rocprofiler_spm_configure_callback_dispatch_service
    rocprofiler_spm_configure_buffer_dispatch_service
}
