/* Callbacks, correlation and contexts, on HSA and ROCTx. */
#include <pthread.h>
#include <rocprofiler-sdk-roctx/roctx.h>

#include "gpu.h"

typedef rocprofiler_callback_tracing_record_t record_t;
typedef rocprofiler_buffer_tracing_kernel_dispatch_record_t dispatch_record;

static rocprofiler_context_id_t context, control;
static rocprofiler_buffer_id_t buffer;
static dispatch_record dispatches[16];
static atomic_int dispatch_count, events;

static void keep_dispatches(rocprofiler_context_id_t context, rocprofiler_buffer_id_t buffer,
                            rocprofiler_record_header_t **headers, size_t count, void *data, uint64_t dropped) {
    CHECK(dispatch_count + count <= COUNT(dispatches));
    for (size_t i = 0; i < count; i++)
        dispatches[dispatch_count++] = *(dispatch_record *)headers[i]->payload;
}

static void trace_kernels(void) {
    OK(rocprofiler_create_context(&context));
    OK(rocprofiler_create_buffer(context, 8192, 8192, ROCPROFILER_BUFFER_POLICY_LOSSLESS, keep_dispatches, NULL, &buffer));
    OK(rocprofiler_configure_buffer_tracing_service(context, ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH, NULL, 0, buffer));
}

static int flushed_dispatches(void) {
    OK(rocprofiler_flush_buffer(buffer));
    return dispatch_count;
}

static int is_active(void) {
    int active = 7;
    OK(rocprofiler_context_is_active(context, &active));
    return active;
}

static rocprofiler_callback_tracing_cb_t callback;
static rocprofiler_callback_tracing_kind_t callback_kind;
static int32_t callback_operation;

static void configure_control(void) {
    trace_kernels();
    OK(rocprofiler_create_context(&control));
    OK(rocprofiler_configure_callback_tracing_service(control, callback_kind, &callback_operation, callback_operation >= 0, callback, &events));
    OK(rocprofiler_start_context(control));
}

/* Starts a tool with a stopped context for kernels, and a running one that calls back. -1 is every operation. */
static void listen_to(rocprofiler_callback_tracing_kind_t kind, int32_t operation, rocprofiler_callback_tracing_cb_t function) {
    callback_kind = kind, callback_operation = operation, callback = function;
    start_tool(configure_control, NULL);
}

static const char *kernel_names[64];
static int unloaded_kernels;

static void on_symbol(record_t record, rocprofiler_user_data_t *slot, void *data) {
    rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t *symbol = record.payload;
    EQUAL(record.operation, ROCPROFILER_CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER);
    CHECK(symbol->kernel_id < COUNT(kernel_names));
    if (record.phase == ROCPROFILER_CALLBACK_PHASE_LOAD)
        kernel_names[symbol->kernel_id] = symbol->kernel_name;
    else
        unloaded_kernels++;
}

static void kernel_names_outlive_their_code(void) {
    listen_to(ROCPROFILER_CALLBACK_TRACING_CODE_OBJECT, ROCPROFILER_CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER, on_symbol);
    OK(rocprofiler_start_context(context));
    gpu_open();
    gpu_run("gemm.kd", 1);
    gpu_run("reduce.kd", 1);
    HSA(hsa_executable_destroy(gpu.executable));
    CHECK(unloaded_kernels >= 2);
    EQUAL(flushed_dispatches(), 2);
    CHECK(!strcmp(kernel_names[dispatches[0].dispatch_info.kernel_id], "gemm.kd"));
    CHECK(!strcmp(kernel_names[dispatches[1].dispatch_info.kernel_id], "reduce.kd"));
}

static void on_control(record_t record, rocprofiler_user_data_t *slot, void *data) {
    if (record.operation == ROCPROFILER_MARKER_CONTROL_API_ID_roctxProfilerPause && record.phase == ROCPROFILER_CALLBACK_PHASE_ENTER)
        OK(rocprofiler_stop_context(context));
    if (record.operation == ROCPROFILER_MARKER_CONTROL_API_ID_roctxProfilerResume && record.phase == ROCPROFILER_CALLBACK_PHASE_EXIT)
        OK(rocprofiler_start_context(context));
}

