/* A tool that gets ready to trace kernels, copies and HIP calls, as a framework's does, and never starts. */
#include <stdio.h>

#include <rocprofiler-sdk/rocprofiler.h>

static rocprofiler_buffer_id_t buffer;
static size_t records;

static void on_records(rocprofiler_context_id_t context, rocprofiler_buffer_id_t buffer,
                       rocprofiler_record_header_t **headers, size_t count, void *data, uint64_t dropped) {
    records += count + dropped;
}

static int initialize(rocprofiler_client_finalize_t end_early, void *data) {
    const rocprofiler_buffer_tracing_kind_t kinds[] = {ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH,
                                                       ROCPROFILER_BUFFER_TRACING_MEMORY_COPY,
                                                       ROCPROFILER_BUFFER_TRACING_HIP_RUNTIME_API};
    rocprofiler_context_id_t context = {0};
    if (rocprofiler_create_context(&context) ||
        rocprofiler_create_buffer(context, 1 << 20, 1 << 19, ROCPROFILER_BUFFER_POLICY_LOSSLESS, on_records, NULL, &buffer))
        return -1;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (rocprofiler_configure_buffer_tracing_service(context, kinds[i], NULL, 0, buffer))
            return -1;
    puts("configured");
    return 0;
}

static void finalize(void *data) {
    if (rocprofiler_flush_buffer(buffer) == ROCPROFILER_STATUS_SUCCESS)
        printf("%zu records\n", records);
}

rocprofiler_tool_configure_result_t *
rocprofiler_configure(uint32_t version, const char *version_text, uint32_t priority, rocprofiler_client_id_t *id) {
    static rocprofiler_tool_configure_result_t result = {sizeof result, initialize, finalize, NULL};
    id->name = "idle_tool";
    return &result;
}
