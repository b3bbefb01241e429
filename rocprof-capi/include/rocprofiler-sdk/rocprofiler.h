/* The C interface of rocprof-rs, binary compatible with rocprofiler-sdk. Link with -lrocprofiler-sdk.
 *
 * A null pointer, stale handle, unknown kind or call in the wrong phase gets a status.
 * Strings and agents that the library hands out live until the process ends.
 */
#pragma once

#include <rocprofiler-sdk/fwd.h>

/* Tools rely on getting these from here. */
#include <assert.h>
#include <string.h>

ROCPROFILER_EXTERN_C_INIT

/**
 * Defined by a tool, and called once: before the runtime starts, with the interface's `version`
 * (major * 10000 + minor * 100 + patch) and the number of tools before this one as `priority`.
 * Return the tool's functions, or NULL to decline. `client_id` stays valid.
 */
ROCPROFILER_PUBLIC_API rocprofiler_tool_configure_result_t*
rocprofiler_configure(uint32_t version, const char* runtime_version, uint32_t priority, rocprofiler_client_id_t* client_id);

/**
 * Defined by a tool that can be attached to a running process, and called just after `rocprofiler_configure`.
 * `tool_attach` is called at each attach with the tool's contexts, which it starts. They are stopped
 * and flushed before `tool_detach`.
 */
ROCPROFILER_PUBLIC_API rocprofiler_tool_configure_attach_result_t*
rocprofiler_configure_attach(uint32_t version, const char* runtime_version, uint32_t priority, rocprofiler_client_id_t* client_id);

#include <rocprofiler-sdk/generated/counters.h>
#include <rocprofiler-sdk/generated/pc_sampling.h>
#include <rocprofiler-sdk/generated/thread_trace.h>
#include <rocprofiler-sdk/generated/tracing.h>

/* Tells the library that this tool's callbacks have these headers' signatures, whichever ROCm it runs on. */
extern const char rocprof_rs_headers __attribute__((weak, visibility("default")));
static const char* const rocprof_rs_built_with __attribute__((used)) = &rocprof_rs_headers;

/* Older names. They are not macros, since tools paste suffixes on them. */
static inline rocprofiler_status_t
rocprofiler_create_profile_config(rocprofiler_agent_id_t agent_id, rocprofiler_counter_id_t* counters_list, size_t counters_count, rocprofiler_counter_config_id_t* config_id)
{
    return rocprofiler_create_counter_config(agent_id, counters_list, counters_count, config_id);
}

static inline rocprofiler_status_t
rocprofiler_destroy_profile_config(rocprofiler_counter_config_id_t config_id)
{
    return rocprofiler_destroy_counter_config(config_id);
}

ROCPROFILER_EXTERN_C_FINI
