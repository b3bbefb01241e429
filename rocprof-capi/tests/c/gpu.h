/* A small HSA workload on the first GPU, with the kernels of the code object that TEST_KERNELS names. */
#pragma once

#include <fcntl.h>
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include "check.h"

#define HSA(call) EQUAL(call, HSA_STATUS_SUCCESS)

static struct {
    hsa_agent_t agent;
    hsa_code_object_reader_t reader;
    hsa_executable_t executable;
    hsa_queue_t *queue;
    hsa_signal_t done;
    void *arguments;
} gpu;

static inline hsa_status_t gpu_pick(hsa_agent_t agent, void *data) {
    hsa_device_type_t type;
    HSA(hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type));
    if (type == HSA_DEVICE_TYPE_GPU && !gpu.agent.handle)
        gpu.agent = agent;
    return HSA_STATUS_SUCCESS;
}

static inline hsa_status_t gpu_allocate_arguments(hsa_region_t region, void *data) {
    uint32_t flags = 0;
    hsa_region_get_info(region, HSA_REGION_INFO_GLOBAL_FLAGS, &flags);
    if (flags & HSA_REGION_GLOBAL_FLAG_KERNARG) {
        HSA(hsa_memory_allocate(region, 512, &gpu.arguments));
        memset(gpu.arguments, 0, 512);
    }
    return HSA_STATUS_SUCCESS;
}

static inline void gpu_new_queue(void) {
    HSA(hsa_queue_create(gpu.agent, 256, HSA_QUEUE_TYPE_SINGLE, NULL, NULL, UINT32_MAX, UINT32_MAX, &gpu.queue));
}

/* Starts the runtime, makes a queue and loads the kernels. */
static inline void gpu_open(void) {
    HSA(hsa_init());
    HSA(hsa_iterate_agents(gpu_pick, NULL));
    HSA(hsa_signal_create(0, 0, NULL, &gpu.done));
    HSA(hsa_agent_iterate_regions(gpu.agent, gpu_allocate_arguments, NULL));
    gpu_new_queue();

    HSA(hsa_code_object_reader_create_from_file(open(getenv("TEST_KERNELS"), O_RDONLY), &gpu.reader));
    HSA(hsa_executable_create_alt(HSA_PROFILE_FULL, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, NULL, &gpu.executable));
    HSA(hsa_executable_load_agent_code_object(gpu.executable, gpu.agent, gpu.reader, NULL, NULL));
    HSA(hsa_executable_freeze(gpu.executable, NULL));
}

/* Dispatches a kernel, such as "gemm.kd", `count` times, and waits for each. */
static inline void gpu_run(const char *kernel, int count) {
    hsa_executable_symbol_t symbol;
    uint64_t object;
    HSA(hsa_executable_get_symbol_by_name(gpu.executable, kernel, &gpu.agent, &symbol));
    HSA(hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, &object));
    while (count--) {
        uint64_t index = hsa_queue_add_write_index_relaxed(gpu.queue, 1);
        hsa_kernel_dispatch_packet_t *packet = gpu.queue->base_address;
        packet += index % gpu.queue->size;
        hsa_signal_store_relaxed(gpu.done, 1);
        *packet = (hsa_kernel_dispatch_packet_t){
            .header = HSA_PACKET_TYPE_INVALID, .setup = 1,
            .workgroup_size_x = 64, .workgroup_size_y = 1, .workgroup_size_z = 1,
            .grid_size_x = 256, .grid_size_y = 1, .grid_size_z = 1,
            .kernel_object = object, .kernarg_address = gpu.arguments, .completion_signal = gpu.done};
        __atomic_store_n(&packet->header, HSA_PACKET_TYPE_KERNEL_DISPATCH, __ATOMIC_RELEASE);
        hsa_signal_store_screlease(gpu.queue->doorbell_signal, index);
        while (hsa_signal_wait_scacquire(gpu.done, HSA_SIGNAL_CONDITION_EQ, 0, UINT64_MAX, HSA_WAIT_STATE_BLOCKED)) {
        }
    }
}
