/* Mistakes of callers, each of which gets a status. */
#include "check.h"

#define CALLBACK(kind) ROCPROFILER_CALLBACK_TRACING_##kind
#define BUFFERED(kind) ROCPROFILER_BUFFER_TRACING_##kind
#define LOSSLESS ROCPROFILER_BUFFER_POLICY_LOSSLESS

static rocprofiler_context_id_t context, no_context = {12345};
static rocprofiler_buffer_id_t buffer, spare, no_buffer = {12345};

static void on_event(rocprofiler_callback_tracing_record_t record, rocprofiler_user_data_t *slot, void *data) {}

static void on_records(rocprofiler_context_id_t context, rocprofiler_buffer_id_t buffer,
                       rocprofiler_record_header_t **headers, size_t count, void *data, uint64_t dropped) {}

static int on_request(uint64_t thread, rocprofiler_context_id_t context, rocprofiler_external_correlation_id_request_kind_t kind,
                      int32_t operation, uint64_t internal, rocprofiler_user_data_t *external, void *data) {
    return 0;
}

static int on_argument(rocprofiler_callback_tracing_kind_t kind, int32_t operation, uint32_t number, const void *address,
                       int32_t indirection, const char *type, const char *name, const char *value, int32_t dereferenced, void *data) {
    FAIL("a record with no arguments gave %s", name);
}

static void create(void) {
    OK(rocprofiler_create_context(&context));
    OK(rocprofiler_create_buffer(context, 4096, 4096, LOSSLESS, on_records, NULL, &buffer));
}

