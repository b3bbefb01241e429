// Each marked line compiles to one instruction that no other has, so a test can choose it as the hot one.
#include "mini_hip.h"

__device__ inline __attribute__((always_inline)) void doze() {
    asm volatile("s_sleep 11"); // the line of doze
}

extern "C" __global__ void first() {
    asm volatile("s_sleep 1");
    doze(); // the call of doze
}

namespace solver {
template <int N> __global__ void second(float *) {
    asm volatile("s_sleep 2");
    asm volatile("s_sleep 22"); // the line of second
}
template __global__ void second<3>(float *);
} // namespace solver

extern "C" __device__ __attribute__((noinline, used)) void helper() {
    asm volatile("s_sleep 33");
}
