/* Has the virtual GPU's driver report, in this order: a write fault at 0x1f000 that migrates two pages to the GPU, an
 * eviction for a user pointer, an unmapping, throttling, and a reset. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <hsa/hsa.h>

int main(void) {
    int (*report)(unsigned, unsigned, const char *) = dlsym(RTLD_DEFAULT, "rocprof_sim_report");
    if (!report || hsa_init())
        return 1;
    return report(0, 7, "@1f(GPU) W") || report(0, 5, "@1f(2) 0->GPU 0:0 1") || report(0, 6, "@1f(2) 0->GPU 1 0") ||
           report(0, 8, "@1f(GPU) M") || report(0, 9, "GPU 1") || report(0, 10, "GPU 0") || report(0, 11, "@1f(2) GPU 2") ||
           report(0, 2, "40:1") || report(0, 3, "1 hang") || report(0, 4, "1 hang");
}
