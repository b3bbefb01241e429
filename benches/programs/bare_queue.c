/* A tool for HSA_TOOLS_LIB that only turns queues into intercept queues: the floor for any tool that
 * may later want to see kernels. */
#include <stdbool.h>

#include <hsa/hsa.h>

/* Positions in words. Each table begins with two words of version. */
enum { CORE_TABLE = 2, AMD_TABLE = 3, QUEUE_CREATE = 9, INTERCEPT_CREATE = 39, INTERCEPT_REGISTER = 40 };

typedef void (*writer)(const void *packets, uint64_t count);
typedef void (*handler)(const void *packets, uint64_t count, uint64_t index, void *data, writer write);

static typeof(&hsa_queue_create) intercept_create;
static hsa_status_t (*intercept_register)(hsa_queue_t *, handler, void *);

static void pass(const void *packets, uint64_t count, uint64_t index, void *data, writer write) { write(packets, count); }

static hsa_status_t create(hsa_agent_t agent, uint32_t size, hsa_queue_type32_t type,
                           void (*on_error)(hsa_status_t, hsa_queue_t *, void *), void *data, uint32_t scratch,
                           uint32_t lds, hsa_queue_t **queue) {
    hsa_status_t status = intercept_create(agent, size, type, on_error, data, scratch, lds, queue);
    return status == HSA_STATUS_SUCCESS ? intercept_register(*queue, pass, NULL) : status;
}

bool OnLoad(void ***root) {
    intercept_create = root[AMD_TABLE][INTERCEPT_CREATE];
    intercept_register = root[AMD_TABLE][INTERCEPT_REGISTER];
    root[CORE_TABLE][QUEUE_CREATE] = create;
    return true;
}
