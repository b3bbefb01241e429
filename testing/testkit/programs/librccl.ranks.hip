// Makes the stand-in for RCCL a rank of Open MPI's, whose function `train` runs 12 steps: a copy, a `gemm` of 5 ms,
// or of 100 ms on rank 5, and an all-reduce of 4 MiB. As on hardware, no rank's all-reduce ends until all have begun.
// The ranks meet in the file `barrier` of the current folder.
#include <fcntl.h>
#include <rocprof_sim.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define COLLECTIVE_KERNEL ncclDevKernel_Generic
#include "mini_hip.h"

extern "C" __global__ void ncclDevKernel_Generic(float *, const float *, const float *, unsigned) {}

#include "librccl.hip"

extern "C" __attribute__((weak)) int roctxRangePushA(const char *message);
extern "C" __attribute__((weak)) int roctxRangePop();

extern "C" int train() {
    int rank = atoi(getenv("OMPI_COMM_WORLD_RANK")), size = atoi(getenv("OMPI_COMM_WORLD_SIZE"));
    int file = open("barrier", O_RDWR | O_CREAT, 0600), failures = ftruncate(file, sizeof(int)), meetings = 0;
    int *arrived = (int *)mmap(nullptr, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    auto meet = [&] {
        __atomic_add_fetch(arrived, 1, __ATOMIC_SEQ_CST);
        for (meetings++; __atomic_load_n(arrived, __ATOMIC_SEQ_CST) < size * meetings;)
            usleep(200);
    };
    UniqueId id = {"the same on each rank"};
    id.bytes[127] = 'z';
    Communicator *world;
    hipStream_t stream;
    const size_t bytes = 1 << 20;
    void *memory, *batch;
    failures += hipStreamCreate(&stream) + hipMalloc(&memory, bytes) + hipHostMalloc(&batch, bytes, 0);
    failures += THROUGH(17, init_rank)(&world, size, id, rank);
    failures += rocprof_sim_kernel(rank == 5 ? "gemm:duration=100ms" : "gemm:duration=5ms");
    meet();
    for (int step = 0; step < 12; step++) {
        char name[16];
        snprintf(name, sizeof name, "step %d", step);
        roctxRangePushA(name);
        failures += hipMemcpy(memory, batch, bytes, hipMemcpyHostToDevice);
        gemm<<<1024, GROUP_SIZE, 0, stream>>>(nullptr, nullptr, nullptr, 0);
        failures += rocprof_sim_hold("nccl*") + THROUGH(1, all_reduce)(nullptr, nullptr, 1 << 20, 7, 0, world, stream);
        rocprof_sim_wait_until_started("nccl*", step + 1);
        meet();
        failures += rocprof_sim_release("nccl*") + hipStreamSynchronize(stream);
        roctxRangePop();
    }
    return failures;
}
