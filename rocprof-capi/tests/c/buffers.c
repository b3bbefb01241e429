/* Buffers, and the threads that deliver them. */
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <time.h>

#include "gpu.h"

typedef rocprofiler_buffer_tracing_kernel_dispatch_record_t dispatch_record;

static rocprofiler_context_id_t context;
static rocprofiler_buffer_id_t buffer;
static size_t size = 1 << 20, watermark = 1 << 20;
static rocprofiler_buffer_policy_t policy = ROCPROFILER_BUFFER_POLICY_LOSSLESS;
static rocprofiler_buffer_tracing_kind_t kind = ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH;
static void (*on_record)(void *payload);
static atomic_int records, drops;

static void on_records(rocprofiler_context_id_t of_context, rocprofiler_buffer_id_t of_buffer,
                       rocprofiler_record_header_t **headers, size_t count, void *data, uint64_t dropped) {
    EQUAL(of_context.handle, context.handle);
    EQUAL(of_buffer.handle, buffer.handle);
    CHECK(data == &records && count > 0);
    drops = dropped;
    for (size_t i = 0; i < count; i++) {
        EQUAL(headers[i]->hash, rocprofiler_record_header_compute_hash(ROCPROFILER_BUFFER_CATEGORY_TRACING, kind));
        if (on_record)
            on_record(headers[i]->payload);
        records++;
    }
}

static void configure(void) {
    int32_t operation = ROCPROFILER_HSA_CORE_API_ID_hsa_signal_load_relaxed;
    OK(rocprofiler_create_context(&context));
    OK(rocprofiler_create_buffer(context, size, watermark, policy, on_records, &records, &buffer));
    OK(rocprofiler_configure_buffer_tracing_service(context, kind, &operation, kind == ROCPROFILER_BUFFER_TRACING_HSA_CORE_API, buffer));
}

static void begin(void (*initialize)(void)) {
    start_tool(initialize, NULL);
    OK(rocprofiler_start_context(context));
    gpu_open();
}

static void *make_calls(void *count) {
    for (long i = 0; i < (long)count; i++)
        hsa_signal_load_relaxed(gpu.done);
    return NULL;
}

static void small_lossless_buffer(void) {
    pthread_t threads[4];
    size = watermark = 4096;
    kind = ROCPROFILER_BUFFER_TRACING_HSA_CORE_API;
    begin(configure);
    for (size_t i = 0; i < COUNT(threads); i++)
        pthread_create(&threads[i], NULL, make_calls, (void *)2000);
    for (size_t i = 0; i < COUNT(threads); i++)
        pthread_join(threads[i], NULL);
    gpu_run("gemm.kd", 1);
    OK(rocprofiler_flush_buffer(buffer));
    EQUAL(records, 8000);
    EQUAL(drops, 0);
}

static sem_t entered, released;

static void block_once(void *payload) {
    on_record = NULL;
    sem_post(&entered);
    sem_wait(&released);
}

static void discarded_records_are_counted(void) {
    size = 4096, watermark = 0;
    policy = ROCPROFILER_BUFFER_POLICY_DISCARD;
    kind = ROCPROFILER_BUFFER_TRACING_HSA_CORE_API;
    on_record = block_once;
    begin(configure);
    make_calls((void *)1);
    sem_wait(&entered);
    make_calls((void *)20000);
    sem_post(&released);
    OK(rocprofiler_flush_buffer(buffer));
    make_calls((void *)1);
    OK(rocprofiler_flush_buffer(buffer));
    CHECK(drops > 0);
    EQUAL(records + drops, 20002);
}

static void flush_is_complete(void) {
    begin(configure);
    for (int round = 1; round <= 50; round++) {
        gpu_run("gemm.kd", 2);
        OK(rocprofiler_flush_buffer(buffer));
        EQUAL(records, 2 * round);
    }
    gpu_run("gemm.kd", 1);
    OK(rocprofiler_stop_context(context));
    OK(rocprofiler_flush_buffer(buffer));
    EQUAL(records, 101);
}

static void *flush_and_expect_one(void *data) {
    OK(rocprofiler_flush_buffer(buffer));
    EQUAL(records, 1);
    return NULL;
}

static void flush_waits_for_a_busy_buffer(void) {
    pthread_t threads[3];
    on_record = block_once;
    begin(configure);
    gpu_run("gemm.kd", 1);
    pthread_create(&threads[0], NULL, flush_and_expect_one, NULL);
    sem_wait(&entered);
    pthread_create(&threads[1], NULL, flush_and_expect_one, NULL);
    pthread_create(&threads[2], NULL, flush_and_expect_one, NULL);
    /* Not to synchronise: it makes it likely that both flushes meet the blocked callback. */
    usleep(20000);
    sem_post(&released);
    for (size_t i = 0; i < COUNT(threads); i++)
        pthread_join(threads[i], NULL);
}

static void flush_and_stop(void *payload) {
    OK(rocprofiler_flush_buffer(buffer));
    OK(rocprofiler_stop_context(context));
}

