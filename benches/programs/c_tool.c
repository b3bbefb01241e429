/* c_tool WORK COUNT CODE_OBJECT MODE: the workload under a tool that only counts, written for any
 * librocprofiler-sdk.so.1. MODE is stopped, callback, buffered or counters. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <rocprofiler-sdk/rocprofiler.h>

#define CHECK(call) ((call) == ROCPROFILER_STATUS_SUCCESS ? (void)0 : (fprintf(stderr, "%s failed\n", #call), exit(1)))

void workload(const char *name, long count, const char *kernels, void (*flush)(void));

static const char *work, *mode;
static rocprofiler_context_id_t context;
static rocprofiler_buffer_id_t buffer;
static rocprofiler_counter_config_id_t counter_config;
static long records;

static int is(const char *text, const char *wanted) { return strcmp(text, wanted) == 0; }

static void on_call(rocprofiler_callback_tracing_record_t record, rocprofiler_user_data_t *slot, void *data) { records++; }

static void on_records(rocprofiler_context_id_t context, rocprofiler_buffer_id_t buffer,
                       rocprofiler_record_header_t **headers, size_t count, void *data, uint64_t dropped) {
    records += count;
}

static rocprofiler_status_t on_counters(rocprofiler_agent_id_t agent, rocprofiler_counter_id_t *counters, size_t count, void *data) {
    for (size_t i = 0; i < count; i++) {
        rocprofiler_counter_info_v0_t info;
        CHECK(rocprofiler_query_counter_info(counters[i], ROCPROFILER_COUNTER_INFO_VERSION_0, &info));
        if (is(info.name, "SQ_WAVES"))
            CHECK(rocprofiler_create_counter_config(agent, counters + i, 1, &counter_config));
    }
    return ROCPROFILER_STATUS_SUCCESS;
}

static void on_dispatch(rocprofiler_dispatch_counting_service_data_t dispatch, rocprofiler_counter_config_id_t *config,
                        rocprofiler_user_data_t *slot, void *data) {
    if (!counter_config.handle)
        CHECK(rocprofiler_iterate_agent_supported_counters(dispatch.dispatch_info.agent_id, on_counters, NULL));
    *config = counter_config;
}

static void on_values(rocprofiler_dispatch_counting_service_data_t dispatch, rocprofiler_counter_record_t *values,
                      size_t count, rocprofiler_user_data_t slot, void *data) {
    __atomic_fetch_add(&records, count > 0, __ATOMIC_RELAXED);
}

static void record(rocprofiler_buffer_tracing_kind_t kind, rocprofiler_tracing_operation_t *operation) {
    CHECK(rocprofiler_configure_buffer_tracing_service(context, kind, operation, operation != NULL, buffer));
}

static int initialize(rocprofiler_client_finalize_t end_early, void *data) {
    rocprofiler_tracing_operation_t load = ROCPROFILER_HSA_CORE_API_ID_hsa_signal_load_relaxed;
    rocprofiler_tracing_operation_t get_device = ROCPROFILER_HIP_RUNTIME_API_ID_hipGetDevice;
    rocprofiler_tracing_operation_t launch = ROCPROFILER_HIP_RUNTIME_API_ID_hipModuleLaunchKernel;
    CHECK(rocprofiler_create_context(&context));
    CHECK(rocprofiler_create_buffer(context, 1 << 20, 1 << 19, ROCPROFILER_BUFFER_POLICY_LOSSLESS, on_records, NULL, &buffer));
    if (is(mode, "counters"))
        CHECK(rocprofiler_configure_callback_dispatch_counting_service(context, on_dispatch, NULL, on_values, NULL));
    else if (is(mode, "callback"))
        CHECK(rocprofiler_configure_callback_tracing_service(context, ROCPROFILER_CALLBACK_TRACING_HSA_CORE_API, &load, 1, on_call, NULL));
    else if (is(work, "range"))
        record(ROCPROFILER_BUFFER_TRACING_MARKER_CORE_API, NULL);
    else if (is(work, "dispatch"))
        record(ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH, NULL);
    else if (is(work, "copy"))
        record(ROCPROFILER_BUFFER_TRACING_MEMORY_COPY, NULL);
    else if (is(work, "hip-call"))
        record(ROCPROFILER_BUFFER_TRACING_HIP_RUNTIME_API, &get_device);
    else if (is(work, "hip-launch"))
        record(ROCPROFILER_BUFFER_TRACING_HIP_RUNTIME_API, &launch), record(ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH, NULL);
    else
        record(ROCPROFILER_BUFFER_TRACING_HSA_CORE_API, &load);
    if (!is(mode, "stopped"))
        CHECK(rocprofiler_start_context(context));
    return 0;
}

static void flush(void) { CHECK(rocprofiler_flush_buffer(buffer)); }

rocprofiler_tool_configure_result_t *
rocprofiler_configure(uint32_t version, const char *version_text, uint32_t priority, rocprofiler_client_id_t *id) {
    static rocprofiler_tool_configure_result_t result = {sizeof result, initialize, NULL, NULL};
    id->name = "overhead";
    return &result;
}

int main(int argc, char **argv) {
    if (argc < 5)
        return 2;
    work = argv[1];
    mode = argv[4];
    workload(work, atol(argv[2]), argv[3], flush);
    printf("records %ld\n", records);
}
