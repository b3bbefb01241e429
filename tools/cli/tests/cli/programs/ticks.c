/* Reads numbers. For each it sets that many marks, whose messages count on, and then prints the total. */
#include <stdio.h>

#include "markers.h"

int main(void) {
    long total = 0;
    for (long count; scanf("%ld", &count) == 1; fflush(stdout)) {
        while (count-- > 0) {
            char message[24];
            snprintf(message, sizeof message, "%ld", total++);
            ROCTX(MarkA, message);
        }
        printf("%ld\n", total);
    }
}
