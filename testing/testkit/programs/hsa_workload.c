/* hsa_workload CODE_OBJECT [ROUNDS]
 * On the first GPU: copies 64 KiB to the device; dispatches `vector_add`, `reduce` and `gemm`
 * ROUNDS times (4) on one queue, waiting for each; copies the 64 KiB back; releases everything and
 * shuts the runtime down. Prints "ok" if the copies were right. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#define CHECK(call)                                                                    \
    do {                                                                               \
        hsa_status_t status_ = (call);                                                 \
        if (status_ != HSA_STATUS_SUCCESS && status_ != HSA_STATUS_INFO_BREAK) {       \
            fprintf(stderr, "%s:%d: %s gave %#x\n", __FILE__, __LINE__, #call, status_); \
            exit(1);                                                                   \
        }                                                                              \
    } while (0)

enum { BYTES = 65536 };

struct device {
    hsa_device_type_t type;
    uint32_t pool_flag;
    hsa_agent_t agent;
    hsa_amd_memory_pool_t pool;
};

static struct device cpu = {HSA_DEVICE_TYPE_CPU, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT};
static struct device gpu = {HSA_DEVICE_TYPE_GPU, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED};
static hsa_signal_t done;

static hsa_status_t find_pool(hsa_amd_memory_pool_t pool, void *data) {
    struct device *device = data;
    hsa_amd_segment_t segment;
    uint32_t flags = 0;
    CHECK(hsa_amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_SEGMENT, &segment));
    if (segment == HSA_AMD_SEGMENT_GLOBAL)
        CHECK(hsa_amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, &flags));
    device->pool = pool;
    return flags & device->pool_flag ? HSA_STATUS_INFO_BREAK : HSA_STATUS_SUCCESS;
}

static hsa_status_t find_agent(hsa_agent_t agent, void *data) {
    struct device *device = data;
    hsa_device_type_t type;
    CHECK(hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type));
    if (type != device->type)
        return HSA_STATUS_SUCCESS;
    device->agent = agent;
    return hsa_amd_agent_iterate_memory_pools(agent, find_pool, device);
}

static void *allocate(const struct device *device) {
    void *memory;
    CHECK(hsa_amd_memory_pool_allocate(device->pool, BYTES, 0, &memory));
    CHECK(hsa_amd_agents_allow_access(1, &gpu.agent, NULL, memory));
    return memory;
}

static void wait_and_rearm(void) {
    while (hsa_signal_wait_scacquire(done, HSA_SIGNAL_CONDITION_LT, 1, UINT64_MAX,
                                     HSA_WAIT_STATE_BLOCKED) >= 1) {
    }
    hsa_signal_store_relaxed(done, 1);
}

static void dispatch(hsa_queue_t *queue, hsa_executable_t executable, const char *name,
                     void *arguments) {
    hsa_executable_symbol_t symbol;
    CHECK(hsa_executable_get_symbol_by_name(executable, name, &gpu.agent, &symbol));
    hsa_kernel_dispatch_packet_t packet = {
        .header = HSA_PACKET_TYPE_INVALID,
        .workgroup_size_x = 64, .workgroup_size_y = 1, .workgroup_size_z = 1,
        .grid_size_x = 1024, .grid_size_y = 1, .grid_size_z = 1,
        .kernarg_address = arguments,
        .completion_signal = done,
    };
    CHECK(hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT,
                                         &packet.kernel_object));
    CHECK(hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE,
                                         &packet.group_segment_size));

    uint64_t index = hsa_queue_add_write_index_relaxed(queue, 1);
    hsa_kernel_dispatch_packet_t *slot = queue->base_address;
    slot += index % queue->size;
    *slot = packet;
    uint32_t header = HSA_PACKET_TYPE_KERNEL_DISPATCH |
                      HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
                      HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE;
    uint32_t one_dimension = 1 << 16;
    __atomic_store_n((uint32_t *)slot, header | one_dimension, __ATOMIC_RELEASE);
    hsa_signal_store_screlease(queue->doorbell_signal, index);
    wait_and_rearm();
}

int main(int argc, char **argv) {
    int file = argc > 1 ? open(argv[1], O_RDONLY) : -1;
    if (file < 0) {
        fputs("usage: hsa_workload CODE_OBJECT [ROUNDS]\n", stderr);
        return 2;
    }
    int rounds = argc > 2 ? atoi(argv[2]) : 4;

    CHECK(hsa_init());
    CHECK(hsa_iterate_agents(find_agent, &cpu));
    CHECK(hsa_iterate_agents(find_agent, &gpu));
    CHECK(hsa_signal_create(1, 0, NULL, &done));

    hsa_code_object_reader_t reader;
    hsa_executable_t executable;
    CHECK(hsa_code_object_reader_create_from_file(file, &reader));
    CHECK(hsa_executable_create_alt(HSA_PROFILE_FULL, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, NULL,
                                    &executable));
    CHECK(hsa_executable_load_agent_code_object(executable, gpu.agent, reader, NULL, NULL));
    CHECK(hsa_executable_freeze(executable, NULL));

    hsa_queue_t *queue;
    CHECK(hsa_queue_create(gpu.agent, 1024, HSA_QUEUE_TYPE_MULTI, NULL, NULL, UINT32_MAX,
                           UINT32_MAX, &queue));
    char *sent = allocate(&cpu), *received = allocate(&cpu), *on_device = allocate(&gpu);
    void *arguments = memset(allocate(&cpu), 0, BYTES);
    for (int i = 0; i < BYTES; i++)
        sent[i] = i % 127;

    CHECK(hsa_amd_memory_async_copy(on_device, gpu.agent, sent, cpu.agent, BYTES, 0, NULL, done));
    wait_and_rearm();
    for (int round = 0; round < rounds; round++) {
        dispatch(queue, executable, "vector_add.kd", arguments);
        dispatch(queue, executable, "reduce.kd", arguments);
        dispatch(queue, executable, "gemm.kd", arguments);
    }
    CHECK(hsa_amd_memory_async_copy(received, cpu.agent, on_device, gpu.agent, BYTES, 0, NULL, done));
    wait_and_rearm();
    int intact = memcmp(sent, received, BYTES) == 0;

    void *allocations[] = {sent, received, on_device, arguments};
    for (int i = 0; i < 4; i++)
        CHECK(hsa_amd_memory_pool_free(allocations[i]));
    CHECK(hsa_queue_destroy(queue));
    CHECK(hsa_executable_destroy(executable));
    CHECK(hsa_code_object_reader_destroy(reader));
    CHECK(hsa_signal_destroy(done));
    CHECK(hsa_shut_down());
    puts(intact ? "ok" : "the copies changed the data");
    return !intact;
}
