/* Preloaded, it measures METER_STEPS steps of an application after WARM_UP others, and writes the file
 * `metered`: the processor's nanoseconds, without the virtual GPU's thread, and the packets that the GPU took.
 * Under callgrind with --instr-atstart=no, only those steps are counted. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <valgrind/callgrind.h>

enum { WARM_UP = 32 };

static long first_number(const char *path) {
    long number;
    FILE *file = fopen(path, "r");
    if (!file || fscanf(file, "%ld", &number) != 1 || fclose(file))
        perror(path), exit(1);
    return number;
}

static long read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

static long host_nanoseconds(void) {
    long device = 0;
    glob_t threads;
    glob("/proc/self/task/*/comm", 0, NULL, &threads);
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        char name[32] = "";
        FILE *file = fopen(threads.gl_pathv[i], "r");
        if (file && fgets(name, sizeof name, file) && strcmp(name, "rocprof-sim\n") == 0)
            /* The kernel's name for the processor clock of a thread. */
            device += read_clock(~atoi(threads.gl_pathv[i] + strlen("/proc/self/task/")) * 8 | 6);
        if (file)
            fclose(file);
    }
    globfree(&threads);
    return read_clock(CLOCK_PROCESS_CPUTIME_ID) - device;
}

static long packets(void) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%d.packets", getenv("ROCPROF_SIM_KERNEL_LOG"), getpid());
    return first_number(path);
}

/* To be called before each step, when the GPU is idle. */
void meter_step(void) {
    static long step, steps, time, taken;
    if (step == WARM_UP) {
        steps = atol(getenv("METER_STEPS")), taken = packets(), time = host_nanoseconds();
        CALLGRIND_START_INSTRUMENTATION;
    } else if (steps && step == WARM_UP + steps) {
        CALLGRIND_STOP_INSTRUMENTATION;
        time = host_nanoseconds() - time;
        FILE *file = fopen("metered", "w");
        fprintf(file, "%ld %ld", time, packets() - taken);
        fclose(file);
    }
    step++;
}

/* llama-bench waits for each token. */
void llama_synchronize(void *context) {
    static void (*next)(void *);
    if (!next)
        next = dlsym(RTLD_NEXT, "llama_synchronize");
    next(context);
    meter_step();
}
