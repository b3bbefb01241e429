/* A tool for the program `hip_streams`. At the end it checks that calls, kernels and copies fit together. */
#include "check.h"

#define HIP(name) ROCPROFILER_HIP_RUNTIME_API_ID_##name

typedef rocprofiler_buffer_tracing_hip_api_ext_record_t call_record;

static rocprofiler_context_id_t context;
static rocprofiler_buffer_id_t buffer;

static call_record calls[256];
static rocprofiler_buffer_tracing_kernel_dispatch_record_t kernels[64];
static rocprofiler_buffer_tracing_memory_copy_record_t copies[64];
static rocprofiler_correlation_id_t hsa_copies[64];
static size_t hsa_copy_count, call_count, kernel_count, copy_count, plain_calls;
static const char *kernel_names[256];
static uint64_t requests[64];
static int request_count, host_symbols, streams;

static int print_argument(rocprofiler_callback_tracing_kind_t kind, int32_t operation, uint32_t number, const void *address,
                          int32_t indirection, const char *type, const char *name, const char *value, int32_t dereferenced, void *data) {
    if (!strcmp(name, "sizeBytes") || !strcmp(name, "size"))
        printf(" %s=%zu", name, *(const size_t *)address);
    else if (!strcmp(name, "numBlocks") || !strcmp(name, "dimBlocks"))
        printf(" %s=%u", name, ((const rocprofiler_dim3_t *)address)->x);
    else if (!strcmp(name, "kind"))
        printf(" %s=%d", name, *(const int *)address);
    else
        printf(" %s", name);
    return 0;
}

static void on_call(rocprofiler_callback_tracing_record_t record, rocprofiler_user_data_t *slot, void *data) {
    rocprofiler_callback_tracing_hip_api_data_t *call = record.payload;
    const char *name;
    if (record.phase == ROCPROFILER_CALLBACK_PHASE_ENTER)
        return;
    EQUAL(call->retval.hipError_t_retval, 0);
    if (record.operation == HIP(hipLaunchKernel))
        EQUAL(call->args.hipLaunchKernel.dimBlocks.x, 64);
    OK(rocprofiler_query_callback_tracing_kind_operation_name(record.kind, record.operation, &name, NULL));
    printf("%s", name);
    OK(rocprofiler_iterate_callback_tracing_kind_operation_args(record, print_argument, 1, NULL));
    printf("\n");
}

static void on_code(rocprofiler_callback_tracing_record_t record, rocprofiler_user_data_t *slot, void *data) {
    rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t *symbol = record.payload;
    rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t *host = record.payload;
    if (record.phase != ROCPROFILER_CALLBACK_PHASE_LOAD)
        return;
    if (record.operation == ROCPROFILER_CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER) {
        CHECK(symbol->kernel_id < COUNT(kernel_names));
        kernel_names[symbol->kernel_id] = symbol->kernel_name;
    } else if (record.operation == ROCPROFILER_CODE_OBJECT_HOST_KERNEL_SYMBOL_REGISTER) {
        CHECK(!strncmp(kernel_names[host->kernel_id], host->device_function, strlen(host->device_function)));
        host_symbols++;
    }
}

static void on_stream(rocprofiler_callback_tracing_record_t record, rocprofiler_user_data_t *slot, void *data) { streams++; }

static int on_request(uint64_t thread, rocprofiler_context_id_t context, rocprofiler_external_correlation_id_request_kind_t kind,
                      int32_t operation, uint64_t internal, rocprofiler_user_data_t *external, void *data) {
    EQUAL(gettid(), getpid());
    CHECK(request_count < (int)COUNT(requests));
    external->value = request_count;
    requests[request_count++] = internal;
    return 0;
}

static int find_size(rocprofiler_buffer_tracing_kind_t kind, int32_t operation, uint32_t number, const void *address,
                     int32_t indirection, const char *type, const char *name, const char *value, void *size) {
    if (strcmp(name, "sizeBytes"))
        return 0;
    *(long *)size = atol(value);
    return 1;
}

#define KEEP(array, count) (CHECK(count < COUNT(array)), memcpy(&array[count++], headers[i]->payload, sizeof array[0]))

static void on_records(rocprofiler_context_id_t context, rocprofiler_buffer_id_t buffer,
                       rocprofiler_record_header_t **headers, size_t count, void *data, uint64_t dropped) {
    for (size_t i = 0; i < count; i++) {
        long size = 0;
        switch (headers[i]->kind) {
        case ROCPROFILER_BUFFER_TRACING_HIP_RUNTIME_API: plain_calls++; break;
        case ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH: KEEP(kernels, kernel_count); break;
        case ROCPROFILER_BUFFER_TRACING_MEMORY_COPY: KEEP(copies, copy_count); break;
        case ROCPROFILER_BUFFER_TRACING_HIP_RUNTIME_API_EXT:
            KEEP(calls, call_count);
            OK(rocprofiler_iterate_buffer_tracing_record_args(*headers[i], find_size, &size));
            if (calls[call_count - 1].operation == HIP(hipMemcpyAsync))
                EQUAL(size, 1 << 20);
            break;
        case ROCPROFILER_BUFFER_TRACING_HSA_AMD_EXT_API:
            CHECK(hsa_copy_count < COUNT(hsa_copies));
            hsa_copies[hsa_copy_count++] = ((rocprofiler_buffer_tracing_hsa_api_record_t *)headers[i]->payload)->correlation_id;
            break;
        default: FAIL("kind %u was not asked for", headers[i]->kind);
        }
    }
}

