// Kernels for tests. All but `empty` take (out, a, b, n) and touch nothing when n is 0, so
// arguments that are all zero are safe on a physical GPU.
#include "mini_hip.h"

extern "C" __global__ void empty() {}

extern "C" __global__ void vector_add(float *out, const float *a, const float *b, unsigned n) {
    unsigned i = global_id();
    if (i < n)
        out[i] = a[i] + b[i];
}

// Uses 256 bytes of LDS.
extern "C" __global__ void reduce(float *out, const float *a, const float *b, unsigned n) {
    __shared__ float sums[GROUP_SIZE];
    unsigned i = global_id();
    sums[local_id()] = i < n ? a[i] * b[i] : 0;
    for (unsigned step = GROUP_SIZE / 2; step > 0; step /= 2) {
        sync_group();
        if (local_id() < step)
            sums[local_id()] += sums[local_id() + step];
    }
    if (local_id() == 0 && i < n)
        out[group_id()] = sums[0];
}

// Multiplies two n by n matrices.
extern "C" __global__ void gemm(float *out, const float *a, const float *b, unsigned n) {
    unsigned i = global_id();
    if (i >= n * n)
        return;
    float sum = 0;
    for (unsigned k = 0; k < n; k++)
        sum += a[i / n * n + k] * b[k * n + i % n];
    out[i] = sum;
}

// Uses scratch memory.
extern "C" __global__ void spill(float *out, const float *a, const float *b, unsigned n) {
    volatile float window[256];
    unsigned i = global_id();
    if (i >= n)
        return;
    for (unsigned k = 0; k < 256; k++)
        window[k] = a[(i + k) % n];
    out[i] = window[(unsigned)b[i] % 256];
}

// Has a mangled name: _ZN4blas4axpyIfEEvPT_PKS1_S4_j.
namespace blas {
template <typename T> __global__ void axpy(T *out, const T *a, const T *b, unsigned n) {
    unsigned i = global_id();
    if (i < n)
        out[i] = 2 * a[i] + b[i];
}
template __global__ void axpy<float>(float *, const float *, const float *, unsigned);
} // namespace blas
