// In this order:
//   on stream `first`:  a 1 MiB copy to the device, then `vector_add` 3 times between two events
//   on stream `second`: a wait for the later event, `reduce` twice, a 1 MiB copy to the host
//   on stream `first`:  a captured graph of `gemm`, `blas::axpy<float>` and `gemm`, launched twice
// That makes 8 calls of hipLaunchKernel, 3 of them captured, and 11 kernels that run.
// Prints "elapsed_ms" with the time between the events, and then "ok" if the copies were right.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernels.hip"

int main() {
    const unsigned count = 1 << 18, side = 64;
    const size_t bytes = count * sizeof(float);
    float *sent, *received, *in, *out;
    HIP_CHECK(hipHostMalloc((void **)&sent, bytes, 0));
    HIP_CHECK(hipHostMalloc((void **)&received, bytes, 0));
    HIP_CHECK(hipMalloc((void **)&in, bytes));
    HIP_CHECK(hipMalloc((void **)&out, bytes));
    for (unsigned i = 0; i < count; i++)
        sent[i] = i;

    hipStream_t first, second;
    hipEvent_t start, stop;
    HIP_CHECK(hipStreamCreate(&first));
    HIP_CHECK(hipStreamCreate(&second));
    HIP_CHECK(hipEventCreate(&start));
    HIP_CHECK(hipEventCreate(&stop));

    HIP_CHECK(hipMemcpyAsync(in, sent, bytes, hipMemcpyHostToDevice, first));
    HIP_CHECK(hipEventRecord(start, first));
    for (int i = 0; i < 3; i++)
        vector_add<<<count / GROUP_SIZE, GROUP_SIZE, 0, first>>>(out, in, in, count);
    HIP_CHECK(hipEventRecord(stop, first));

    HIP_CHECK(hipStreamWaitEvent(second, stop, 0));
    for (int i = 0; i < 2; i++)
        reduce<<<count / GROUP_SIZE, GROUP_SIZE, 0, second>>>(out, in, in, count);
    HIP_CHECK(hipMemcpyAsync(received, in, bytes, hipMemcpyDeviceToHost, second));
    HIP_CHECK(hipStreamSynchronize(second));

    hipGraph_t graph;
    hipGraphExec_t executable;
    HIP_CHECK(hipStreamBeginCapture(first, hipStreamCaptureModeGlobal));
    gemm<<<side, GROUP_SIZE, 0, first>>>(out, in, in, side);
    blas::axpy<float><<<count / GROUP_SIZE, GROUP_SIZE, 0, first>>>(out, in, in, count);
    gemm<<<side, GROUP_SIZE, 0, first>>>(out, in, in, side);
    HIP_CHECK(hipStreamEndCapture(first, &graph));
    HIP_CHECK(hipGraphInstantiateWithFlags(&executable, graph, 0));
    for (int i = 0; i < 2; i++)
        HIP_CHECK(hipGraphLaunch(executable, first));
    HIP_CHECK(hipDeviceSynchronize());
    HIP_CHECK(hipGetLastError());

    float milliseconds;
    HIP_CHECK(hipEventElapsedTime(&milliseconds, start, stop));
    printf("elapsed_ms %f\n", milliseconds);
    bool intact = memcmp(sent, received, bytes) == 0;

    HIP_CHECK(hipGraphExecDestroy(executable));
    HIP_CHECK(hipGraphDestroy(graph));
    HIP_CHECK(hipEventDestroy(start));
    HIP_CHECK(hipEventDestroy(stop));
    HIP_CHECK(hipStreamDestroy(first));
    HIP_CHECK(hipStreamDestroy(second));
    HIP_CHECK(hipFree(in));
    HIP_CHECK(hipFree(out));
    HIP_CHECK(hipHostFree(sent));
    HIP_CHECK(hipHostFree(received));
    puts(intact ? "ok" : "the copies changed the data");
    return !intact;
}
