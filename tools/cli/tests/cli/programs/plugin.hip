// A library of kernels, for `loader.c`.
#include <stdio.h>
#include <stdlib.h>

#include "kernels.hip"

extern "C" void launch_and_wait() {
    reduce<<<4, GROUP_SIZE>>>(nullptr, nullptr, nullptr, 0);
    HIP_CHECK(hipDeviceSynchronize());
}
