/* Maps one array to the GPU and back, and runs five loops over it in between. */
#include <stdlib.h>

enum { LENGTH = 1 << 20, LOOPS = 5 };

int main(void) {
    float *values = calloc(LENGTH, sizeof *values);
#pragma omp target data map(tofrom : values[ : LENGTH])
    for (int loop = 0; loop < LOOPS; loop++) {
#pragma omp target teams distribute parallel for
        for (int i = 0; i < LENGTH; i++)
            values[i] += 1;
    }
    free(values);
}
