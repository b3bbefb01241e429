/* Three parallel regions of two threads, each of which enters a critical section. Prints how often that was. */
#include <stdio.h>

int main(void) {
    int entries = 0;
    for (int round = 0; round < 3; round++) {
#pragma omp parallel num_threads(2)
#pragma omp critical
        entries++;
    }
    printf("%d entries\n", entries);
    return 0;
}