static void start_and_stop_in_any_order(void) {
    listen_to(ROCPROFILER_CALLBACK_TRACING_MARKER_CONTROL_API, -1, on_control);
    gpu_open();
    OK(rocprofiler_stop_context(context));
    EQUAL(is_active(), 0);
    gpu_run("gemm.kd", 1);
    OK(rocprofiler_start_context(context));
    OK(rocprofiler_start_context(context));
    EQUAL(is_active(), 1);
    gpu_run("gemm.kd", 2);
    EQUAL(roctxProfilerPause(0), 0);
    EQUAL(is_active(), 0);
    gpu_run("gemm.kd", 4);
    EQUAL(roctxProfilerResume(0), 0);
    gpu_run("gemm.kd", 8);
    EQUAL(flushed_dispatches(), 10);
}

static int append_argument(rocprofiler_callback_tracing_kind_t kind, int32_t operation, uint32_t number, const void *address,
                           int32_t indirection, const char *type, const char *name, const char *value, int32_t dereferenced, void *text) {
    sprintf((char *)text + strlen(text), "%u:%s:%d ", number, name, indirection);
    if (!strcmp(name, "initial_value"))
        CHECK(*(const hsa_signal_value_t *)address == 42 && !strcmp(value, "42") && *type);
    return 0;
}

static void on_signal_create(record_t record, rocprofiler_user_data_t *slot, void *data) {
    rocprofiler_callback_tracing_hsa_api_data_t *call = record.payload;
    char text[256] = "";
    CHECK(data == &events);
    EQUAL(record.context_id.handle, control.handle);
    EQUAL(record.thread_id, gettid());
    EQUAL(record.kind, ROCPROFILER_CALLBACK_TRACING_HSA_CORE_API);
    EQUAL(call->args.hsa_signal_create.initial_value, 42);
    OK(rocprofiler_iterate_callback_tracing_kind_operation_args(record, append_argument, 1, text));
    if (strcmp(text, "0:initial_value:0 1:num_consumers:0 2:consumers:1 3:signal:1 "))
        FAIL("the arguments are %s", text);
    if (record.phase == ROCPROFILER_CALLBACK_PHASE_ENTER) {
        EQUAL(slot->value, 0);
        slot->value = record.correlation_id.internal;
    } else {
        EQUAL(slot->value, record.correlation_id.internal);
        EQUAL(call->retval.hsa_status_t_retval, HSA_STATUS_SUCCESS);
        CHECK(call->args.hsa_signal_create.signal->handle);
    }
    events++;
}

static void calls_have_arguments_and_a_slot(void) {
    hsa_signal_t signal = {0};
    listen_to(ROCPROFILER_CALLBACK_TRACING_HSA_CORE_API, ROCPROFILER_HSA_CORE_API_ID_hsa_signal_create, on_signal_create);
    HSA(hsa_init());
    HSA(hsa_signal_create(42, 0, NULL, &signal));
    HSA(hsa_signal_destroy(signal));
    EQUAL(events, 2);
}

static void count_event(record_t record, rocprofiler_user_data_t *slot, void *data) { events++; }

static void operations_of_newer_versions_select_nothing(void) {
    listen_to(ROCPROFILER_CALLBACK_TRACING_HSA_CORE_API, ROCPROFILER_HSA_CORE_API_ID_LAST + 3, count_event);
    gpu_open();
    EQUAL(events, 0);
}

static int give_external_id(rocprofiler_thread_id_t thread, rocprofiler_context_id_t of_context,
                            rocprofiler_external_correlation_id_request_kind_t kind, int32_t operation,
                            uint64_t internal, rocprofiler_user_data_t *external, void *data) {
    EQUAL(thread, gettid());
    EQUAL(thread, getpid());
    EQUAL(of_context.handle, context.handle);
    EQUAL(kind, ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_KERNEL_DISPATCH);
    external->value = 100 + events;
    /* The fourth request declines, which leaves the pushed id. */
    return ++events == 4;
}

static void request_external_ids(void) {
    rocprofiler_external_correlation_id_request_kind_t kind = ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_KERNEL_DISPATCH;
    trace_kernels();
    OK(rocprofiler_configure_external_correlation_id_request_service(context, &kind, 1, give_external_id, NULL));
    OK(rocprofiler_start_context(context));
}

