/* What can be asked with no tool: names, agents and the time. */
#include <time.h>

#include "gpu.h"

#define PRINT_NAMES(service)                                                                                    \
    static int service##_operation(rocprofiler_##service##_tracing_kind_t kind, int32_t operation, void *kind_name) { \
        const char *name;                                                                                       \
        uint64_t length;                                                                                        \
        OK(rocprofiler_query_##service##_tracing_kind_operation_name(kind, operation, &name, &length));         \
        EQUAL(strlen(name), length);                                                                            \
        printf(#service "\t%d\t%s\t%d\t%s\n", kind, (const char *)kind_name, operation, name);                  \
        return 0;                                                                                               \
    }                                                                                                           \
    static int service##_kind(rocprofiler_##service##_tracing_kind_t kind, void *data) {                        \
        const char *name;                                                                                       \
        OK(rocprofiler_query_##service##_tracing_kind_name(kind, &name, NULL));                                 \
        printf(#service "\t%d\t%s\t\t\n", kind, name);                                                          \
        rocprofiler_iterate_##service##_tracing_kind_operations(kind, service##_operation, (void *)name);       \
        return 0;                                                                                               \
    }

PRINT_NAMES(callback)
PRINT_NAMES(buffer)

static void names(void) {
    OK(rocprofiler_iterate_callback_tracing_kinds(callback_kind, NULL));
    OK(rocprofiler_iterate_buffer_tracing_kinds(buffer_kind, NULL));
}

static void enumerator_names(void) {
    const char *name;
    for (int status = 0; status < ROCPROFILER_STATUS_LAST; status++) {
        CHECK(*rocprofiler_get_status_string(status));
        printf("rocprofiler_status_t\t%s\t%d\n", rocprofiler_get_status_name(status), status);
    }
    for (int kind = 0; kind < ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_LAST; kind++) {
        OK(rocprofiler_query_external_correlation_id_request_kind_name(kind, &name, NULL));
        printf("rocprofiler_external_correlation_id_request_kind_t\tROCPROFILER_EXTERNAL_CORRELATION_REQUEST_%s\t%d\n", name, kind);
    }
    for (int table = 1; table <= ROCPROFILER_TABLE_LAST; table <<= 1)
        OK(rocprofiler_query_intercept_table_name(table, &name, NULL));
    CHECK(!strcmp(name, "hipFile"));
}

static uint64_t payload[32];

static int print_argument(rocprofiler_callback_tracing_kind_t kind, int32_t operation, uint32_t number, const void *address,
                          int32_t indirection, const char *type, const char *name, const char *value, int32_t dereferenced, void *data) {
    const char *function;
    OK(rocprofiler_query_callback_tracing_kind_operation_name(kind, operation, &function, NULL));
    printf("%s.%s\t%td\n", function, name, (const char *)address - (const char *)&payload[1]);
    return 0;
}

static int print_arguments(rocprofiler_callback_tracing_kind_t kind, int32_t operation, void *data) {
    rocprofiler_callback_tracing_record_t record = {.kind = kind, .operation = operation, .payload = payload};
    OK(rocprofiler_iterate_callback_tracing_kind_operation_args(record, print_argument, 1, NULL));
    return 0;
}

static void argument_names(void) {
    for (int kind = ROCPROFILER_CALLBACK_TRACING_HSA_CORE_API; kind <= ROCPROFILER_CALLBACK_TRACING_MARKER_NAME_API; kind++)
        OK(rocprofiler_iterate_callback_tracing_kind_operations(kind, print_arguments, NULL));
    const int others[] = {ROCPROFILER_CALLBACK_TRACING_MARKER_CORE_RANGE_API, ROCPROFILER_CALLBACK_TRACING_RCCL_API,
                          ROCPROFILER_CALLBACK_TRACING_ROCDECODE_API,         ROCPROFILER_CALLBACK_TRACING_ROCJPEG_API,
                          ROCPROFILER_CALLBACK_TRACING_ROCSHMEM_API,          ROCPROFILER_CALLBACK_TRACING_HIPFILE_API};
    for (size_t i = 0; i < COUNT(others); i++)
        OK(rocprofiler_iterate_callback_tracing_kind_operations(others[i], print_arguments, NULL));
}

static int stop_at_third(rocprofiler_callback_tracing_kind_t kind, void *seen) { return ++*(int *)seen == 3; }

static void iteration_stops_when_asked(void) {
    int seen = 0;
    OK(rocprofiler_iterate_callback_tracing_kinds(stop_at_third, &seen));
    EQUAL(seen, 3);
}

static const rocprofiler_agent_t *kept[8];
static size_t kept_count;

static rocprofiler_status_t keep(rocprofiler_agent_version_t version, const void **agents, size_t count, void *data) {
    CHECK(count <= COUNT(kept));
    kept_count = count;
    while (count--)
        kept[count] = agents[count];
    return data ? ROCPROFILER_STATUS_ERROR_NOT_AVAILABLE : ROCPROFILER_STATUS_SUCCESS;
}

static void agent_struct_sizes(void) {
    size_t size = sizeof(rocprofiler_agent_t);
    GIVES(ERROR_INCOMPATIBLE_ABI, rocprofiler_query_available_agents(ROCPROFILER_AGENT_INFO_VERSION_0, keep, 513, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_query_available_agents(ROCPROFILER_AGENT_INFO_VERSION_LAST, keep, size, NULL));
    EQUAL(kept_count, 0);
    /* What a later release has added is zero. */
    OK(rocprofiler_query_available_agents(ROCPROFILER_AGENT_INFO_VERSION_0, keep, 512, NULL));
    EQUAL(((const char *)kept[0])[511], 0);
    OK(rocprofiler_query_available_agents(ROCPROFILER_AGENT_INFO_VERSION_0, keep, size - 24, NULL));
    EQUAL(kept[0]->size, size);
    GIVES(ERROR_NOT_AVAILABLE, rocprofiler_query_available_agents(ROCPROFILER_AGENT_INFO_VERSION_0, keep, size, keep));
}

static void no_agents(void) {
    kept_count = 1;
    OK(rocprofiler_query_available_agents(ROCPROFILER_AGENT_INFO_VERSION_0, keep, sizeof(rocprofiler_agent_t), NULL));
    EQUAL(kept_count, 0);
}

/* On a machine with a CPU and two GPUs. */
static void agent_handles_fit_32_bits(void) {
    OK(rocprofiler_query_available_agents(ROCPROFILER_AGENT_INFO_VERSION_0, keep, sizeof(rocprofiler_agent_t), NULL));
    EQUAL(kept_count, 3);
    for (size_t i = 0; i < kept_count; i++) {
        CHECK(kept[i]->id.handle > 0 && kept[i]->id.handle <= UINT32_MAX);
        EQUAL(kept[i]->id.handle - kept[0]->id.handle, i);
        EQUAL(kept[i]->logical_node_id, i);
    }
    EQUAL(kept[2]->logical_node_type_id, 1);
}

static uint32_t runtime_says(int attribute) {
    uint32_t value = 0;
    HSA(hsa_agent_get_info(gpu.agent, attribute, &value));
    return value;
}

static void agents_outlive_the_query_and_agree_with_the_runtime(void) {
    const rocprofiler_agent_t *agent = first_gpu();
    gpu_open();
    CHECK(agent == first_gpu());

    char name[64];
    HSA(hsa_agent_get_info(gpu.agent, HSA_AGENT_INFO_NAME, name));
    CHECK(!strcmp(agent->name, name));
    CHECK(!strcmp(agent->vendor_name, "AMD"));
    CHECK(*agent->product_name && agent->model_name);
    EQUAL(agent->node_id, runtime_says(HSA_AGENT_INFO_NODE));
    EQUAL(agent->wave_front_size, runtime_says(HSA_AGENT_INFO_WAVEFRONT_SIZE));
    EQUAL(agent->workgroup_max_size, runtime_says(HSA_AGENT_INFO_WORKGROUP_MAX_SIZE));
    EQUAL(agent->cu_count, runtime_says(HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT));
    EQUAL(agent->simd_per_cu, runtime_says(HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU));
    EQUAL(agent->max_waves_per_cu, runtime_says(HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU));
    EQUAL(agent->num_xcc, runtime_says(HSA_AMD_AGENT_INFO_NUM_XCC));
    EQUAL(agent->device_id, runtime_says(HSA_AMD_AGENT_INFO_CHIP_ID));
    EQUAL(agent->gpu_id, runtime_says(HSA_AMD_AGENT_INFO_DRIVER_UID));
    CHECK(agent->runtime_visibility.hsa && agent->runtime_visibility.hip);
    CHECK(agent->mem_banks_count > 0 && agent->mem_banks[0].size_in_bytes > 0);
    CHECK(agent->io_links_count > 0 && agent->io_links[0].node_from == agent->node_id);
}

static uint64_t boot_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return now.tv_sec * 1000000000ull + now.tv_nsec;
}

static void time_and_thread(void) {
    uint64_t before = boot_time(), now, thread;
    OK(rocprofiler_get_timestamp(&now));
    CHECK(before <= now && now <= boot_time());
    OK(rocprofiler_get_thread_id(&thread));
    EQUAL(thread, gettid());
}

SCENARIOS(SCENARIO(names), SCENARIO(argument_names), SCENARIO(enumerator_names), SCENARIO(iteration_stops_when_asked), SCENARIO(agent_struct_sizes),
          SCENARIO(no_agents), SCENARIO(agent_handles_fit_32_bits),
          SCENARIO(agents_outlive_the_query_and_agree_with_the_runtime), SCENARIO(time_and_thread))
