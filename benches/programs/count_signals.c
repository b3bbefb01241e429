/* A tool for HSA_TOOLS_LIB that counts live signals. It is loaded before the profiler, so it sees the
 * profiler's own signals too. */
#include <stdbool.h>

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

/* Positions in words. Each table begins with two words of version. */
enum { CORE_TABLE = 2, AMD_TABLE = 3, CREATE = 39, DESTROY = 40, AMD_CREATE = 35 };

_Atomic long live_signals;
static typeof(&hsa_signal_create) real_create;
static typeof(&hsa_amd_signal_create) real_amd_create;
static typeof(&hsa_signal_destroy) real_destroy;

static hsa_status_t create(hsa_signal_value_t value, uint32_t count, const hsa_agent_t *consumers, hsa_signal_t *signal) {
    live_signals++;
    return real_create(value, count, consumers, signal);
}

static hsa_status_t amd_create(hsa_signal_value_t value, uint32_t count, const hsa_agent_t *consumers, uint64_t flags,
                               hsa_signal_t *signal) {
    live_signals++;
    return real_amd_create(value, count, consumers, flags, signal);
}

static hsa_status_t destroy(hsa_signal_t signal) {
    live_signals--;
    return real_destroy(signal);
}

bool OnLoad(void ***root) {
    real_create = root[CORE_TABLE][CREATE], root[CORE_TABLE][CREATE] = create;
    real_destroy = root[CORE_TABLE][DESTROY], root[CORE_TABLE][DESTROY] = destroy;
    real_amd_create = root[AMD_TABLE][AMD_CREATE], root[AMD_TABLE][AMD_CREATE] = amd_create;
    return true;
}
