/* PC sampling. On the virtual GPU, `gemm` and `reduce` each have a duration and a hot instruction. */
#include <dlfcn.h>

#include "gpu.h"

#define HOST_TRAP ROCPROFILER_PC_SAMPLING_METHOD_HOST_TRAP
#define STOCHASTIC ROCPROFILER_PC_SAMPLING_METHOD_STOCHASTIC
#define TIME ROCPROFILER_PC_SAMPLING_UNIT_TIME
#define CYCLES ROCPROFILER_PC_SAMPLING_UNIT_CYCLES

enum { GPUS = 2, QUEUES = 2, LAUNCHES = 300, DISPATCHES = GPUS * QUEUES * 2 * LAUNCHES };

static rocprofiler_context_id_t context;
static rocprofiler_buffer_id_t buffer;
static rocprofiler_agent_id_t gpus[GPUS];
static size_t gpu_count;
static uint64_t interval = 10, samples, lost, retired;

/* By dispatch id. */
static struct {
    uint64_t kernel, correlation, samples;
    rocprofiler_pc_t pc;
    int is_retired;
} dispatches[DISPATCHES + 1];

/* By kernel id. */
static struct {
    const char *name;
    uint64_t code_object;
} kernels[64];

static uint64_t device_count(const char *name) {
    return ((uint64_t(*)(const char *))dlsym(RTLD_DEFAULT, "rocprof_sim_count"))(name);
}

static void on_code(rocprofiler_callback_tracing_record_t record, rocprofiler_user_data_t *slot, void *data) {
    rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t *kernel = record.payload;
    if (record.operation == ROCPROFILER_CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER) {
        CHECK(kernel->kernel_id < COUNT(kernels));
        kernels[kernel->kernel_id].name = kernel->kernel_name;
        kernels[kernel->kernel_id].code_object = kernel->code_object_id;
    }
}

static void note_correlation(uint64_t dispatch, rocprofiler_async_correlation_id_t ids) {
    CHECK(dispatch >= 1 && dispatch <= DISPATCHES && !dispatches[dispatch].is_retired);
    CHECK(!dispatches[dispatch].correlation || dispatches[dispatch].correlation == ids.internal);
    EQUAL(ids.external.value, 77);
    dispatches[dispatch].correlation = ids.internal;
}

static void on_sample(const rocprofiler_pc_sampling_record_host_trap_v0_t *sample) {
    EQUAL(sample->size, sizeof *sample);
    EQUAL(sample->exec_mask, -1);
    note_correlation(sample->dispatch_id, sample->correlation_id);
    rocprofiler_pc_t *pc = &dispatches[sample->dispatch_id].pc;
    CHECK(!dispatches[sample->dispatch_id].samples++ || !memcmp(pc, &sample->pc, sizeof *pc));
    *pc = sample->pc;
    samples++;
}

static void on_records(rocprofiler_context_id_t from, rocprofiler_buffer_id_t in, rocprofiler_record_header_t **headers,
                       size_t count, void *data, uint64_t dropped) {
    lost = dropped;
    for (size_t i = 0; i < count; i++) {
        if (headers[i]->category == ROCPROFILER_BUFFER_CATEGORY_PC_SAMPLING) {
            EQUAL(headers[i]->kind, ROCPROFILER_PC_SAMPLING_RECORD_HOST_TRAP_V0_SAMPLE);
            on_sample(headers[i]->payload);
        } else if (headers[i]->kind == ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH) {
            rocprofiler_buffer_tracing_kernel_dispatch_record_t *record = headers[i]->payload;
            note_correlation(record->dispatch_info.dispatch_id, record->correlation_id);
            dispatches[record->dispatch_info.dispatch_id].kernel = record->dispatch_info.kernel_id;
        } else {
            rocprofiler_buffer_tracing_correlation_id_retirement_record_t *record = headers[i]->payload;
            for (size_t id = 1; id <= DISPATCHES; id++)
                if (dispatches[id].correlation == record->internal_correlation_id)
                    dispatches[id].is_retired = 1, retired++;
        }
    }
}

