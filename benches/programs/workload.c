/* The measured program: workload(WORK, COUNT, CODE_OBJECT, flush).
 * It warms up, does COUNT operations, and prints `name value` lines. Under callgrind with
 * --instr-atstart=no, only those operations and the flush after them are counted. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include "mini_hip.h"

#if __has_include(<valgrind/callgrind.h>)
#include <valgrind/callgrind.h>
#else
#define CALLGRIND_START_INSTRUMENTATION
#define CALLGRIND_STOP_INSTRUMENTATION
#define CALLGRIND_TOGGLE_COLLECT
#endif

#define CHECK(call) ((call) == 0 ? (void)0 : (fprintf(stderr, "%s failed\n", #call), exit(1)))
#define HIP(function) ((typeof(&function))find("libamdhip64.so", #function))

enum { RING = 16384, BATCH = 1024, COPIES = 10000, ROUNDS = 8 };

static const char *code_object;
static void (*flush_tool)(void);
static hsa_agent_t gpu, cpu;
static hsa_queue_t *queue;
static hsa_signal_t signal_, copied[COPIES];
static int copies;
static void *host_memory, *gpu_memory;
static uint64_t kernel_object;
static int (*push_range)(const char *), (*pop_range)(void);
static typeof(&hipGetDevice) get_device;
static typeof(&hipModuleLaunchKernel) launch_kernel;
static typeof(&hipDeviceSynchronize) synchronize;
static hipFunction_t function;

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

static long resident_bytes(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(!file || fscanf(file, "%*d %ld", &pages) != 1 || fclose(file));
    return pages * sysconf(_SC_PAGESIZE);
}

static void *find(const char *library, const char *name) {
    void *found = dlsym(RTLD_DEFAULT, name);
    if (!found)
        found = dlsym(dlopen(library, RTLD_NOW | RTLD_GLOBAL), name);
    CHECK(!found);
    return found;
}

static hsa_status_t find_gpu(hsa_agent_t agent, void *data) {
    hsa_device_type_t type;
    CHECK(hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type));
    *(type == HSA_DEVICE_TYPE_GPU ? &gpu : &cpu) = agent;
    return type == HSA_DEVICE_TYPE_GPU ? HSA_STATUS_INFO_BREAK : HSA_STATUS_SUCCESS;
}

static void prepare_call(void) { CHECK(hsa_amd_signal_create(1, 0, NULL, HSA_AMD_SIGNAL_AMD_GPU_ONLY, &signal_)); }

static void prepare_range(void) {
    push_range = find("librocprofiler-sdk-roctx.so.1", "roctxRangePushA");
    pop_range = find("librocprofiler-sdk-roctx.so.1", "roctxRangePop");
}

static void prepare_dispatch(void) {
    hsa_code_object_reader_t reader;
    hsa_executable_t executable;
    hsa_executable_symbol_t symbol;
    CHECK(hsa_iterate_agents(find_gpu, NULL) != HSA_STATUS_INFO_BREAK);
    CHECK(hsa_code_object_reader_create_from_file(open(code_object, O_RDONLY), &reader));
    CHECK(hsa_executable_create_alt(HSA_PROFILE_FULL, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, NULL, &executable));
    CHECK(hsa_executable_load_agent_code_object(executable, gpu, reader, NULL, NULL));
    CHECK(hsa_executable_freeze(executable, NULL));
    CHECK(hsa_executable_get_symbol_by_name(executable, "empty.kd", &gpu, &symbol));
    CHECK(hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, &kernel_object));
    CHECK(hsa_queue_create(gpu, RING, HSA_QUEUE_TYPE_MULTI, NULL, NULL, UINT32_MAX, UINT32_MAX, &queue));
    prepare_call();
}

static hsa_status_t allocate(hsa_amd_memory_pool_t pool, void *memory) {
    return hsa_amd_memory_pool_allocate(pool, 4096, 0, memory) ? HSA_STATUS_SUCCESS : HSA_STATUS_INFO_BREAK;
}

static void prepare_copy(void) {
    CHECK(hsa_iterate_agents(find_gpu, NULL) != HSA_STATUS_INFO_BREAK);
    CHECK(hsa_amd_agent_iterate_memory_pools(cpu, allocate, &host_memory) != HSA_STATUS_INFO_BREAK);
    CHECK(hsa_amd_agent_iterate_memory_pools(gpu, allocate, &gpu_memory) != HSA_STATUS_INFO_BREAK);
    CHECK(hsa_amd_agents_allow_access(1, &gpu, NULL, host_memory));
    for (int i = 0; i < COPIES; i++)
        CHECK(hsa_amd_signal_create(1, 0, NULL, HSA_AMD_SIGNAL_AMD_GPU_ONLY, copied + i));
    prepare_call();
}

static void prepare_hip(void) {
    hipModule_t module;
    CHECK(HIP(hipModuleLoad)(&module, code_object));
    CHECK(HIP(hipModuleGetFunction)(&function, module, "empty"));
    get_device = HIP(hipGetDevice);
    launch_kernel = HIP(hipModuleLaunchKernel);
    synchronize = HIP(hipDeviceSynchronize);
}

static void call(void) { hsa_signal_load_relaxed(signal_); }

static void read_clock(void) {
    struct timespec time;
    clock_gettime(CLOCK_BOOTTIME, &time);
}

static void range(void) {
    push_range("step");
    pop_range();
}

static void hip_call(void) {
    int device;
    get_device(&device);
}

static void hip_launch(void) { CHECK(launch_kernel(function, 1, 1, 1, 64, 1, 1, 0, NULL, NULL, NULL)); }

static void submit(hsa_packet_type_t type, hsa_signal_t dependency, hsa_signal_t completion) {
    uint64_t index = hsa_queue_add_write_index_relaxed(queue, 1);
    hsa_kernel_dispatch_packet_t *slot = (hsa_kernel_dispatch_packet_t *)queue->base_address + (index & (queue->size - 1));
    hsa_kernel_dispatch_packet_t packet = {.header = HSA_PACKET_TYPE_INVALID, .completion_signal = completion};
    uint32_t header = type | 1 << HSA_PACKET_HEADER_BARRIER;
    if (type == HSA_PACKET_TYPE_KERNEL_DISPATCH) {
        packet.workgroup_size_x = packet.grid_size_x = 64;
        packet.workgroup_size_y = packet.workgroup_size_z = packet.grid_size_y = packet.grid_size_z = 1;
        packet.kernel_object = kernel_object;
        header |= 1 << 16;
    } else {
        memcpy((char *)&packet + offsetof(hsa_barrier_and_packet_t, dep_signal), &dependency, sizeof dependency);
    }
    *slot = packet;
    __atomic_store_n((uint32_t *)slot, header, __ATOMIC_RELEASE);
    hsa_signal_store_screlease(queue->doorbell_signal, index);
}

static const hsa_signal_t NO_SIGNAL;

static void dispatch(void) { submit(HSA_PACKET_TYPE_KERNEL_DISPATCH, NO_SIGNAL, NO_SIGNAL); }

static void drain_queue(void) {
    hsa_signal_store_relaxed(signal_, 1);
    submit(HSA_PACKET_TYPE_BARRIER_AND, NO_SIGNAL, signal_);
    while (hsa_signal_load_scacquire(signal_))
        usleep(1000);
}

/* Has a whole batch in flight at once, so that a tool's pools reach their size before counting begins. */
static long fill_queue(void) {
    hsa_signal_t gate;
    CHECK(hsa_amd_signal_create(1, 0, NULL, HSA_AMD_SIGNAL_AMD_GPU_ONLY, &gate));
    submit(HSA_PACKET_TYPE_BARRIER_AND, gate, NO_SIGNAL);
    for (int i = 0; i < BATCH; i++)
        dispatch();
    hsa_signal_store_screlease(gate, 0);
    drain_queue();
    return BATCH;
}