static void pass_null_pointers(void) {
    create();
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_create_context(NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_context_is_active(context, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_context_is_valid(context, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_create_buffer(context, 4096, 0, LOSSLESS, on_records, NULL, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_create_callback_thread(NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_configure_callback_tracing_service(context, CALLBACK(HSA_CORE_API), NULL, 0, NULL, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_configure_callback_tracing_service(context, CALLBACK(HSA_CORE_API), NULL, 2, on_event, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_configure_buffer_tracing_service(context, BUFFERED(HSA_CORE_API), NULL, 2, buffer));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_configure_external_correlation_id_request_service(context, NULL, 0, NULL, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_at_intercept_table_registration(NULL, ROCPROFILER_HSA_TABLE, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_force_configure(NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_is_initialized(NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_is_finalized(NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_ompt_is_initialized(NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_ompt_is_finalized(NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_get_timestamp(NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_get_thread_id(NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_get_version_triplet(NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_query_available_agents(ROCPROFILER_AGENT_INFO_VERSION_0, NULL, 0, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_iterate_callback_tracing_kinds(NULL, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_iterate_buffer_tracing_kinds(NULL, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_iterate_callback_tracing_kind_operations(CALLBACK(HSA_CORE_API), NULL, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_iterate_buffer_tracing_kind_operations(BUFFERED(HSA_CORE_API), NULL, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_iterate_buffer_tracing_record_args((rocprofiler_record_header_t){0}, NULL, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_iterate_callback_tracing_kind_operation_args(
                                      (rocprofiler_callback_tracing_record_t){.kind = CALLBACK(HSA_CORE_API)}, on_argument, 1, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_set_api_table(NULL, 0, 0, NULL, 0));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_set_api_table("hsa", 0, 0, NULL, 1));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_set_api_table("hsa", 0, 0, (void *[]){NULL}, 1));
}

static void null_pointers(void) { start_tool(pass_null_pointers, NULL); }

static void pass_bad_handles(void) {
    int state = 7;
    create();
    GIVES(ERROR_CONTEXT_ID_NOT_ZERO, rocprofiler_create_context(&context));
    GIVES(ERROR_SERVICE_ALREADY_CONFIGURED, rocprofiler_create_buffer(context, 4096, 0, LOSSLESS, on_records, NULL, &buffer));
    GIVES(ERROR_CONTEXT_NOT_FOUND, rocprofiler_start_context(ROCPROFILER_CONTEXT_NONE));
    GIVES(ERROR_CONTEXT_NOT_FOUND, rocprofiler_stop_context(no_context));
    GIVES(ERROR_CONTEXT_NOT_FOUND, rocprofiler_context_is_valid(no_context, &state));
    EQUAL(state, 0);
    GIVES(ERROR_CONTEXT_NOT_FOUND, rocprofiler_context_is_active(no_context, &state));
    GIVES(ERROR_CONTEXT_NOT_FOUND, rocprofiler_configure_callback_tracing_service(no_context, CALLBACK(CODE_OBJECT), NULL, 0, on_event, NULL));
    GIVES(ERROR_CONTEXT_NOT_FOUND, rocprofiler_push_external_correlation_id(no_context, gettid(), (rocprofiler_user_data_t){0}));
    GIVES(ERROR_CONTEXT_NOT_FOUND, rocprofiler_pop_external_correlation_id(no_context, gettid(), NULL));
    GIVES(ERROR_BUFFER_NOT_FOUND, rocprofiler_configure_buffer_tracing_service(context, BUFFERED(MEMORY_COPY), NULL, 0, no_buffer));
    GIVES(ERROR_BUFFER_NOT_FOUND, rocprofiler_flush_buffer((rocprofiler_buffer_id_t){0}));
    GIVES(ERROR_BUFFER_NOT_FOUND, rocprofiler_destroy_buffer(no_buffer));
    GIVES(ERROR_BUFFER_NOT_FOUND, rocprofiler_assign_callback_thread(no_buffer, (rocprofiler_callback_thread_t){0}));
    GIVES(ERROR_THREAD_NOT_FOUND, rocprofiler_assign_callback_thread(buffer, (rocprofiler_callback_thread_t){99}));
    OK(rocprofiler_context_is_valid(context, &state));
    EQUAL(state, 1);
}

static void bad_handles(void) { start_tool(pass_bad_handles, NULL); }

static void pass_unknown_values(void) {
    const char *name = "stale";
    uint64_t payload[32] = {sizeof payload};
    int32_t negative = -1;
    rocprofiler_external_correlation_id_request_kind_t request = ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_LAST;
    create();
    GIVES(ERROR_KIND_NOT_FOUND, rocprofiler_configure_callback_tracing_service(context, CALLBACK(NONE), NULL, 0, on_event, NULL));
    GIVES(ERROR_KIND_NOT_FOUND, rocprofiler_configure_callback_tracing_service(context, CALLBACK(LAST), NULL, 0, on_event, NULL));
    GIVES(ERROR_KIND_NOT_FOUND, rocprofiler_configure_buffer_tracing_service(context, -1, NULL, 0, buffer));
    GIVES(ERROR_KIND_NOT_FOUND, rocprofiler_configure_external_correlation_id_request_service(context, &request, 1, on_request, NULL));
    GIVES(ERROR_OPERATION_NOT_FOUND, rocprofiler_configure_buffer_tracing_service(context, BUFFERED(HSA_CORE_API), &negative, 1, buffer));
    GIVES(ERROR_KIND_NOT_FOUND, rocprofiler_query_callback_tracing_kind_name(CALLBACK(LAST), &name, NULL));
    CHECK(!name);
    GIVES(ERROR_KIND_NOT_FOUND, rocprofiler_query_buffer_tracing_kind_operation_name(BUFFERED(LAST), 0, &name, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_query_buffer_tracing_kind_operation_name(BUFFERED(NONE), 0, &name, NULL));
    GIVES(ERROR_OPERATION_NOT_FOUND, rocprofiler_query_buffer_tracing_kind_operation_name(BUFFERED(HIP_RUNTIME_API), 9999, &name, NULL));
    GIVES(ERROR_OPERATION_NOT_FOUND, rocprofiler_query_callback_tracing_kind_operation_name(CALLBACK(CODE_OBJECT), -1, &name, NULL));
    GIVES(ERROR_KIND_NOT_FOUND, rocprofiler_query_intercept_table_name(3, &name, NULL));
    GIVES(ERROR_NOT_IMPLEMENTED, rocprofiler_iterate_callback_tracing_kind_operation_args(
        (rocprofiler_callback_tracing_record_t){.kind = CALLBACK(CODE_OBJECT), .payload = payload}, on_argument, 1, NULL));
    GIVES(ERROR_OPERATION_NOT_FOUND, rocprofiler_iterate_callback_tracing_kind_operation_args(
        (rocprofiler_callback_tracing_record_t){.kind = CALLBACK(HSA_CORE_API), .operation = 9999, .payload = payload}, on_argument, 1, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_create_buffer(context, 4096, 0, ROCPROFILER_BUFFER_POLICY_LAST, on_records, NULL, &spare));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_set_api_table("roctx", 0, 0, (void *[]){payload}, 1));
    CHECK(!rocprofiler_get_status_name(ROCPROFILER_STATUS_LAST) && !rocprofiler_get_status_string(-1));

    /* A refused call leaves the kind free. */
    OK(rocprofiler_configure_buffer_tracing_service(context, BUFFERED(HSA_CORE_API), NULL, 0, buffer));
    GIVES(ERROR_SERVICE_ALREADY_CONFIGURED, rocprofiler_configure_buffer_tracing_service(context, BUFFERED(HSA_CORE_API), NULL, 0, buffer));
    OK(rocprofiler_configure_callback_tracing_service(context, CALLBACK(HSA_CORE_API), NULL, 0, on_event, NULL));
    GIVES(ERROR_SERVICE_ALREADY_CONFIGURED, rocprofiler_configure_callback_tracing_service(context, CALLBACK(HSA_CORE_API), NULL, 0, on_event, NULL));
}

static void unknown_values(void) { start_tool(pass_unknown_values, NULL); }

static void wrong_phase(void) {
    rocprofiler_context_id_t late = {0};
    rocprofiler_callback_thread_t thread;
    GIVES(ERROR_CONFIGURATION_LOCKED, rocprofiler_create_context(&late));
    start_tool(create, NULL);
    GIVES(ERROR_CONFIGURATION_LOCKED, rocprofiler_create_context(&late));
    GIVES(ERROR_CONFIGURATION_LOCKED, rocprofiler_create_buffer(context, 4096, 0, LOSSLESS, on_records, NULL, &spare));
    GIVES(ERROR_CONFIGURATION_LOCKED, rocprofiler_create_callback_thread(&thread));
    GIVES(ERROR_CONFIGURATION_LOCKED, rocprofiler_assign_callback_thread(buffer, (rocprofiler_callback_thread_t){0}));
    GIVES(ERROR_CONFIGURATION_LOCKED, rocprofiler_configure_buffer_tracing_service(context, BUFFERED(MEMORY_COPY), NULL, 0, buffer));
    GIVES(ERROR_CONFIGURATION_LOCKED, rocprofiler_configure_callback_tracing_service(context, CALLBACK(CODE_OBJECT), NULL, 0, on_event, NULL));
    GIVES(ERROR_CONFIGURATION_LOCKED, rocprofiler_configure_external_correlation_id_request_service(context, NULL, 0, on_request, NULL));
    OK(rocprofiler_start_context(context));
    OK(rocprofiler_flush_buffer(buffer));
}

SCENARIOS(SCENARIO(null_pointers), SCENARIO(bad_handles), SCENARIO(unknown_values), SCENARIO(wrong_phase))
