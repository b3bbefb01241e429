// Ten ranges, `step 0` to `step 9`, each around one launch of `gemm`.
#include <stdio.h>
#include <stdlib.h>

#include "kernels.hip"
#include "markers.h"

int main() {
    for (int step = 0; step < 10; step++) {
        char name[16];
        snprintf(name, sizeof name, "step %d", step);
        ROCTX(RangePushA, name);
        gemm<<<4, GROUP_SIZE>>>(nullptr, nullptr, nullptr, 0);
        HIP_CHECK(hipDeviceSynchronize());
        ROCTX(RangePop);
    }
}
