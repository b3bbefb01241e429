/* Dispatch and device counting, on a gfx942 and a gfx90a. */
#include "counters.h"

enum { ROUNDS = 10, SKIPPED_WAVES = 7, EXTERNAL_ID = 77 };

static const size_t instances[GPUS] = {32, 8};
static rocprofiler_context_id_t context, other;
static rocprofiler_buffer_id_t buffer;
static rocprofiler_counter_config_id_t configs[GPUS];
static atomic_int dispatches;

static void make_configs(void) {
    find_gpus();
    for (int on = 0; on < GPUS; on++)
        configs[on] = config_of(on, "SQ_WAVES");
    OK(rocprofiler_create_context(&context));
}

static void make_buffer(rocprofiler_buffer_tracing_cb_t callback) {
    OK(rocprofiler_create_buffer(context, 4096, 2048, ROCPROFILER_BUFFER_POLICY_LOSSLESS, callback, NULL, &buffer));
}

static void choose(rocprofiler_dispatch_counting_service_data_t data, rocprofiler_counter_config_id_t *config,
                   rocprofiler_user_data_t *user_data, void *args) {
    CHECK(args == configs && data.size == sizeof data);
    user_data->value = data.dispatch_info.grid_size.x / 32;
    if (user_data->value != SKIPPED_WAVES)
        *config = configs[index_of(data.dispatch_info.agent_id)];
}

static double checked_value(const rocprofiler_counter_record_t *record, rocprofiler_kernel_dispatch_info_t dispatch) {
    CHECK(!strcmp(name_of(record), "SQ_WAVES"));
    CHECK(record->dispatch_id == dispatch.dispatch_id && record->agent_id.handle == dispatch.agent_id.handle);
    return record->counter_value;
}

static void on_records(rocprofiler_dispatch_counting_service_data_t data, rocprofiler_counter_record_t *records, size_t count,
                       rocprofiler_user_data_t user_data, void *args) {
    double waves = 0;
    CHECK(args == &dispatches && 0 < data.start_timestamp && data.start_timestamp < data.end_timestamp);
    CHECK(data.correlation_id.internal && data.correlation_id.external.value == EXTERNAL_ID);
    EQUAL(count, instances[index_of(data.dispatch_info.agent_id)]);
    for (size_t i = 0; i < count; i++)
        waves += checked_value(&records[i], data.dispatch_info);
    CHECK(waves == user_data.value && waves == data.dispatch_info.grid_size.x / 32);
    dispatches++;
}

static void on_dispatch_buffer(rocprofiler_context_id_t from, rocprofiler_buffer_id_t id, rocprofiler_record_header_t **headers,
                               size_t count, void *data, uint64_t dropped) {
    for (size_t i = 0; i < count; dispatches++) {
        EQUAL(headers[i]->category, ROCPROFILER_BUFFER_CATEGORY_COUNTERS);
        EQUAL(headers[i]->kind, ROCPROFILER_COUNTER_RECORD_PROFILE_COUNTING_DISPATCH_HEADER);
        const rocprofiler_dispatch_counting_service_record_t *header = headers[i++]->payload;
        CHECK(header->size == sizeof *header && i + header->num_records <= count);
        CHECK(header->start_timestamp < header->end_timestamp && header->correlation_id.external.value == EXTERNAL_ID);
        double waves = 0;
        for (size_t end = i + header->num_records; i < end; i++) {
            EQUAL(headers[i]->kind, ROCPROFILER_COUNTER_RECORD_VALUE);
            waves += checked_value(headers[i]->payload, header->dispatch_info);
        }
        CHECK(waves == header->dispatch_info.grid_size.x / 32);
    }
}

static void start_with_external_id(void) {
    rocprofiler_thread_id_t thread;
    OK(rocprofiler_get_thread_id(&thread));
    OK(rocprofiler_push_external_correlation_id(context, thread, (rocprofiler_user_data_t){.value = EXTERNAL_ID}));
    OK(rocprofiler_start_context(context));
}