static void callback_flushes_and_stops(void) {
    on_record = flush_and_stop;
    begin(configure);
    gpu_run("gemm.kd", 2);
    OK(rocprofiler_flush_buffer(buffer));
    gpu_run("gemm.kd", 2);
    OK(rocprofiler_flush_buffer(buffer));
    EQUAL(records, 2);
}

static uint64_t began;

static uint64_t boot_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return now.tv_sec * 1000000000ull + now.tv_nsec;
}

static void check_and_overwrite(void *payload) {
    dispatch_record *record = payload;
    EQUAL(record->size, sizeof *record);
    EQUAL(record->kind, kind);
    EQUAL(record->operation, ROCPROFILER_KERNEL_DISPATCH_COMPLETE);
    EQUAL(record->thread_id, getpid());
    EQUAL(record->dispatch_info.agent_id.handle, first_gpu()->id.handle);
    EQUAL(record->dispatch_info.grid_size.x, 256);
    EQUAL(record->dispatch_info.workgroup_size.x, 64);
    CHECK(began <= record->start_timestamp && record->start_timestamp <= record->end_timestamp);
    CHECK(record->end_timestamp <= boot_time());
    memset(record, 0xff, sizeof *record);
}

static void records_are_writable_and_on_boot_time(void) {
    size = watermark = 4096;
    on_record = check_and_overwrite;
    began = boot_time();
    begin(configure);
    gpu_run("gemm.kd", 100);
    OK(rocprofiler_flush_buffer(buffer));
    EQUAL(records, 100);
}

static void destroyed_buffer_is_silent(void) {
    begin(configure);
    gpu_run("gemm.kd", 2);
    OK(rocprofiler_destroy_buffer(buffer));
    EQUAL(records, 2);
    gpu_run("gemm.kd", 2);
    OK(rocprofiler_stop_context(context));
    GIVES(ERROR_BUFFER_NOT_FOUND, rocprofiler_flush_buffer(buffer));
    GIVES(ERROR_BUFFER_NOT_FOUND, rocprofiler_destroy_buffer(buffer));
    EQUAL(records, 2);
}

/* Every thread of the process is created through here. */
static _Thread_local int announced;
static atomic_int announced_threads, unannounced_threads;

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *data) {
    Dl_info caller;
    if (dladdr(run, &caller) && strstr(caller.dli_fname, "librocprofiler-sdk"))
        ++*(announced ? &announced_threads : &unannounced_threads);
    return ((__typeof__(&pthread_create))dlsym(RTLD_NEXT, "pthread_create"))(thread, attributes, run, data);
}

static void before_thread(rocprofiler_runtime_library_t library, void *data) { EQUAL(announced++, 0); }
static void after_thread(rocprofiler_runtime_library_t library, void *data) { EQUAL(--announced, 0); }
static void not_ours(rocprofiler_runtime_library_t library, void *data) { FAIL("a thread was announced for HIP"); }

static rocprofiler_buffer_id_t other_buffer;
static atomic_int delivering_thread, other_delivering_thread;

static void note_thread(void *payload) { delivering_thread = gettid(); }

static void note_other_thread(rocprofiler_context_id_t context, rocprofiler_buffer_id_t buffer,
                              rocprofiler_record_header_t **headers, size_t count, void *data, uint64_t dropped) {
    other_delivering_thread = gettid();
}

static void configure_with_own_thread(void) {
    rocprofiler_callback_thread_t thread;
    OK(rocprofiler_at_internal_thread_create(before_thread, after_thread, ROCPROFILER_LIBRARY | ROCPROFILER_HSA_LIBRARY, NULL));
    OK(rocprofiler_at_internal_thread_create(not_ours, NULL, ROCPROFILER_HIP_LIBRARY, NULL));
    configure();
    OK(rocprofiler_create_buffer(context, size, watermark, policy, note_other_thread, NULL, &other_buffer));
    OK(rocprofiler_configure_buffer_tracing_service(context, ROCPROFILER_BUFFER_TRACING_HSA_CORE_API, NULL, 0, other_buffer));
    OK(rocprofiler_create_callback_thread(&thread));
    OK(rocprofiler_assign_callback_thread(buffer, thread));
}

static void internal_threads_are_announced(void) {
    on_record = note_thread;
    begin(configure_with_own_thread);
    gpu_run("gemm.kd", 2);
    OK(rocprofiler_flush_buffer(buffer));
    OK(rocprofiler_flush_buffer(other_buffer));
    CHECK(announced_threads >= 2);
    EQUAL(unannounced_threads, 0);
    CHECK(delivering_thread && other_delivering_thread && delivering_thread != other_delivering_thread);
    CHECK(delivering_thread != gettid() && other_delivering_thread != gettid());
}

SCENARIOS(SCENARIO(small_lossless_buffer), SCENARIO(discarded_records_are_counted), SCENARIO(flush_is_complete),
          SCENARIO(flush_waits_for_a_busy_buffer), SCENARIO(callback_flushes_and_stops),
          SCENARIO(records_are_writable_and_on_boot_time), SCENARIO(destroyed_buffer_is_silent),
          SCENARIO(internal_threads_are_announced))
