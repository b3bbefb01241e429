/* Collecting thread traces. Each stream is decoded as it arrives, and its waves are printed. */
#include "gpu.h"

#define PARAMETER(name, number) {ROCPROFILER_THREAD_TRACE_PARAMETER_##name, {.value = (number)}}

static rocprofiler_context_id_t context;
static rocprofiler_thread_trace_decoder_id_t decoder;
static int own_data;

/* A launch of `gpu_run` has four waves, which the virtual GPU deals to engines 0 to 3. */
static rocprofiler_thread_trace_parameter_t engines_1_and_3[] = {
    PARAMETER(SHADER_ENGINE_MASK, 0xa), PARAMETER(BUFFER_SIZE, 2 << 20), PARAMETER(TARGET_CU, 2), PARAMETER(SIMD_SELECT, 0xf)};

struct tally {
    int waves[2], counter_events;
};

static void on_decoded(rocprofiler_thread_trace_decoder_record_type_t type, void *events, uint64_t count, void *data) {
    struct tally *tally = data;
    if (type == ROCPROFILER_THREAD_TRACE_DECODER_RECORD_PERFEVENT)
        tally->counter_events += count;
    if (type == ROCPROFILER_THREAD_TRACE_DECODER_RECORD_OCCUPANCY)
        for (rocprofiler_thread_trace_decoder_occupancy_t *event = events; count--; event++) {
            EQUAL(event->cu, 2);
            tally->waves[event->start]++;
        }
}

static void on_stream(rocprofiler_agent_id_t agent, int64_t engine, void *bytes, size_t size, rocprofiler_user_data_t data) {
    struct tally tally = {0};
    EQUAL(agent.handle, first_gpu()->id.handle);
    OK(rocprofiler_trace_decode(decoder, on_decoded, bytes, size, &tally));
    EQUAL(tally.waves[0], tally.waves[1]);
    printf("%lu on %ld: %d%s\n", data.value, engine, tally.waves[1], tally.counter_events ? " with counters" : "");
}

static rocprofiler_thread_trace_control_flags_t
choose_even(rocprofiler_agent_id_t agent, rocprofiler_queue_id_t queue, rocprofiler_async_correlation_id_t ids,
            rocprofiler_kernel_id_t kernel, rocprofiler_dispatch_id_t dispatch, void *data, rocprofiler_user_data_t *tag) {
    CHECK(data == &own_data && kernel && ids.internal);
    EQUAL(agent.handle, first_gpu()->id.handle);
    EQUAL(queue.handle, gpu.queue->id);
    tag->value = 100 + dispatch;
    return dispatch % 2 ? ROCPROFILER_THREAD_TRACE_CONTROL_NONE : ROCPROFILER_THREAD_TRACE_CONTROL_START_AND_STOP;
}

static void create(void) {
    OK(rocprofiler_thread_trace_decoder_create(&decoder, "/no/decoder/is/installed/here"));
    OK(rocprofiler_create_context(&context));
}

static rocprofiler_status_t for_dispatches(rocprofiler_thread_trace_parameter_t *parameters, size_t count) {
    return rocprofiler_configure_dispatch_thread_trace_service(context, first_gpu()->id, parameters, count, choose_even, on_stream, &own_data);
}

static rocprofiler_status_t for_device(rocprofiler_thread_trace_parameter_t *parameters, size_t count) {
    return rocprofiler_configure_device_thread_trace_service(context, first_gpu()->id, parameters, count, on_stream, (rocprofiler_user_data_t){.value = 7});
}

static void trace_dispatches(void) {
    create();
    OK(for_dispatches(engines_1_and_3, COUNT(engines_1_and_3)));
    OK(rocprofiler_start_context(context));
}

/* The last trace comes at exit. */
static void dispatches(void) {
    start_tool(trace_dispatches, NULL);
    gpu_open();
    gpu_run("gemm.kd", 3);
    OK(rocprofiler_stop_context(context));
    puts("stopped");
    gpu_run("gemm.kd", 3);
    OK(rocprofiler_start_context(context));
    gpu_run("gemm.kd", 1);
}

static void trace_device(void) {
    create();
    OK(for_device(engines_1_and_3, COUNT(engines_1_and_3)));
    OK(rocprofiler_start_context(context));
}

static void device(void) {
    start_tool(trace_device, NULL);
    gpu_open();
    gpu_run("gemm.kd", 3);
    OK(rocprofiler_stop_context(context));
    puts("stopped");
    gpu_run("gemm.kd", 9);
    OK(rocprofiler_start_context(context));
    gpu_run("reduce.kd", 2);
}

static void on_stream_with_flags(rocprofiler_agent_id_t agent, int64_t engine, void *bytes, size_t size, uint32_t flags,
                                 rocprofiler_user_data_t data) {
    EQUAL(flags, ROCPROFILER_THREAD_TRACE_SHADER_DATA_FLAGS_END);
    on_stream(agent, engine, bytes, size, data);
}