static rocprofiler_status_t list_gpus(rocprofiler_agent_version_t version, const void **agents, size_t count, void *data) {
    for (const rocprofiler_agent_t **agent = (void *)agents; count--; agent++)
        if ((*agent)->type == ROCPROFILER_AGENT_TYPE_GPU)
            gpus[gpu_count++] = (*agent)->id;
    return ROCPROFILER_STATUS_SUCCESS;
}

static void create(void) {
    OK(rocprofiler_query_available_agents(ROCPROFILER_AGENT_INFO_VERSION_0, list_gpus, sizeof(rocprofiler_agent_t), NULL));
    OK(rocprofiler_create_context(&context));
    OK(rocprofiler_create_buffer(context, 1 << 20, 1 << 19, ROCPROFILER_BUFFER_POLICY_LOSSLESS, on_records, NULL, &buffer));
}

static rocprofiler_status_t configure(size_t index, int method, int unit, uint64_t every) {
    return rocprofiler_configure_pc_sampling_service(context, gpus[index], method, unit, every, buffer, 0);
}

static void sample_every_gpu(void) {
    create();
    for (size_t index = 0; index < gpu_count; index++)
        OK(configure(index, HOST_TRAP, TIME, interval));
    OK(rocprofiler_configure_callback_tracing_service(context, ROCPROFILER_CALLBACK_TRACING_CODE_OBJECT, NULL, 0, on_code, NULL));
    OK(rocprofiler_configure_buffer_tracing_service(context, ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH, NULL, 0, buffer));
    OK(rocprofiler_configure_buffer_tracing_service(context, ROCPROFILER_BUFFER_TRACING_CORRELATION_ID_RETIREMENT, NULL, 0, buffer));
    OK(rocprofiler_push_external_correlation_id(context, gettid(), (rocprofiler_user_data_t){.value = 77}));
    OK(rocprofiler_start_context(context));
}

static void check_books(void) {
    EQUAL(samples + lost, device_count("samples-produced"));
    EQUAL(lost, device_count("samples-lost"));
    EQUAL(retired, device_count("kernels-finished"));
}

static hsa_status_t run_on_gpu(hsa_agent_t agent, void *data) {
    hsa_device_type_t type;
    HSA(hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type));
    if (type != HSA_DEVICE_TYPE_GPU)
        return HSA_STATUS_SUCCESS;
    gpu.agent = agent;
    gpu_open();
    for (int queue = 0; queue < QUEUES; queue++, gpu_new_queue())
        for (int launch = 0; launch < LAUNCHES; launch++)
            gpu_run("gemm.kd", 1), gpu_run("reduce.kd", 1);
    return HSA_STATUS_SUCCESS;
}

/* Prints, for each dispatch, its kernel, the offset of all its samples and their number. */
static void two_gpus(void) {
    start_tool(sample_every_gpu, NULL);
    HSA(hsa_init());
    HSA(hsa_iterate_agents(run_on_gpu, NULL));
    OK(rocprofiler_flush_buffer(buffer));
    check_books();
    for (size_t id = 1; id <= DISPATCHES; id++) {
        EQUAL(dispatches[id].pc.code_object_id, kernels[dispatches[id].kernel].code_object);
        printf("%s %lu %lu\n", kernels[dispatches[id].kernel].name, dispatches[id].pc.code_object_offset, dispatches[id].samples);
    }
}

static void flush_and_check(void) {
    OK(rocprofiler_flush_buffer(buffer));
    check_books();
    printf("%lu samples\n", samples);
}

static void restart_and_exit(void) {
    interval = 1;
    start_tool(sample_every_gpu, flush_and_check);
    gpu_open();
    gpu_run("gemm.kd", 3);
    OK(rocprofiler_stop_context(context));
    check_books();
    OK(rocprofiler_start_context(context));
    gpu_run("gemm.kd", 2);
}

