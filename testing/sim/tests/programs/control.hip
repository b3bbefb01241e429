// Steers the device through its C header, and prints what it saw.
#include <stdio.h>
#include <stdlib.h>

#include "kernels.hip"
#include "rocprof_sim.h"

static void note_launch(const rocprof_sim_launch_t *launch, void *label) {
    unsigned n = 0;
    rocprof_sim_read(launch->gpu, launch->arguments + 24, &n, sizeof n);
    printf("%s %s grid %u group %u n %u\n", (const char *)label, launch->name, launch->grid[0],
           launch->workgroup[0], n);
}

int main() {
    if (!rocprof_sim_kernel)
        return 2;
    rocprof_sim_on_kernel("gemm", note_launch, (void *)"ran");
    rocprof_sim_hold("gemm");
    gemm<<<3, GROUP_SIZE>>>(nullptr, nullptr, nullptr, 17);
    rocprof_sim_wait_until_started("gemm", 1);
    printf("finished %ld\n", rocprof_sim_count("kernels-finished:gemm"));
    rocprof_sim_release("gemm");
    HIP_CHECK(hipDeviceSynchronize());
    printf("finished %ld\n", rocprof_sim_count("kernels-finished"));

    void *memory;
    rocprof_sim_fault("fail=allocate-memory");
    printf("out of memory %d\n", hipMalloc(&memory, 1 << 26) != hipSuccess);
    rocprof_sim_clear_faults();
    HIP_CHECK(hipMalloc(&memory, 1 << 26));
    printf("refused %d %ld\n", rocprof_sim_kernel("gemm:fast"), rocprof_sim_count("cats"));
}
