// hip_launches [COUNT [ENDING]]
// Launches `vector_add` COUNT times (10) on the default stream, waits for the GPU and prints "ok".
// ENDING is "_exit" (status 3), "kill", "crash" or "exec" (of `true`). Before any of these the
// program waits for the end of its standard input, so a test decides when it happens.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "kernels.hip"

int main(int argc, char **argv) {
    int count = argc > 1 ? atoi(argv[1]) : 10;
    for (int i = 0; i < count; i++)
        vector_add<<<4, GROUP_SIZE>>>(nullptr, nullptr, nullptr, 0);
    HIP_CHECK(hipDeviceSynchronize());
    HIP_CHECK(hipGetLastError());
    puts("ok");
    if (argc <= 2)
        return 0;

    fflush(stdout);
    while (getchar() != EOF) {
    }
    if (strcmp(argv[2], "_exit") == 0)
        _exit(3);
    if (strcmp(argv[2], "kill") == 0)
        raise(SIGKILL);
    if (strcmp(argv[2], "crash") == 0)
        raise(SIGSEGV);
    if (strcmp(argv[2], "exec") == 0)
        execlp("true", "true", nullptr);
    fprintf(stderr, "cannot end by %s\n", argv[2]);
    return 2;
}
