// problems NAME [mended]
// Trains for some steps, with the problem of that finding's id, or with it mended. The tests give `step` 4 ms.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "kernels.hip"
#include "markers.h"

extern "C" __global__ void step(float *out) { out[global_id()] = 1; }
extern "C" __global__ void layer(float *out) { out[global_id()] = 2; }
extern "C" __global__ void ncclDevKernel(float *out) { out[global_id()] = 3; }

extern "C" __global__ void tiled(float *out) {
    __shared__ float tile[12288];
    tile[local_id() * 191] = out[global_id()];
    sync_group();
    out[global_id()] = tile[local_id()];
}

enum { STEPS = 12, GROUPS = 2048, BYTES = 4 << 20 };
static const char *problem;
static bool is_mended;
static float *device, *pinned;

static bool is(const char *name) { return strcmp(problem, name) == 0; }
static bool has(const char *name) { return is(name) && !is_mended; }

static void load_batch(int microseconds) {
    ROCTX(RangePushA, "load");
    usleep(microseconds);
    ROCTX(RangePop);
}

static void forward(hipStream_t stream) {
    ROCTX(RangePushA, "forward");
    for (int i = 0; i < 4; i++) {
        layer<<<GROUPS, GROUP_SIZE, 0, stream>>>(device);
        if (has("blocking-call"))
            HIP_CHECK(hipStreamSynchronize(stream)); // the wait
        if (is("blocking-call"))
            usleep(200);
    }
    ROCTX(RangePop);
}

static void launch_many(hipStream_t stream) {
    for (int i = 0; i < 50; i++)
        vector_add<<<GROUPS, GROUP_SIZE, 0, stream>>>(nullptr, nullptr, nullptr, 0);
}

static void train_on_two_gpus() {
    for (int i = 0; i < STEPS; i++) {
        for (int gpu = 0; gpu < 2; gpu++) {
            HIP_CHECK(hipSetDevice(gpu));
            for (int times = gpu == 1 && !is_mended ? 3 : 1; times > 0; times--)
                step<<<GROUPS, GROUP_SIZE>>>(device);
            ncclDevKernel<<<8, GROUP_SIZE>>>(device);
        }
        for (int gpu = 0; gpu < 2; gpu++) {
            HIP_CHECK(hipSetDevice(gpu));
            HIP_CHECK(hipDeviceSynchronize());
        }
    }
}

int main(int argc, char **argv) {
    problem = argv[1], is_mended = argc > 2;
    hipStream_t stream;
    hipGraph_t graph;
    hipGraphExec_t many;
    HIP_CHECK(hipMalloc((void **)&device, BYTES));
    if (is("straggler"))
        return train_on_two_gpus(), 0;
    HIP_CHECK(hipHostMalloc((void **)&pinned, BYTES, 0));
    HIP_CHECK(hipStreamCreate(&stream));
    float *host = has("pageable-copy") ? (float *)calloc(BYTES, 1) : pinned;
    if (is("tiny-kernels") && is_mended) {
        HIP_CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
        launch_many(stream);
        HIP_CHECK(hipStreamEndCapture(stream, &graph));
        HIP_CHECK(hipGraphInstantiateWithFlags(&many, graph, 0));
    }

    for (int i = 0; i < STEPS; i++) {
        char name[16];
        void *buffer;
        snprintf(name, sizeof name, "step %d", i);
        ROCTX(RangePushA, name);
        if (has("gpu-idle"))
            load_batch(8000);
        if (has("slow-step") && i == 7)
            load_batch(200000);
        if (has("allocation-in-loop") || has("memory-growth"))
            HIP_CHECK(hipMalloc(&buffer, 1 << 20)); // the allocation
        if (has("failed-call"))
            (void)hipSetDevice(99), (void)hipGetLastError();
        HIP_CHECK(hipMemcpyAsync(device, host, is("pageable-copy") ? BYTES : 1 << 16, hipMemcpyHostToDevice, stream));
        if (is("blocking-call") && is_mended)
            step<<<GROUPS, GROUP_SIZE, 0, stream>>>(device);
        forward(stream);
        if (is("tiny-kernels"))
            is_mended ? (void)hipGraphLaunch(many, stream) : launch_many(stream);
        if (has("low-occupancy"))
            tiled<<<GROUPS, GROUP_SIZE, 0, stream>>>(device);
        if (has("register-spill"))
            spill<<<GROUPS, GROUP_SIZE, 0, stream>>>(nullptr, nullptr, nullptr, 0);
        step<<<has("small-grid") ? 8 : GROUPS, GROUP_SIZE, 0, stream>>>(device); // the launch
        if (is("gpu-idle") && is_mended)
            load_batch(2000);
        if (has("allocation-in-loop"))
            HIP_CHECK(hipFree(buffer));
        // A program that is mended keeps ahead of the GPU.
        if (!is_mended)
            HIP_CHECK(hipStreamSynchronize(stream));
        ROCTX(RangePop);
    }
    HIP_CHECK(hipStreamSynchronize(stream));
}