static void on_stream_in_struct(rocprofiler_thread_trace_shader_data_t it, rocprofiler_user_data_t data) {
    EQUAL(it.size, sizeof it);
    on_stream_with_flags(it.agent, it.shader_engine_id, it.data, it.data_size, it.flags, data);
}

static void *later_callback;

static void trace_device_with_later_callback(void) {
    create();
    OK(rocprofiler_configure_device_thread_trace_service(context, first_gpu()->id, engines_1_and_3, COUNT(engines_1_and_3), later_callback,
                                                         (rocprofiler_user_data_t){.value = 7}));
    OK(rocprofiler_start_context(context));
}

static void try_signature(const char *name, void *callback) {
    setenv("ROCPROF_SHADER_DATA_CALLBACK", name, 1);
    later_callback = callback;
    start_tool(trace_device_with_later_callback, NULL);
    gpu_open();
    gpu_run("gemm.kd", 3);
}

static void with_flags(void) { try_signature("flags", on_stream_with_flags); }
static void with_struct(void) { try_signature("struct", on_stream_in_struct); }

struct search {
    const char *name;
    rocprofiler_counter_id_t id;
};

static rocprofiler_status_t search(rocprofiler_agent_id_t agent, rocprofiler_counter_id_t *ids, size_t count, void *data) {
    struct search *wanted = data;
    for (rocprofiler_counter_info_v0_t info; count--; ids++) {
        OK(rocprofiler_query_counter_info(*ids, ROCPROFILER_COUNTER_INFO_VERSION_0, &info));
        if (!strcmp(info.name, wanted->name))
            wanted->id = *ids;
    }
    return ROCPROFILER_STATUS_SUCCESS;
}

static rocprofiler_status_t with_counter(const char *name) {
    struct search wanted = {name, {-1}};
    OK(rocprofiler_iterate_agent_supported_counters(first_gpu()->id, search, &wanted));
    rocprofiler_thread_trace_parameter_t parameters[] = {
        PARAMETER(TARGET_CU, 2), PARAMETER(PERFCOUNTERS_CTRL, 1), PARAMETER(PERFCOUNTER, wanted.id.handle)};
    parameters[2].simd_mask = 0xf;
    return for_dispatches(parameters, COUNT(parameters));
}

static void try_parameters(void) {
    create();
    rocprofiler_thread_trace_parameter_t wrong[] = {
        PARAMETER(LAST, 0),        PARAMETER(TARGET_CU, 1ul << 32), PARAMETER(SHADER_ENGINE_MASK, 0),
        PARAMETER(BUFFER_SIZE, 1), PARAMETER(SIMD_SELECT, 16),      PARAMETER(PERFCOUNTERS_CTRL, 33)};
    for (size_t i = 0; i < COUNT(wrong); i++) {
        GIVES(ERROR_INVALID_ARGUMENT, for_dispatches(&wrong[i], 1));
        GIVES(ERROR_INVALID_ARGUMENT, for_device(&wrong[i], 1));
    }
    GIVES(ERROR_INVALID_ARGUMENT, for_device(&(rocprofiler_thread_trace_parameter_t)PARAMETER(SERIALIZE_ALL, 1), 1));
    GIVES(ERROR_INVALID_ARGUMENT, for_device(NULL, 1));
    rocprofiler_agent_id_t agent = first_gpu()->id, no_agent = {999};
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_configure_dispatch_thread_trace_service(context, agent, NULL, 0, NULL, on_stream, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_configure_dispatch_thread_trace_service(context, agent, NULL, 0, choose_even, NULL, NULL));
    GIVES(ERROR_AGENT_NOT_FOUND, rocprofiler_configure_dispatch_thread_trace_service(context, no_agent, NULL, 0, choose_even, on_stream, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, with_counter("GRBM_COUNT"));
    GIVES(ERROR_INVALID_ARGUMENT, with_counter("FETCH_SIZE"));
    GIVES(ERROR_COUNTER_NOT_FOUND, with_counter("no such counter"));

    OK(with_counter("SQ_WAVES"));
    GIVES(ERROR_SERVICE_ALREADY_CONFIGURED, for_device(NULL, 0));
    OK(rocprofiler_start_context(context));
}

static void parameters(void) {
    start_tool(try_parameters, NULL);
    GIVES(ERROR_CONFIGURATION_LOCKED, for_device(NULL, 0));
    gpu_open();
    gpu_run("gemm.kd", 2);
}

SCENARIOS(SCENARIO(dispatches), SCENARIO(device), SCENARIO(parameters), SCENARIO(with_flags), SCENARIO(with_struct))
