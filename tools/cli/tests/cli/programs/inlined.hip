// A kernel whose time goes into a function of a header's.
#include "kernels.hip"

extern "C" __global__ void fenced(float *out) {
    sync_group(); // the call
    out[local_id()] = 1;
}

int main() {
    float *out;
    hipMalloc((void **)&out, 1024);
    fenced<<<2048, 256>>>(out);
    hipDeviceSynchronize();
}
