/* Ranges that nest in awkward ways. */
#include <string.h>

#include <hsa/hsa.h>

#include "markers.h"

static hsa_status_t change_over(hsa_agent_t agent, void *data) {
    ROCTX(RangePop);
    ROCTX(RangePushA, "within");
    return HSA_STATUS_INFO_BREAK;
}

int main(void) {
    char text[301] = "inner";
    hsa_init();
    ROCTX(RangePushA, "outer");
    ROCTX(RangePushA, text);
    memset(text, 'x', 300);
    hsa_iterate_agents(change_over, NULL);
    ROCTX(RangePop);
    ROCTX(RangePushA, text);
    ROCTX(RangePushA, NULL);
    for (int i = 0; i < 4; i++)
        ROCTX(RangePop);
    ROCTX(RangePushA, "next");
    ROCTX(RangePop);
}