static void configure_callback(void) {
    make_configs();
    OK(rocprofiler_configure_callback_dispatch_counting_service(context, choose, configs, on_records, &dispatches));
    start_with_external_id();
}

static void configure_buffer(void) {
    make_configs();
    make_buffer(on_dispatch_buffer);
    OK(rocprofiler_configure_buffer_dispatch_counting_service(context, buffer, choose, configs));
    start_with_external_id();
}

static void run_on_all_queues(void) {
    open_devices();
    for (int i = 0; i < ROUNDS * GPUS * QUEUES; i++)
        launch_waves(i % GPUS, i / GPUS % QUEUES, i + 1);
    /* Kernels in flight keep their configs. */
    for (int on = 0; on < GPUS; on++)
        OK(rocprofiler_destroy_counter_config(configs[on]));
    wait_for_kernels();
}

static void print_dispatches(void) { printf("%d dispatches\n", dispatches); }

static void dispatches_by_callback(void) {
    start_tool(configure_callback, NULL);
    run_on_all_queues();
    OK(rocprofiler_stop_context(context));
    print_dispatches();
}

static void dispatches_by_buffer_until_exit(void) {
    start_tool(configure_buffer, print_dispatches);
    run_on_all_queues();
}

static void choose_for_device(rocprofiler_context_id_t asker, rocprofiler_agent_id_t agent, rocprofiler_device_counting_agent_cb_t set, void *data) {
    int on = index_of(agent);
    GIVES(ERROR_AGENT_MISMATCH, set(asker, configs[!on]));
    GIVES(ERROR_PROFILE_NOT_FOUND, set(asker, (rocprofiler_counter_config_id_t){0}));
    if (configs[on].handle)
        OK(set(asker, configs[on]));
}

static void count_devices(void) {
    for (int on = 0; on < GPUS; on++)
        OK(rocprofiler_configure_device_counting_service(context, buffer, agents[on]->id, choose_for_device, NULL));
}

static void configure_devices(void) {
    make_configs();
    count_devices();
}

static rocprofiler_counter_record_t sampled[64];

static rocprofiler_status_t sample(uint64_t tag, rocprofiler_counter_flag_t flags, size_t *count) {
    return rocprofiler_sample_device_counting_service(context, (rocprofiler_user_data_t){.value = tag}, flags, count ? sampled : NULL, count);
}

static void expect_totals(const char *name, size_t records, double first, double second) {
    double totals[GPUS] = {0};
    size_t count = COUNT(sampled);
    OK(sample(5, ROCPROFILER_COUNTER_FLAG_NONE, &count));
    EQUAL(count, records);
    for (size_t i = 0; i < count; i++) {
        CHECK(sampled[i].user_data.value == 5 && !strcmp(name_of(&sampled[i]), name));
        totals[index_of(sampled[i].agent_id)] += sampled[i].counter_value;
    }
    CHECK(totals[0] == first && totals[1] == second);
}

static void run_waves(uint32_t first, uint32_t second) {
    for (int queue = 0; queue < QUEUES; queue++)
        launch_waves(0, queue, first), launch_waves(1, queue, second);
    wait_for_kernels();
}

/* As RDC does: no buffer, values from the call's own array, and another config for each run. */
static void devices_without_a_buffer(void) {
    size_t count = COUNT(sampled);
    start_tool(configure_devices, NULL);
    GIVES(ERROR_CONTEXT_NOT_STARTED, sample(0, ROCPROFILER_COUNTER_FLAG_NONE, &count));
    OK(rocprofiler_start_context(context));
    GIVES(ERROR_HSA_NOT_LOADED, sample(0, ROCPROFILER_COUNTER_FLAG_NONE, &count));
    open_devices();
    run_waves(100, 7);
    expect_totals("SQ_WAVES", 40, 300, 21);
    run_waves(1, 2);
    expect_totals("SQ_WAVES", 40, 303, 27);

    GIVES(ERROR_INVALID_ARGUMENT, sample(0, ROCPROFILER_COUNTER_FLAG_ASYNC, &count));
    GIVES(ERROR_BUFFER_NOT_FOUND, sample(0, ROCPROFILER_COUNTER_FLAG_ASYNC, NULL));
    count = 3;
    GIVES(ERROR_OUT_OF_RESOURCES, sample(0, ROCPROFILER_COUNTER_FLAG_NONE, &count));
    EQUAL(count, 40);

    OK(rocprofiler_stop_context(context));
    run_waves(9, 9);
    for (int on = 0; on < GPUS; on++)
        configs[on] = config_of(on, "SQ_WAVES_sum");
    OK(rocprofiler_start_context(context));
    run_waves(10, 20);
    expect_totals("SQ_WAVES_sum", 2, 30, 60);
}

