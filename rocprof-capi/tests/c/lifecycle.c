/* How a tool is started and ended. */
#include <dlfcn.h>
#include <sys/wait.h>

#include "gpu.h"

static rocprofiler_context_id_t context;
static rocprofiler_buffer_id_t buffer;
static atomic_int kernels, finalizations;

static int initialized(void) {
    int state = 7;
    OK(rocprofiler_is_initialized(&state));
    return state;
}

static int finalized(void) {
    int state = 7;
    OK(rocprofiler_is_finalized(&state));
    return state;
}

static void count_kernels(rocprofiler_context_id_t context, rocprofiler_buffer_id_t buffer,
                          rocprofiler_record_header_t **headers, size_t count, void *data, uint64_t dropped) {
    kernels += count;
}

static void trace_kernels(void) {
    EQUAL(initialized(), -1);
    OK(rocprofiler_create_context(&context));
    OK(rocprofiler_create_buffer(context, 1 << 20, 1 << 20, ROCPROFILER_BUFFER_POLICY_LOSSLESS, count_kernels, NULL, &buffer));
    OK(rocprofiler_configure_buffer_tracing_service(context, ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH, NULL, 0, buffer));
    OK(rocprofiler_start_context(context));
}

static void initialization_state(void) {
    EQUAL(initialized(), 0);
    first_gpu();
    EQUAL(initialized(), 0);
    start_tool(trace_kernels, NULL);
    EQUAL(initialized(), 1);
    EQUAL(finalized(), 0);
    GIVES(ERROR_CONFIGURATION_LOCKED, rocprofiler_force_configure(tool_configure));
}

static void runtime_without_tools_leaves_registration_open(void) {
    HSA(hsa_init());
    EQUAL(initialized(), 0);
    start_tool(trace_kernels, NULL);
    gpu_open();
    gpu_run("gemm.kd", 2);
    OK(rocprofiler_flush_buffer(buffer));
    EQUAL(kernels, 2);
}

static rocprofiler_tool_configure_result_t *
check_version(uint32_t version, const char *text, uint32_t priority, rocprofiler_client_id_t *id) {
    uint32_t major, minor, patch;
    rocprofiler_version_triplet_t triplet;
    OK(rocprofiler_get_version(&major, &minor, &patch));
    OK(rocprofiler_get_version(NULL, NULL, NULL));
    OK(rocprofiler_get_version_triplet(&triplet));
    EQUAL(version / 10000, 1);
    EQUAL(version, ROCPROFILER_VERSION);
    EQUAL(ROCPROFILER_SDK_COMPUTE_VERSION(major, minor, patch), version);
    EQUAL(ROCPROFILER_SDK_COMPUTE_VERSION(triplet.major, triplet.minor, triplet.patch), version);
    printf("%s\n", text);
    return NULL;
}

static void version(void) { OK(rocprofiler_force_configure(check_version)); }

static void finalize_from_within(void) {
    EQUAL(finalized(), -1);
    OK(rocprofiler_stop_context(context));
    OK(rocprofiler_flush_buffer(buffer));
    tool.end(*tool.id);
    printf("finalization %d: %d kernels\n", ++finalizations, kernels);
}

static void finalizer_at_exit(void) {
    start_tool(trace_kernels, finalize_from_within);
    gpu_open();
    gpu_run("gemm.kd", 5);
}

static void finalizer_called_early(void) {
    finalizer_at_exit();
    tool.end(*tool.id);
    tool.end(*tool.id);
    EQUAL(finalizations, 1);
    EQUAL(finalized(), 1);
    gpu_run("gemm.kd", 5);
    OK(rocprofiler_stop_context(context));
    GIVES(ERROR_CONFIGURATION_LOCKED, rocprofiler_start_context(context));
    GIVES(ERROR_FINALIZED, rocprofiler_flush_buffer(buffer));
    EQUAL(kernels, 5);
}

static void client_id_outlives_configure(void) {
    start_tool(trace_kernels, finalize_from_within);
    tool.id->name = "kept";
    gpu_open();
    gpu_run("gemm.kd", 5);
    EQUAL(tool.id->size, sizeof *tool.id);
    tool.end(*tool.id);
    EQUAL(finalizations, 1);
    CHECK(!strcmp(tool.id->name, "kept"));
}

static void forked_child_does_not_finalize(void) {
    int status;
    finalizer_at_exit();
    if (fork() == 0)
        exit(0);
    CHECK(wait(&status) > 0);
    EQUAL(status, 0);
}

static void start_runtime_while_initializing(void) {
    HSA(hsa_init());
    trace_kernels();
}

static void tool_starts_the_runtime(void) {
    start_tool(start_runtime_while_initializing, finalize_from_within);
    gpu_open();
    gpu_run("gemm.kd", 5);
}

static void runtime_restarts(void) {
    start_tool(trace_kernels, finalize_from_within);
    gpu_open();
    gpu_run("gemm.kd", 2);
    HSA(hsa_queue_destroy(gpu.queue));
    HSA(hsa_executable_destroy(gpu.executable));
    HSA(hsa_code_object_reader_destroy(gpu.reader));
    HSA(hsa_signal_destroy(gpu.done));
    HSA(hsa_shut_down());
    gpu.agent.handle = 0;
    gpu_open();
    gpu_run("gemm.kd", 3);
}