static const call_record *call_with_id(uint64_t id) {
    for (size_t i = 0; i < call_count; i++)
        if (calls[i].correlation_id.internal == id)
            return &calls[i];
    FAIL("no call has the id %lu", id);
}

/* A copy has the id of HSA's call, whose ancestor is HIP's. */
static uint64_t ancestor_of_copy(uint64_t id) {
    for (size_t i = 0; i < hsa_copy_count; i++)
        if (hsa_copies[i].internal == id)
            return hsa_copies[i].ancestor;
    FAIL("no call of HSA's has the id %lu", id);
}

static void finalize(void *data) {
    OK(rocprofiler_flush_buffer(buffer));
    EQUAL(plain_calls, call_count);
    EQUAL(streams, 2);
    CHECK(host_symbols >= 4);
    EQUAL(request_count, kernel_count);

    for (int request = 0; request < request_count; request++) {
        for (size_t i = 0; i < kernel_count; i++) {
            if (kernels[i].correlation_id.external.value != (uint64_t)request)
                continue;
            const call_record *call = call_with_id(kernels[i].correlation_id.internal);
            EQUAL(requests[request], call->correlation_id.internal);
            CHECK(call->start_timestamp <= kernels[i].start_timestamp);
            CHECK(call->operation == HIP(hipLaunchKernel) || call->operation == HIP(hipGraphLaunch));
            int shares_launch = request > 0 && requests[request] == requests[request - 1];
            printf("kernel %s %s\n", shares_launch ? "same" : call->operation == HIP(hipGraphLaunch) ? "graph" : "launch",
                   kernel_names[kernels[i].dispatch_info.kernel_id]);
        }
    }
    for (size_t i = 0; i < copy_count; i++) {
        if (copies[i].bytes != 1 << 20)
            continue;
        const call_record *call = call_with_id(ancestor_of_copy(copies[i].correlation_id.internal));
        EQUAL(call->operation, HIP(hipMemcpyAsync));
        EQUAL(call->args.hipMemcpyAsync.sizeBytes, copies[i].bytes);
        printf("copy %s\n", copies[i].operation == ROCPROFILER_MEMORY_COPY_HOST_TO_DEVICE ? "in"
                          : copies[i].operation == ROCPROFILER_MEMORY_COPY_DEVICE_TO_HOST ? "out" : "other");
    }
}

static int initialize(rocprofiler_client_finalize_t end, void *data) {
    int32_t printed[] = {HIP(hipMalloc), HIP(hipMemcpyAsync), HIP(hipLaunchKernel)}, create = ROCPROFILER_HIP_STREAM_CREATE;
    rocprofiler_external_correlation_id_request_kind_t dispatch = ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_KERNEL_DISPATCH;
    rocprofiler_buffer_tracing_kind_t kinds[] = {
        ROCPROFILER_BUFFER_TRACING_HIP_RUNTIME_API, ROCPROFILER_BUFFER_TRACING_HIP_RUNTIME_API_EXT,
        ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH, ROCPROFILER_BUFFER_TRACING_MEMORY_COPY};
    OK(rocprofiler_create_context(&context));
    OK(rocprofiler_create_buffer(context, 8192, 4096, ROCPROFILER_BUFFER_POLICY_LOSSLESS, on_records, NULL, &buffer));
    for (size_t i = 0; i < COUNT(kinds); i++)
        OK(rocprofiler_configure_buffer_tracing_service(context, kinds[i], NULL, 0, buffer));
    int32_t copying[] = {ROCPROFILER_HSA_AMD_EXT_API_ID_hsa_amd_memory_async_copy, ROCPROFILER_HSA_AMD_EXT_API_ID_hsa_amd_memory_async_copy_on_engine};
    OK(rocprofiler_configure_buffer_tracing_service(context, ROCPROFILER_BUFFER_TRACING_HSA_AMD_EXT_API, copying, COUNT(copying), buffer));
    OK(rocprofiler_configure_callback_tracing_service(context, ROCPROFILER_CALLBACK_TRACING_HIP_RUNTIME_API, printed, COUNT(printed), on_call, NULL));
    OK(rocprofiler_configure_callback_tracing_service(context, ROCPROFILER_CALLBACK_TRACING_CODE_OBJECT, NULL, 0, on_code, NULL));
    OK(rocprofiler_configure_callback_tracing_service(context, ROCPROFILER_CALLBACK_TRACING_HIP_STREAM, &create, 1, on_stream, NULL));
    OK(rocprofiler_configure_external_correlation_id_request_service(context, &dispatch, 1, on_request, NULL));
    OK(rocprofiler_start_context(context));
    return 0;
}

rocprofiler_tool_configure_result_t *
rocprofiler_configure(uint32_t version, const char *version_text, uint32_t priority, rocprofiler_client_id_t *id) {
    static rocprofiler_tool_configure_result_t result = {sizeof result, initialize, finalize, NULL};
    return &result;
}
