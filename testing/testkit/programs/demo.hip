// A few steps of something like training: each uploads a batch on one stream, runs the layers on
// another, and reads a loss back. Steps and their phases are ROCTx ranges.
#include <stdio.h>
#include <stdlib.h>

#include "kernels.hip"

// Weak, so that the program also runs where no profiler supplies ROCTx.
extern "C" __attribute__((weak)) int roctxRangePushA(const char *message);
extern "C" __attribute__((weak)) int roctxRangePop();

struct Range {
    explicit Range(const char *name) {
        if (roctxRangePushA)
            roctxRangePushA(name);
    }
    ~Range() {
        if (roctxRangePop)
            roctxRangePop();
    }
};

int main() {
    const unsigned steps = 20, layers = 3, side = 512, count = side * side;
    const unsigned groups = count / GROUP_SIZE;
    const size_t bytes = count * sizeof(float);

    float *batch, *losses, *input, *weights, *hidden, *output;
    HIP_CHECK(hipHostMalloc((void **)&batch, bytes, 0));
    HIP_CHECK(hipHostMalloc((void **)&losses, groups * sizeof(float), 0));
    float **on_device[] = {&input, &weights, &hidden, &output};
    for (float **buffer : on_device)
        HIP_CHECK(hipMalloc((void **)buffer, bytes));
    for (unsigned i = 0; i < count; i++)
        batch[i] = 1.0f / (i + side);
    HIP_CHECK(hipMemcpy(weights, batch, bytes, hipMemcpyHostToDevice));

    hipStream_t upload, compute;
    hipEvent_t uploaded;
    HIP_CHECK(hipStreamCreate(&upload));
    HIP_CHECK(hipStreamCreate(&compute));
    HIP_CHECK(hipEventCreate(&uploaded));

    for (unsigned step = 0; step < steps; step++) {
        Range whole_step("step");
        HIP_CHECK(hipMemcpyAsync(input, batch, bytes, hipMemcpyHostToDevice, upload));
        HIP_CHECK(hipEventRecord(uploaded, upload));
        HIP_CHECK(hipStreamWaitEvent(compute, uploaded, 0));
        {
            Range phase("forward");
            for (unsigned layer = 0; layer < layers; layer++) {
                gemm<<<groups, GROUP_SIZE, 0, compute>>>(hidden, input, weights, side);
                vector_add<<<groups, GROUP_SIZE, 0, compute>>>(input, input, hidden, count);
            }
            reduce<<<groups, GROUP_SIZE, 0, compute>>>(output, input, input, count);
        }
        Range phase("update");
        blas::axpy<float><<<groups, GROUP_SIZE, 0, compute>>>(hidden, input, weights, count);
        HIP_CHECK(hipMemcpyAsync(losses, output, groups * sizeof(float), hipMemcpyDeviceToHost, compute));
        HIP_CHECK(hipStreamSynchronize(compute));
    }
    HIP_CHECK(hipGetLastError());
    printf("%u steps of %u layers: ok\n", steps, layers);
}