static rocprofiler_status_t check_offers(const rocprofiler_pc_sampling_configuration_t *offers, size_t count, void *out) {
    CHECK(count >= 1);
    EQUAL(offers[0].size, sizeof *offers);
    CHECK(offers[0].method == HOST_TRAP && offers[0].unit == TIME && offers[0].flags == 0);
    for (size_t i = 1; i < count; i++)
        CHECK(offers[i].method == STOCHASTIC && offers[i].unit == CYCLES &&
              offers[i].flags == ROCPROFILER_PC_SAMPLING_CONFIGURATION_FLAGS_INTERVAL_POW2);
    *(rocprofiler_pc_sampling_configuration_t *)out = offers[count - 1];
    return ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED;
}

/* The first GPU can be sampled and the second cannot. */
static void try_settings(void) {
    create();
    rocprofiler_pc_sampling_configuration_t last;
    rocprofiler_agent_id_t no_agent = {999};
    GIVES(ERROR_NOT_IMPLEMENTED, rocprofiler_query_pc_sampling_agent_configurations(gpus[0], check_offers, &last));
    GIVES(ERROR_NOT_AVAILABLE, rocprofiler_query_pc_sampling_agent_configurations(gpus[1], check_offers, &last));
    GIVES(ERROR_AGENT_NOT_FOUND, rocprofiler_query_pc_sampling_agent_configurations(no_agent, check_offers, &last));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_query_pc_sampling_agent_configurations(gpus[0], NULL, NULL));

    GIVES(ERROR_INVALID_ARGUMENT, configure(0, ROCPROFILER_PC_SAMPLING_METHOD_NONE, TIME, 1));
    GIVES(ERROR_INVALID_ARGUMENT, configure(0, ROCPROFILER_PC_SAMPLING_METHOD_LAST, TIME, 1));
    GIVES(ERROR_INVALID_ARGUMENT, configure(0, HOST_TRAP, ROCPROFILER_PC_SAMPLING_UNIT_NONE, 1));
    GIVES(ERROR_INVALID_ARGUMENT, configure(0, HOST_TRAP, -1, 1));
    GIVES(ERROR_INVALID_ARGUMENT, configure(0, HOST_TRAP, CYCLES, 1));
    GIVES(ERROR_INVALID_ARGUMENT, configure(0, HOST_TRAP, TIME, 0));
    GIVES(ERROR_NOT_AVAILABLE, configure(1, HOST_TRAP, TIME, 1));
    if (last.method != STOCHASTIC)
        GIVES(ERROR_NOT_AVAILABLE, configure(0, STOCHASTIC, CYCLES, 1 << 20));
    GIVES(ERROR_CONTEXT_NOT_FOUND, rocprofiler_configure_pc_sampling_service((rocprofiler_context_id_t){999}, gpus[0], HOST_TRAP, TIME, 1, buffer, 0));
    GIVES(ERROR_BUFFER_NOT_FOUND, rocprofiler_configure_pc_sampling_service(context, gpus[0], HOST_TRAP, TIME, 1, (rocprofiler_buffer_id_t){999}, 0));

    OK(configure(0, last.method, last.unit, last.max_interval));
    GIVES(ERROR_SERVICE_ALREADY_CONFIGURED, configure(0, last.method, last.unit, last.min_interval));
}

static void settings(void) {
    start_tool(try_settings, NULL);
    GIVES(ERROR_CONFIGURATION_LOCKED, configure(0, HOST_TRAP, TIME, 1));
}

static void names(void) {
    puts(rocprofiler_get_pc_sampling_instruction_type_name(ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_DUAL_VALU));
    puts(rocprofiler_get_pc_sampling_instruction_not_issued_reason_name(ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_WAITCNT));
    CHECK(!rocprofiler_get_pc_sampling_instruction_type_name(ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_LAST));
    CHECK(!rocprofiler_get_pc_sampling_instruction_not_issued_reason_name(-1));
}

SCENARIOS(SCENARIO(two_gpus), SCENARIO(restart_and_exit), SCENARIO(settings), SCENARIO(names))