/* It waits for a signal, so that all of a round are in flight at once. One direction's ring would not hold them. */
static void copy(void) {
    hsa_signal_t done = copied[copies++];
    CHECK(copies % 2 ? hsa_amd_memory_async_copy(gpu_memory, gpu, host_memory, cpu, 64, 1, &signal_, done)
                     : hsa_amd_memory_async_copy(host_memory, cpu, gpu_memory, gpu, 64, 1, &signal_, done));
}

static void drain_copies(void) {
    hsa_signal_store_screlease(signal_, 0);
    for (int i = 0; i < copies; i++)
        while (hsa_signal_load_scacquire(copied[i]))
            usleep(1000);
    flush_tool();
    for (; copies; copies--)
        hsa_signal_store_relaxed(copied[copies - 1], 1);
    hsa_signal_store_relaxed(signal_, 1);
}

static void drain_hip(void) { CHECK(synchronize()); }

static void nothing(void) {}

static const struct work {
    const char *name;
    int threads;
    void (*prepare)(void), (*operation)(void), (*drain)(void);
    long in_flight;
} WORKS[] = {
    {"clock", 1, nothing, read_clock, NULL},
    {"call", 1, prepare_call, call, NULL},
    {"two-threads", 2, prepare_call, call, NULL},
    {"range", 1, prepare_range, range, NULL},
    {"dispatch", 1, prepare_dispatch, dispatch, drain_queue, BATCH},
    {"copy", 1, prepare_copy, copy, drain_copies, COPIES},
    {"hip-call", 1, prepare_hip, hip_call, NULL},
    {"hip-launch", 1, prepare_hip, hip_launch, drain_hip, BATCH},
};

