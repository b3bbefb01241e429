/* host SCENARIO
 * Sets markers from awkward places, and prints what a profiler must not change. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "markers.h"

static void mark(int times) {
    while (times--)
        ROCTX(MarkA, "mark");
}

static void *in_thread(void *(*work)(void *)) {
    pthread_t thread;
    void *result;
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, &result);
    return result;
}

static void report_child(pid_t child) {
    int status;
    waitpid(child, &status, 0);
    printf("child: %#x\n", status);
}

static atomic_int has_survived;

static void *call_when_cancelled(void *unused) {
    pthread_cancel(pthread_self());
    mark(20000);
    ROCTX(NameOsThread, "doomed");
    ROCTX(ProfilerPause, 0);
    ROCTX(ProfilerResume, 0);
    has_survived = 1;
    pthread_testcancel();
    return NULL;
}

static void cancellation(void) {
    int is_cancelled = in_thread(call_when_cancelled) == PTHREAD_CANCELED;
    printf("cancelled: %d, after its calls: %d\n", is_cancelled, has_survived);
}

static void error_number(void) {
    int changes = 0;
    for (int i = 0; i < 20000; i++) {
        errno = EDOM;
        i % 2 ? ROCTX(RangePop) : ROCTX(RangePushA, "range");
        if (i % 5000 == 1)
            ROCTX(NameOsThread, "main"), ROCTX(ProfilerPause, 0), ROCTX(ProfilerResume, 0);
        changes += errno != EDOM;
    }
    printf("changes: %d\n", changes);
}

static void descriptors(void) {
    int output = dup(1);
    close(0), close(1);
    mark(1);
    int written = write(1, "not for a recording", 19), next = open("/dev/null", O_RDONLY);
    dprintf(output, "written: %d, next: %d\n", written, next);
    for (int descriptor = 3; descriptor < 2048; descriptor++)
        close(descriptor);
    mark(1999);
}

static void environment(void) {
    char *before[4096], **list = environ;
    size_t count = 0;
    while (environ[count])
        before[count] = environ[count], count++;
    mark(1);
    printf("kept: %d\n", list == environ && !environ[count] && !memcmp(before, environ, count * sizeof *before));
}

/* A recording that cannot grow draws a warning. Both raise a signal that kills. */
static void closed_pipe(void) {
    int ends[2];
    struct rlimit limit = {1, 1};
    mark(1);
    if (pipe(ends) || dup2(ends[1], 2) < 0 || close(ends[0]) || setrlimit(RLIMIT_FSIZE, &limit))
        abort();
    mark(20000);
}

static void *outlive_main(void *main_thread) {
    pthread_join((pthread_t)main_thread, NULL);
    mark(1);
    puts("last");
    return NULL;
}

static void last_thread(void) {
    pthread_t thread;
    mark(1);
    pthread_create(&thread, NULL, outlive_main, (void *)pthread_self());
    pthread_exit(NULL);
}

/* Each child sets one marker, and pops a range that is its parent's. */
static void forks(void) {
    ROCTX(RangePushA, "parent");
    for (int kind = 0; kind < 4; kind++) {
        fflush(stdout);
        pid_t child = kind % 2 ? syscall(SYS_fork) : fork();
        if (child == 0) {
            mark(1);
            ROCTX(RangePop);
            (kind < 2 ? exit : _exit)(kind);
        }
        report_child(child);
    }
    pid_t child = vfork();
    if (child == 0)
        _exit(9);
    report_child(child);
    ROCTX(RangePop);
}

static pthread_key_t key;

static void mark_in_each_round(void *round) {
    mark(1);
    if ((size_t)round < PTHREAD_DESTRUCTOR_ITERATIONS)
        pthread_setspecific(key, (char *)round + 1);
}

static void *set_key(void *unused) {
    mark(1);
    pthread_setspecific(key, (void *)1);
    return NULL;
}

static void key_destructors(void) {
    mark(1);
    pthread_key_create(&key, mark_in_each_round);
    for (int i = 0; i < 200; i++)
        in_thread(set_key);
}

static void mark_at_exit(void) { mark(1); }

static int marks_in_destructor;
__attribute__((destructor)) static void destructor(void) { mark(marks_in_destructor); }

static void exit_handlers(void) {
    marks_in_destructor = 1;
    atexit(mark_at_exit);
    mark(1);
    atexit(mark_at_exit);
}

static atomic_int interruptions;
static int ends_in_handler;

static void interrupt(int number) {
    static char name[501];
    if (interruptions == 500)
        return;
    /* Each needs more room than the last. */
    ROCTX(RangePushA, strcat(name, "x"));
    ROCTX(RangePop);
    if (++interruptions == 500 && ends_in_handler)
        exit(7);
}

static void start_interrupting(void) {
    struct itimerval often = {{0, 100}, {0, 100}};
    mark(1);
    signal(SIGALRM, interrupt);
    setitimer(ITIMER_REAL, &often, NULL);
}

/* It tells standard error how many markers it has set. */
static void handlers(void) {
    long marks = 501;
    for (start_interrupting(); interruptions < 500; marks++) {
        mark(1);
        for (int i = 0; i < 20; i++) {
            void *volatile block = malloc(4096 + marks % 4096);
            free(block);
        }
    }
    fprintf(stderr, "set %ld\n", marks);
}

static void exit_in_handler(void) {
    ends_in_handler = 1;
    for (start_interrupting();;)
        mark(1);
}

static void *mark_many(void *unused) {
    for (int i = 0; i < 2000; i++)
        ROCTX(RangePushA, "range"), ROCTX(RangePop);
    return NULL;
}

static void threads(void) {
    pthread_t all[3];
    for (int i = 0; i < 3; i++)
        pthread_create(&all[i], NULL, mark_many, NULL);
    for (int i = 0; i < 3; i++)
        pthread_join(all[i], NULL);
}

static void long_name(void) {
    static char name[1 << 20];
    ROCTX(MarkA, memset(name, 'x', sizeof name - 1));
}

int main(int argc, char **argv) {
#define SCENARIO(name) if (!strcmp(argv[1], #name)) return name(), 0
    SCENARIO(cancellation);
    SCENARIO(error_number);
    SCENARIO(descriptors);
    SCENARIO(environment);
    SCENARIO(closed_pipe);
    SCENARIO(last_thread);
    SCENARIO(forks);
    SCENARIO(key_destructors);
    SCENARIO(exit_handlers);
    SCENARIO(handlers);
    SCENARIO(exit_in_handler);
    SCENARIO(threads);
    SCENARIO(long_name);
    abort();
}