static double buffered[3][GPUS];

static void on_device_buffer(rocprofiler_context_id_t from, rocprofiler_buffer_id_t id, rocprofiler_record_header_t **headers,
                             size_t count, void *data, uint64_t dropped) {
    for (size_t i = 0; i < count; i++) {
        CHECK(headers[i]->category == ROCPROFILER_BUFFER_CATEGORY_COUNTERS && headers[i]->kind == ROCPROFILER_COUNTER_RECORD_VALUE);
        const rocprofiler_counter_record_t *record = headers[i]->payload;
        buffered[record->user_data.value][index_of(record->agent_id)] += record->counter_value;
    }
}

static void configure_buffered_devices(void) {
    make_configs();
    make_buffer(on_device_buffer);
    count_devices();
}

static void sample_too_late(void) { GIVES(ERROR_FINALIZED, sample(0, ROCPROFILER_COUNTER_FLAG_NONE, NULL)); }

static void devices_into_a_buffer(void) {
    start_tool(configure_buffered_devices, sample_too_late);
    open_devices();
    OK(rocprofiler_start_context(context));
    run_waves(4, 5);
    OK(sample(1, ROCPROFILER_COUNTER_FLAG_NONE, NULL));
    run_waves(1, 1);
    OK(sample(2, ROCPROFILER_COUNTER_FLAG_ASYNC, NULL));
    OK(rocprofiler_flush_buffer(buffer));
    CHECK(buffered[1][0] == 12 && buffered[1][1] == 15 && buffered[2][0] == 15 && buffered[2][1] == 18);
}

static void configure_both_kinds(void) {
    configure_devices();
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_configure_device_counting_service(context, buffer, agents[0]->id, choose_for_device, NULL));
    GIVES(ERROR_AGENT_DISPATCH_CONFLICT, rocprofiler_configure_callback_dispatch_counting_service(context, choose, configs, on_records, NULL));
    OK(rocprofiler_create_context(&other));
    GIVES(ERROR_BUFFER_NOT_FOUND, rocprofiler_configure_buffer_dispatch_counting_service(other, buffer, choose, configs));
    OK(rocprofiler_configure_callback_dispatch_counting_service(other, choose, configs, on_records, NULL));
    GIVES(ERROR_SERVICE_ALREADY_CONFIGURED, rocprofiler_configure_callback_dispatch_counting_service(other, choose, configs, on_records, NULL));
    GIVES(ERROR_AGENT_DISPATCH_CONFLICT, rocprofiler_configure_device_counting_service(other, buffer, agents[0]->id, choose_for_device, NULL));
}

static void the_two_kinds_conflict(void) {
    start_tool(configure_both_kinds, NULL);
    OK(rocprofiler_start_context(other));
    GIVES(ERROR_CONTEXT_CONFLICT, rocprofiler_start_context(context));
    OK(rocprofiler_stop_context(other));
    OK(rocprofiler_start_context(context));
}

SCENARIOS(SCENARIO(dispatches_by_callback), SCENARIO(dispatches_by_buffer_until_exit), SCENARIO(devices_without_a_buffer),
          SCENARIO(devices_into_a_buffer), SCENARIO(the_two_kinds_conflict))
