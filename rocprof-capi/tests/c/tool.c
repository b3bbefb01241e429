/* A tool library called NAME. It counts kernels, and says on standard output what happens to it.
 * FORCE_AT_LOAD: it also registers from its constructor. DECLINE: it does not want to run.
 * RESULT: what its `initialize` returns. */
#include "check.h"

#ifndef RESULT
#define RESULT 0
#endif

static rocprofiler_context_id_t context;
static rocprofiler_buffer_id_t buffer;
static size_t kernels;

static void on_records(rocprofiler_context_id_t context, rocprofiler_buffer_id_t buffer,
                       rocprofiler_record_header_t **headers, size_t count, void *data, uint64_t dropped) {
    kernels += count;
}

static int initialize(rocprofiler_client_finalize_t end, void *data) {
    printf("initialize %s\n", (const char *)data);
    OK(rocprofiler_create_context(&context));
    OK(rocprofiler_create_buffer(context, 65536, 60000, ROCPROFILER_BUFFER_POLICY_LOSSLESS, on_records, NULL, &buffer));
    OK(rocprofiler_configure_buffer_tracing_service(context, ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH, NULL, 0, buffer));
    OK(rocprofiler_start_context(context));
    return RESULT;
}

static void finalize(void *data) {
    OK(rocprofiler_flush_buffer(buffer));
    printf("finalize %s: %zu kernels\n", (const char *)data, kernels);
}

rocprofiler_tool_configure_result_t *
rocprofiler_configure(uint32_t version, const char *version_text, uint32_t priority, rocprofiler_client_id_t *id) {
    static rocprofiler_tool_configure_result_t result = {sizeof result, initialize, finalize, NAME};
    printf("configure %s: priority %u\n", NAME, priority);
#ifdef DECLINE
    result.size = 0;
#endif
    return result.size ? &result : NULL;
}

#ifdef FORCE_AT_LOAD
__attribute__((constructor)) static void at_load(void) {
    printf("force %s: %s\n", NAME, rocprofiler_get_status_name(rocprofiler_force_configure(rocprofiler_configure)));
}
#endif