struct job {
    const struct work *work;
    long count;
    double least_ns;
};

/* The time is this thread's processor time for one operation, in the best of some rounds. */
static void *run(void *data) {
    struct job *job = data;
    void (*operation)(void) = job->work->operation;
    long round = job->work->drain ? job->work->in_flight : (job->count + ROUNDS - 1) / ROUNDS;
    job->least_ns = 1e18;
    for (long left = job->count; left > 0; left -= round) {
        long count = left < round ? left : round;
        double start = now(CLOCK_THREAD_CPUTIME_ID);
        for (long i = 0; i < count; i++)
            operation();
        double each = (now(CLOCK_THREAD_CPUTIME_ID) - start) / count;
        job->least_ns = each < job->least_ns ? each : job->least_ns;
        if (job->work->drain) {
            /* How long this thread waits is no part of the cost. */
            CALLGRIND_TOGGLE_COLLECT;
            job->work->drain();
            flush_tool();
            CALLGRIND_TOGGLE_COLLECT;
        }
    }
    return NULL;
}

void workload(const char *name, long count, const char *kernels, void (*flush)(void)) {
    const struct work *work = WORKS;
    while (strcmp(work->name, name))
        CHECK(++work == WORKS + sizeof WORKS / sizeof *WORKS);
    code_object = kernels;
    flush_tool = flush;
    CHECK(hsa_init());
    printf("started_ns %.0f\nstarted_bytes %ld\n", now(CLOCK_PROCESS_CPUTIME_ID), resident_bytes());
    work->prepare();
    long filled = queue ? fill_queue() : 0;
    flush();

    struct job warm_up = {work, work->drain ? 2 * work->in_flight : 40000}, jobs[2] = {{work, count}, {work, count}};
    run(&warm_up);
    flush();
    long resident = resident_bytes();
    pthread_t second;
    CALLGRIND_START_INSTRUMENTATION;
    if (work->threads == 2)
        CHECK(pthread_create(&second, NULL, run, jobs + 1));
    run(jobs);
    if (work->threads == 2)
        CHECK(pthread_join(second, NULL));
    flush();
    CALLGRIND_STOP_INSTRUMENTATION;
    printf("ns %f\ngrown_bytes %ld\n", jobs[0].least_ns > jobs[1].least_ns ? jobs[0].least_ns : jobs[1].least_ns, resident_bytes() - resident);
    printf("operations %ld\n", filled + warm_up.count + count * work->threads);
    fflush(stdout);
}
