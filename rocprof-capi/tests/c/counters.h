/* Finding GPUs and counters by name, and running kernels of a known number of waves on several queues. */
#pragma once

#include "gpu.h"

enum { GPUS = 2, QUEUES = 3 };

static const rocprofiler_agent_t *agents[GPUS];

static inline rocprofiler_status_t note_gpus(rocprofiler_agent_version_t version, const void **all, size_t count, void *data) {
    for (size_t i = 0, found = 0; i < count && found < GPUS; i++)
        if (((const rocprofiler_agent_t *)all[i])->type == ROCPROFILER_AGENT_TYPE_GPU)
            agents[found++] = all[i];
    return ROCPROFILER_STATUS_SUCCESS;
}

static inline void find_gpus(void) {
    OK(rocprofiler_query_available_agents(ROCPROFILER_AGENT_INFO_VERSION_0, note_gpus, sizeof **agents, NULL));
}

static inline int index_of(rocprofiler_agent_id_t agent) {
    CHECK(agent.handle == agents[0]->id.handle || agent.handle == agents[1]->id.handle);
    return agent.handle == agents[1]->id.handle;
}

struct listing {
    size_t count;
    rocprofiler_counter_id_t ids[1024];
};

static inline rocprofiler_status_t note_counters(rocprofiler_agent_id_t agent, rocprofiler_counter_id_t *ids, size_t count, void *data) {
    struct listing *listing = data;
    CHECK(count <= COUNT(listing->ids));
    listing->count = count;
    memcpy(listing->ids, ids, count * sizeof *ids);
    return ROCPROFILER_STATUS_SUCCESS;
}

static inline struct listing list_counters(int on) {
    struct listing listing;
    OK(rocprofiler_iterate_agent_supported_counters(agents[on]->id, note_counters, &listing));
    return listing;
}

static inline rocprofiler_counter_info_v0_t info_of(rocprofiler_counter_id_t id) {
    rocprofiler_counter_info_v0_t info;
    OK(rocprofiler_query_counter_info(id, ROCPROFILER_COUNTER_INFO_VERSION_0, &info));
    return info;
}

/* The handle is 0 if there is no such counter. */
static inline rocprofiler_counter_id_t counter(int on, const char *name) {
    struct listing listing = list_counters(on);
    for (size_t i = 0; i < listing.count; i++)
        if (!strcmp(info_of(listing.ids[i]).name, name))
            return listing.ids[i];
    return (rocprofiler_counter_id_t){0};
}

static inline rocprofiler_counter_config_id_t config_of(int on, const char *name) {
    rocprofiler_counter_id_t id = counter(on, name);
    rocprofiler_counter_config_id_t config = {0};
    OK(rocprofiler_create_counter_config(agents[on]->id, &id, 1, &config));
    return config;
}

static inline const char *name_of(const rocprofiler_counter_record_t *record) {
    rocprofiler_counter_id_t id;
    OK(rocprofiler_query_record_counter_id(record->id, &id));
    return info_of(id).name;
}

static struct {
    hsa_agent_t agent;
    uint64_t kernel;
    hsa_queue_t *queues[QUEUES];
} devices[GPUS];

static inline hsa_status_t open_device(hsa_agent_t agent, void *opened) {
    hsa_device_type_t type;
    HSA(hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type));
    if (type != HSA_DEVICE_TYPE_GPU)
        return HSA_STATUS_SUCCESS;
    int on = (*(int *)opened)++;
    hsa_code_object_reader_t reader;
    hsa_executable_t executable;
    hsa_executable_symbol_t symbol;
    HSA(hsa_code_object_reader_create_from_file(open(getenv(on ? "SECOND_KERNELS" : "TEST_KERNELS"), O_RDONLY), &reader));
    HSA(hsa_executable_create_alt(HSA_PROFILE_FULL, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, NULL, &executable));
    HSA(hsa_executable_load_agent_code_object(executable, agent, reader, NULL, NULL));
    HSA(hsa_executable_freeze(executable, NULL));
    HSA(hsa_executable_get_symbol_by_name(executable, "empty.kd", &agent, &symbol));
    HSA(hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, &devices[on].kernel));
    for (int i = 0; i < QUEUES; i++)
        HSA(hsa_queue_create(agent, 256, HSA_QUEUE_TYPE_SINGLE, NULL, NULL, UINT32_MAX, UINT32_MAX, &devices[on].queues[i]));
    return HSA_STATUS_SUCCESS;
}

static inline void open_devices(void) {
    int opened = 0;
    HSA(hsa_init());
    HSA(hsa_signal_create(0, 0, NULL, &gpu.done));
    HSA(hsa_iterate_agents(open_device, &opened));
    EQUAL(opened, GPUS);
}

/* Each workgroup is one wave. */
static inline void launch_waves(int on, int queue_index, uint32_t waves) {
    hsa_queue_t *queue = devices[on].queues[queue_index];
    uint64_t index = hsa_queue_add_write_index_relaxed(queue, 1);
    hsa_kernel_dispatch_packet_t *packet = (hsa_kernel_dispatch_packet_t *)queue->base_address + index % queue->size;
    hsa_signal_add_relaxed(gpu.done, 1);
    *packet = (hsa_kernel_dispatch_packet_t){
        .header = HSA_PACKET_TYPE_INVALID, .setup = 1,
        .workgroup_size_x = 32, .workgroup_size_y = 1, .workgroup_size_z = 1,
        .grid_size_x = 32 * waves, .grid_size_y = 1, .grid_size_z = 1,
        .kernel_object = devices[on].kernel, .completion_signal = gpu.done};
    __atomic_store_n(&packet->header, HSA_PACKET_TYPE_KERNEL_DISPATCH, __ATOMIC_RELEASE);
    hsa_signal_store_screlease(queue->doorbell_signal, index);
}

static inline void wait_for_kernels(void) {
    while (hsa_signal_wait_scacquire(gpu.done, HSA_SIGNAL_CONDITION_EQ, 0, UINT64_MAX, HSA_WAIT_STATE_BLOCKED)) {
    }
}
