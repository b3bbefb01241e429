// A library whose destructor prints a line, and waits for the input to end.
#include <stdio.h>

__attribute__((destructor)) static void linger(void) {
    puts("exiting");
    fflush(stdout);
    getchar();
}