static int say_initialized(rocprofiler_client_finalize_t end, void *data) { return printf("initialized\n"); }
static void say_finalized(void *data) { printf("finalized %s\n", (const char *)data); }

/* On the heap, so that Valgrind sees a read past the end. */
static rocprofiler_tool_configure_result_t *result_of_size(size_t size) {
    static void *result;
    rocprofiler_tool_configure_result_t whole = {size, say_initialized, say_finalized, "longer"};
    free(result);
    return result = memcpy(calloc(1, size), &whole, size < sizeof whole ? size : sizeof whole);
}

static rocprofiler_tool_configure_result_t *shorter(uint32_t v, const char *t, uint32_t p, rocprofiler_client_id_t *id) {
    return result_of_size(offsetof(rocprofiler_tool_configure_result_t, finalize));
}

static rocprofiler_tool_configure_result_t *longer(uint32_t v, const char *t, uint32_t p, rocprofiler_client_id_t *id) {
    return result_of_size(sizeof(rocprofiler_tool_configure_result_t) + 64);
}

static void results_of_other_sizes(void) {
    OK(rocprofiler_force_configure(shorter));
    OK(rocprofiler_force_configure(longer));
}

/* What rocprofiler-register does when a runtime starts, in this process or in a child of it. */
static void check_invitation(void) {
    const char *forced = getenv("ROCPROFILER_REGISTER_FORCE_LOAD"), *library = getenv("ROCPROFILER_REGISTER_LIBRARY");
    CHECK(forced && !strcmp(forced, "1"));
    CHECK(library && library[0] == '/');
    CHECK(dlsym(dlopen(library, RTLD_LAZY), "rocprofiler_set_api_table") == (void *)rocprofiler_set_api_table);
}

static void tables_are_invited_before_a_forced_tool_runs(void) { start_tool(check_invitation, NULL); }

static void print_state(rocprofiler_callback_tracing_record_t record, rocprofiler_user_data_t *slot, void *data) {
    printf("%s %d\n", record.phase == ROCPROFILER_CALLBACK_PHASE_LOAD ? "load" : "unload", finalized());
}

static void watch_code(void) {
    int32_t load = ROCPROFILER_CODE_OBJECT_LOAD;
    OK(rocprofiler_create_context(&context));
    OK(rocprofiler_configure_callback_tracing_service(context, ROCPROFILER_CALLBACK_TRACING_CODE_OBJECT, &load, 1, print_state, NULL));
    OK(rocprofiler_start_context(context));
}

static void print_last_state(void) { printf("end %d\n", finalized()); }

static void callbacks_at_exit_know_of_it(void) {
    atexit(print_last_state);
    start_tool(watch_code, NULL);
    gpu_open();
}

static rocprofiler_callback_thread_t early_thread;

static void trace_into_the_void(void) {
    OK(rocprofiler_create_buffer(ROCPROFILER_CONTEXT_NONE, 4096, 0, ROCPROFILER_BUFFER_POLICY_LOSSLESS, NULL, NULL, &buffer));
    OK(rocprofiler_assign_callback_thread(buffer, early_thread));
    OK(rocprofiler_create_context(&context));
    OK(rocprofiler_configure_buffer_tracing_service(context, ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH, NULL, 0, buffer));
    OK(rocprofiler_start_context(context));
}

/* More records than the buffer holds: they must go somewhere. */
static void a_thread_may_come_early_and_a_buffer_needs_no_context_or_callback(void) {
    OK(rocprofiler_create_callback_thread(&early_thread));
    start_tool(trace_into_the_void, NULL);
    gpu_open();
    gpu_run("gemm.kd", 100);
    OK(rocprofiler_flush_buffer(buffer));
}

static void expect_no_finalization(rocprofiler_runtime_library_t library, void *data) {
    EQUAL(finalizations, 0);
}

static void watch_threads(void) {
    OK(rocprofiler_at_internal_thread_create(expect_no_finalization, expect_no_finalization, ROCPROFILER_LIBRARY, NULL));
    trace_kernels();
}

static void note_finalization(void) { finalizations++; }

static void a_finalized_tool_is_not_told_of_threads(void) {
    start_tool(watch_threads, note_finalization);
    gpu_open();
}

SCENARIOS(SCENARIO(a_finalized_tool_is_not_told_of_threads), SCENARIO(initialization_state), SCENARIO(runtime_without_tools_leaves_registration_open), SCENARIO(version),
          SCENARIO(finalizer_at_exit), SCENARIO(finalizer_called_early), SCENARIO(client_id_outlives_configure),
          SCENARIO(forked_child_does_not_finalize), SCENARIO(tool_starts_the_runtime), SCENARIO(runtime_restarts),
          SCENARIO(results_of_other_sizes), SCENARIO(tables_are_invited_before_a_forced_tool_runs),
          SCENARIO(callbacks_at_exit_know_of_it), SCENARIO(a_thread_may_come_early_and_a_buffer_needs_no_context_or_callback))
