/* A tool that can be attached. It says on standard output what happens to it, and what it has seen. */
#include <stdio.h>
#include <stdlib.h>

#include <rocprofiler-sdk/rocprofiler.h>

#define SAY(...) (printf(__VA_ARGS__), putchar('\n'), fflush(stdout))

static size_t kernels;

static void on_records(rocprofiler_context_id_t context, rocprofiler_buffer_id_t buffer,
                       rocprofiler_record_header_t **headers, size_t count, void *data, uint64_t dropped) {
    kernels += count;
}

static int initialize(rocprofiler_client_finalize_t end, void *data) {
    rocprofiler_context_id_t context = {0};
    rocprofiler_buffer_id_t buffer;
    SAY("initialize");
    return rocprofiler_create_context(&context) ||
           rocprofiler_create_buffer(context, 65536, 60000, ROCPROFILER_BUFFER_POLICY_LOSSLESS, on_records, NULL, &buffer) ||
           rocprofiler_configure_buffer_tracing_service(context, ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH, NULL, 0, buffer);
}

static void finalize(void *data) { SAY("finalize"); }

static int attach(rocprofiler_client_detach_t end, rocprofiler_context_id_t *contexts, uint64_t count, void *data) {
    SAY("attach %s, %d context", getenv("ROCPROF_TEST_SETTING"), (int)count);
    return rocprofiler_start_context(contexts[0]);
}

static void detach(void *data) {
    SAY("detach after %zu kernels", kernels);
    kernels = 0;
}

rocprofiler_tool_configure_result_t *
rocprofiler_configure(uint32_t version, const char *version_text, uint32_t priority, rocprofiler_client_id_t *id) {
    static rocprofiler_tool_configure_result_t result = {sizeof result, initialize, finalize, NULL};
    SAY("configure");
    return &result;
}

rocprofiler_tool_configure_attach_result_t *
rocprofiler_configure_attach(uint32_t version, const char *version_text, uint32_t priority, rocprofiler_client_id_t *id) {
    static rocprofiler_tool_configure_attach_result_t result = {sizeof result, attach, detach, NULL};
    SAY("configure_attach");
    return &result;
}
