// Kernels that make the compiler use many instruction formats. They are never run.
#include "mini_hip.h"

__device__ __attribute__((noinline)) double polynomial(double x, int n) {
    double sum = 0.125;
    for (int i = 0; i < n; i++)
        sum = sum * x + 3.14159 / (i + x);
    return sum;
}

extern "C" __global__ void calls(double *out, double (*indirect)(double, int), int n) {
    unsigned i = global_id();
    out[i] = polynomial(out[i], n) + indirect(__builtin_sqrt(out[i + 1]), n);
}

extern "C" __global__ void constants(float *out, _Float16 *half, float scalar) {
    unsigned i = global_id();
    float x = out[i], y = out[i + 64];
    out[i] = __builtin_fmaf(x, 1.2345f, y) * __builtin_fmaf(x, y, 6.789f);
    out[i + 64] = __builtin_fmaf(scalar, 2.718f, scalar + 1.5f) + __builtin_fmaf(scalar, scalar, 9.1f);
    half[i] = half[i] * (_Float16)1.7f + half[i + 1];
}

extern "C" __global__ void lanes(int *out, unsigned char *bytes) {
    unsigned i = global_id();
    int x = out[i] + __builtin_amdgcn_update_dpp(0, out[i], 0x111, 0xf, 0xf, true);
    x ^= __builtin_amdgcn_ds_bpermute(i * 4 + 4, x) + __builtin_amdgcn_readfirstlane(x);
    out[i] = (x >> 8 & 255) * bytes[i] + (x >> 16) * 0x12345;
}

extern "C" __global__ void atomics(unsigned long long *total, unsigned **rows, unsigned n) {
    __attribute__((shared)) unsigned counts[64];
    unsigned i = global_id(), own[40];
    for (unsigned k = 0; k < 40; k++)
        own[k] = rows[k][i] % n;
    __atomic_fetch_add(&counts[own[n % 40] % 64], 1, __ATOMIC_RELAXED);
    __builtin_amdgcn_s_barrier();
    while (__atomic_load_n(total, __ATOMIC_ACQUIRE) == 0)
        __builtin_amdgcn_s_sleep(2);
    switch (counts[i % 64]) {
    case 0: __builtin_amdgcn_s_setprio(1); break;
    case 7: __builtin_amdgcn_s_sendmsg(1, 0); break;
    case 9: __builtin_trap();
    default: __atomic_fetch_add(total, __builtin_readcyclecounter() / n, __ATOMIC_SEQ_CST);
    }
}
