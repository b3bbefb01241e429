/* Preloaded, it kills its process just before or after a call of ptrace: FATAL_STEP counts both. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static void step(void) {
    static int count;
    if (count++ == atoi(getenv("FATAL_STEP")))
        raise(SIGKILL);
}

long ptrace(long request, long thread, long address, long data) {
    step();
    long result = syscall(SYS_ptrace, request, thread, address, data);
    step();
    return result;
}
