/* A tool that prints the name and duration of every kernel.
 *
 *     cc -shared -fPIC kernel_times.c -o libkernel_times.so $(pkg-config --cflags --libs rocprofiler-sdk)
 *     LD_PRELOAD=./libkernel_times.so ./your-program
 */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include <rocprofiler-sdk/rocprofiler.h>

static rocprofiler_context_id_t context;
static rocprofiler_buffer_id_t buffer;

/* Names by kernel id. Code is loaded on the program's threads, and records arrive on another. */
static pthread_mutex_t names_lock = PTHREAD_MUTEX_INITIALIZER;
static struct name {
    uint64_t kernel_id;
    const char *text;
    struct name *next;
} *names;

static void on_kernel_symbol(rocprofiler_callback_tracing_record_t record, rocprofiler_user_data_t *slot, void *data) {
    rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t *symbol = record.payload;
    struct name *name;
    /* AMD's library also sends operations that were not asked for. */
    if (record.operation != ROCPROFILER_CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER ||
        record.phase != ROCPROFILER_CALLBACK_PHASE_LOAD || !(name = malloc(sizeof *name)))
        return;
    pthread_mutex_lock(&names_lock);
    *name = (struct name){symbol->kernel_id, symbol->kernel_name, names};
    names = name;
    pthread_mutex_unlock(&names_lock);
}

static void on_records(rocprofiler_context_id_t context, rocprofiler_buffer_id_t buffer,
                       rocprofiler_record_header_t **headers, size_t count, void *data, uint64_t dropped) {
    pthread_mutex_lock(&names_lock);
    for (size_t i = 0; i < count; i++) {
        rocprofiler_buffer_tracing_kernel_dispatch_record_t *dispatch = headers[i]->payload;
        struct name *name = names;
        while (name && name->kernel_id != dispatch->dispatch_info.kernel_id)
            name = name->next;
        fprintf(stderr, "%10.3f us  %s\n", (dispatch->end_timestamp - dispatch->start_timestamp) / 1e3, name ? name->text : "?");
    }
    pthread_mutex_unlock(&names_lock);
}

static int succeeded(rocprofiler_status_t status) {
    if (status != ROCPROFILER_STATUS_SUCCESS)
        fprintf(stderr, "kernel_times: %s\n", rocprofiler_get_status_string(status));
    return status == ROCPROFILER_STATUS_SUCCESS;
}

static int initialize(rocprofiler_client_finalize_t end_early, void *data) {
    rocprofiler_tracing_operation_t symbols = ROCPROFILER_CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER;
    int started =
        succeeded(rocprofiler_create_context(&context)) &&
        succeeded(rocprofiler_create_buffer(context, 1 << 20, 1 << 19, ROCPROFILER_BUFFER_POLICY_LOSSLESS, on_records, NULL, &buffer)) &&
        succeeded(rocprofiler_configure_callback_tracing_service(context, ROCPROFILER_CALLBACK_TRACING_CODE_OBJECT, &symbols, 1, on_kernel_symbol, NULL)) &&
        succeeded(rocprofiler_configure_buffer_tracing_service(context, ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH, NULL, 0, buffer)) &&
        succeeded(rocprofiler_start_context(context));
    return started ? 0 : -1;
}

static void finalize(void *data) { succeeded(rocprofiler_flush_buffer(buffer)); }

rocprofiler_tool_configure_result_t *
rocprofiler_configure(uint32_t version, const char *version_text, uint32_t priority, rocprofiler_client_id_t *id) {
    static rocprofiler_tool_configure_result_t result = {sizeof result, initialize, finalize, NULL};
    id->name = "kernel_times";
    return &result;
}
