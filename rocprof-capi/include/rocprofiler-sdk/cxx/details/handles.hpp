// The types that are one 64-bit `handle`. HSA's are among them where its headers are installed.
#pragma once

#include <rocprofiler-sdk/rocprofiler.h>

#if __has_include(<hsa/hsa_ext_amd.h>)
#    include <hsa/hsa_ext_amd.h>
#    define ROCPROF_RS_EACH_HSA_HANDLE(DO) \
        DO(hsa_agent_t) DO(hsa_signal_t) DO(hsa_executable_t) DO(hsa_region_t) DO(hsa_amd_memory_pool_t)
#else
#    define ROCPROF_RS_EACH_HSA_HANDLE(DO)
#endif

#define ROCPROF_RS_EACH_HANDLE(DO)                                                                     \
    DO(rocprofiler_address_t) DO(rocprofiler_agent_id_t) DO(rocprofiler_buffer_id_t)                   \
    DO(rocprofiler_callback_thread_t) DO(rocprofiler_context_id_t) DO(rocprofiler_counter_config_id_t) \
    DO(rocprofiler_counter_id_t) DO(rocprofiler_queue_id_t) DO(rocprofiler_stream_id_t)                \
    DO(rocprofiler_thread_trace_decoder_id_t) ROCPROF_RS_EACH_HSA_HANDLE(DO)
