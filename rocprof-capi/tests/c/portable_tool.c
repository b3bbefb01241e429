/* A tool that builds against our headers and against AMD's. It prints HIP's launches and their kernels. */
#include <assert.h>
#include <stdio.h>

#if __has_include(<rocprofiler-sdk/generated/types.h>)
#include <rocprofiler-sdk/rocprofiler.h>
#else
typedef struct hipArrayMemoryRequirements hipArrayMemoryRequirements;

#include <rocprofiler-sdk/agent.h>
#include <rocprofiler-sdk/buffer.h>
#include <rocprofiler-sdk/buffer_tracing.h>
#include <rocprofiler-sdk/callback_tracing.h>
#include <rocprofiler-sdk/hip/runtime_api_id.h>
#include <rocprofiler-sdk/registration.h>
#include <rocprofiler-sdk/version.h>

/* The part of AMD's headers that the tests have lacks these, and the type above. */
rocprofiler_status_t rocprofiler_create_context(rocprofiler_context_id_t *context);
rocprofiler_status_t rocprofiler_start_context(rocprofiler_context_id_t context);
#endif

#define OK(call) assert((call) == ROCPROFILER_STATUS_SUCCESS)

static const char *kernel_names[256];
static const rocprofiler_agent_v0_t *gpu;

static rocprofiler_status_t keep_gpu(rocprofiler_agent_version_t version, const void **agents, size_t count, void *data) {
    gpu = agents[count - 1];
    return ROCPROFILER_STATUS_SUCCESS;
}

static void on_symbol(rocprofiler_callback_tracing_record_t record, rocprofiler_user_data_t *slot, void *data) {
    const rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t *symbol = record.payload;
    assert(symbol->size >= sizeof *symbol && symbol->kernel_id < 256);
    kernel_names[symbol->kernel_id] = symbol->kernel_name;
}

static void on_launch(rocprofiler_callback_tracing_record_t record, rocprofiler_user_data_t *slot, void *data) {
    const rocprofiler_callback_tracing_hip_api_data_t *call = record.payload;
    assert(call->size == sizeof *call);
    if (record.phase == ROCPROFILER_CALLBACK_PHASE_EXIT)
        printf("launch %u blocks, status %d\n", call->args.hipLaunchKernel.numBlocks.x, call->retval.hipError_t_retval);
}

static void on_records(rocprofiler_context_id_t context, rocprofiler_buffer_id_t buffer,
                       rocprofiler_record_header_t **headers, size_t count, void *data, uint64_t dropped) {
    for (size_t i = 0; i < count; i++) {
        const rocprofiler_buffer_tracing_kernel_dispatch_record_t *record = headers[i]->payload;
        const rocprofiler_kernel_dispatch_info_t *info = &record->dispatch_info;
        assert(record->size == sizeof *record && info->agent_id.handle == gpu->id.handle);
        printf("kernel %s of %u on %s\n", kernel_names[info->kernel_id], info->grid_size.x, gpu->name);
    }
}

static int initialize(rocprofiler_client_finalize_t end, void *data) {
    rocprofiler_context_id_t context = {0};
    rocprofiler_buffer_id_t buffer = {0};
    int32_t symbols = ROCPROFILER_CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER;
    int32_t launches = ROCPROFILER_HIP_RUNTIME_API_ID_hipLaunchKernel;
    printf("headers %d\n", ROCPROFILER_VERSION);
    OK(rocprofiler_query_available_agents(ROCPROFILER_AGENT_INFO_VERSION_0, keep_gpu, sizeof *gpu, NULL));
    OK(rocprofiler_create_context(&context));
    OK(rocprofiler_create_buffer(context, 8192, 8192, ROCPROFILER_BUFFER_POLICY_LOSSLESS, on_records, NULL, &buffer));
    OK(rocprofiler_configure_callback_tracing_service(context, ROCPROFILER_CALLBACK_TRACING_CODE_OBJECT, &symbols, 1, on_symbol, NULL));
    OK(rocprofiler_configure_callback_tracing_service(context, ROCPROFILER_CALLBACK_TRACING_HIP_RUNTIME_API, &launches, 1, on_launch, NULL));
    OK(rocprofiler_configure_buffer_tracing_service(context, ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH, NULL, 0, buffer));
    OK(rocprofiler_start_context(context));
    return 0;
}

rocprofiler_tool_configure_result_t *
rocprofiler_configure(uint32_t version, const char *version_text, uint32_t priority, rocprofiler_client_id_t *id) {
    static rocprofiler_tool_configure_result_t result = {sizeof result, initialize, NULL, NULL};
    return &result;
}