static void external_ids_are_requested_in_order(void) {
    start_tool(request_external_ids, NULL);
    gpu_open();
    OK(rocprofiler_push_external_correlation_id(context, gettid(), (rocprofiler_user_data_t){.value = 7}));
    gpu_run("gemm.kd", 4);
    EQUAL(flushed_dispatches(), 4);
    for (int i = 0; i < 4; i++)
        EQUAL(dispatches[i].correlation_id.external.value, i < 3 ? 100 + i : 7);
}

static void *push_for_main_thread(void *data) {
    OK(rocprofiler_push_external_correlation_id(context, getpid(), (rocprofiler_user_data_t){.value = 22}));
    return NULL;
}

static void push_while_configuring(void) {
    trace_kernels();
    OK(rocprofiler_push_external_correlation_id(context, gettid(), (rocprofiler_user_data_t){.value = 11}));
    OK(rocprofiler_configure_callback_tracing_service(context, ROCPROFILER_CALLBACK_TRACING_MEMORY_COPY, NULL, 0, count_event, NULL));
    OK(rocprofiler_start_context(context));
}

static void external_ids_form_a_stack(void) {
    pthread_t thread;
    rocprofiler_user_data_t popped;
    start_tool(push_while_configuring, NULL);
    gpu_open();
    pthread_create(&thread, NULL, push_for_main_thread, NULL);
    pthread_join(thread, NULL);
    gpu_run("gemm.kd", 1);
    OK(rocprofiler_pop_external_correlation_id(context, gettid(), &popped));
    EQUAL(popped.value, 22);
    gpu_run("gemm.kd", 1);
    OK(rocprofiler_pop_external_correlation_id(context, gettid(), NULL));
    EQUAL(flushed_dispatches(), 2);
    EQUAL(dispatches[0].correlation_id.external.value, 22);
    EQUAL(dispatches[1].correlation_id.external.value, 11);
}

static void print_marker(record_t record, rocprofiler_user_data_t *slot, void *data) {
    rocprofiler_callback_tracing_marker_api_data_t *call = record.payload;
    const char *name;
    OK(rocprofiler_query_callback_tracing_kind_operation_name(record.kind, record.operation, &name, NULL));
    if (record.phase == ROCPROFILER_CALLBACK_PHASE_ENTER)
        printf("%s %s\n", name, name[strlen(name) - 1] == 'A' ? call->args.roctxMarkA.message : "-");
}

static void markers_without_a_tool(void) {
    roctx_thread_id_t thread;
    roctxMark("mark");
    EQUAL(roctxRangePush("outer"), 0);
    EQUAL(roctxRangePush("inner"), 1);
    EQUAL(roctxRangePop(), 1);
    EQUAL(roctxRangePop(), 0);
    EQUAL(roctxRangePop(), -1);
    roctx_range_id_t range = roctxRangeStart("free");
    CHECK(range != 0);
    roctxRangeStop(range);
    EQUAL(roctxGetThreadId(&thread), 0);
    EQUAL(thread, gettid());
    EQUAL(roctxNameOsThread("main") | roctxNameHipDevice("gpu", 0) | roctxNameHipStream("null", NULL) | roctxNameHsaAgent("none", NULL), 0);
}

static void markers(void) {
    listen_to(ROCPROFILER_CALLBACK_TRACING_MARKER_CORE_API, -1, print_marker);
    markers_without_a_tool();
}

static void markers_after_a_late_tool(void) {
    roctxMark("unseen");
    markers();
}

static void print_runtime(record_t record, rocprofiler_user_data_t *slot, void *data) {
    const char *name;
    OK(rocprofiler_query_callback_tracing_kind_operation_name(record.kind, record.operation, &name, NULL));
    printf("%s\n", name);
}

static void runtimes_are_announced(void) {
    listen_to(ROCPROFILER_CALLBACK_TRACING_RUNTIME_INITIALIZATION, -1, print_runtime);
    roctxMark("first");
    gpu_open();
}

static roctxMarkA_fn_t wrapped_mark;

static void print_mark(const char *message) {
    printf("mark %s\n", message);
    wrapped_mark(message);
}

static void on_table(rocprofiler_intercept_table_t table, uint64_t version, uint64_t instance, void **tables, uint64_t count, void *data) {
    const char *name;
    OK(rocprofiler_query_intercept_table_name(table, &name, NULL));
    printf("%s\n", name);
    CHECK(count == 1 && tables[0]);
    if (table == ROCPROFILER_MARKER_CORE_TABLE) {
        roctxCoreApiTable_t *core = tables[0];
        wrapped_mark = core->roctxMarkA_fn;
        core->roctxMarkA_fn = print_mark;
    }
}

static void ask_for_tables(void) {
    OK(rocprofiler_at_intercept_table_registration(on_table, ROCPROFILER_HSA_TABLE | ROCPROFILER_MARKER_CORE_TABLE, NULL));
}

static void tools_may_wrap_tables(void) {
    start_tool(ask_for_tables, NULL);
    gpu_open();
    roctxMark("one");
    roctxMark("two");
}

static void configure_every_kind(void) {
    OK(rocprofiler_create_context(&context));
    OK(rocprofiler_create_buffer(context, 8192, 8192, ROCPROFILER_BUFFER_POLICY_LOSSLESS, keep_dispatches, NULL, &buffer));
    for (int kind = 1; kind < ROCPROFILER_CALLBACK_TRACING_LAST; kind++)
        OK(rocprofiler_configure_callback_tracing_service(context, kind, NULL, 0, count_event, NULL));
    for (int kind = 1; kind < ROCPROFILER_BUFFER_TRACING_LAST; kind++)
        OK(rocprofiler_configure_buffer_tracing_service(context, kind, NULL, 0, buffer));
    OK(rocprofiler_start_context(context));
    OK(rocprofiler_stop_context(context));
}

static void every_kind_can_be_configured(void) {
    uint64_t table[1] = {sizeof table};
    start_tool(configure_every_kind, NULL);
    for (int instance = 0; instance < 2; instance++)
        OK(rocprofiler_set_api_table("rccl", 22105, instance, (void *[]){table}, 1));
}

/* rocprofiler-register sends "rocattach" first of all, and nothing more if that is refused. */
static void newer_runtimes_show_up(void) {
    const char *names[] = {"rocattach", "hip_tools", "rocfuture", "rocfuture"};
    uint64_t table[1] = {sizeof table};
    start_tool(trace_kernels, NULL);
    for (size_t i = 0; i < COUNT(names); i++)
        OK(rocprofiler_set_api_table(names[i], 10000, 0, (void *[]){table}, 1));
}

static uint64_t doorbell_id, launch_id;

static void note_id(rocprofiler_callback_tracing_record_t record, rocprofiler_user_data_t *slot, void *id) {
    if (record.phase == ROCPROFILER_CALLBACK_PHASE_ENTER)
        *(uint64_t *)id = record.correlation_id.internal;
}

static void trace_in_two_contexts(void) {
    rocprofiler_context_id_t calls = {0}, launches = {0};
    rocprofiler_tracing_operation_t ring = ROCPROFILER_HSA_CORE_API_ID_hsa_signal_store_screlease;
    OK(rocprofiler_create_context(&calls));
    OK(rocprofiler_create_context(&launches));
    OK(rocprofiler_configure_callback_tracing_service(calls, ROCPROFILER_CALLBACK_TRACING_HSA_CORE_API, &ring, 1, note_id, &doorbell_id));
    OK(rocprofiler_configure_callback_tracing_service(launches, ROCPROFILER_CALLBACK_TRACING_KERNEL_DISPATCH, NULL, 0, note_id, &launch_id));
    OK(rocprofiler_start_context(calls));
    OK(rocprofiler_start_context(launches));
}

static void contexts_of_one_tool_share_ids(void) {
    start_tool(trace_in_two_contexts, NULL);
    gpu_open();
    gpu_run("gemm.kd", 1);
    CHECK(launch_id);
    EQUAL(launch_id, doorbell_id);
}

SCENARIOS(SCENARIO(contexts_of_one_tool_share_ids), SCENARIO(kernel_names_outlive_their_code), SCENARIO(start_and_stop_in_any_order),
          SCENARIO(calls_have_arguments_and_a_slot), SCENARIO(operations_of_newer_versions_select_nothing),
          SCENARIO(external_ids_are_requested_in_order), SCENARIO(external_ids_form_a_stack),
          SCENARIO(markers_without_a_tool), SCENARIO(markers), SCENARIO(markers_after_a_late_tool),
          SCENARIO(runtimes_are_announced), SCENARIO(tools_may_wrap_tables),
          SCENARIO(every_kind_can_be_configured), SCENARIO(newer_runtimes_show_up))
