// chaos SEED TALLY PLUGIN
// Threads launch kernels, copy, make calls and set markers, amid signals, forks, loads of PLUGIN, pauses
// and resumes, until the main one ends the process in some way. The seed decides all of it, and with
// that the output and the status. TALLY is a file that gets the four words of `Tally`.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernels.hip"
#include "markers.h"

#define LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_SEQ_CST)
#define ADD(variable, change) __atomic_fetch_add(&(variable), change, __ATOMIC_SEQ_CST)

// The two differ by the operations that overlapped a pause, a resume or the end.
struct Count {
    long certain, possible;
};
static struct Tally {
    Count calls, kernels;
} *tally;

// Modulo 4: collection is on, pausing, off, resuming.
static int phase;
static int leave_the_gpu, on_the_gpu;
static const char *plugin;
static __thread bool takes_signals;
// HIP does not survive a call that interrupts a `std::call_once` of its own, as in a first copy or launch.
static __thread volatile bool is_first_use;

template <typename Work> static void counted(Count &count, Work work) {
    ADD(count.possible, 1);
    int before = LOAD(phase);
    work();
    if (before == LOAD(phase) && before % 2 == 0)
        before % 4 == 0 ? ADD(count.certain, 1) : ADD(count.possible, -1);
}

extern "C" void mark() { counted(tally->calls, [] { ROCTX(MarkA, "mark"); }); }
static void call() { counted(tally->calls, [] { (void)hipGetLastError(); }); }

struct Random {
    unsigned long state;
    unsigned below(unsigned limit) {
        state = state * 6364136223846793005 + 1442695040888963407;
        return (state >> 33) % limit;
    }
};

struct Worker {
    Random random;
    hipStream_t stream;
    unsigned *host, *device, sum;
    pthread_t thread;
};

static void interrupt(int) {
    static int turn;
    if (takes_signals)
        ADD(turn, 1) % 2 || is_first_use ? mark() : call();
}

static void exit_now(int) {
    ADD(phase, 1);
    exit(5);
}

static void use_the_gpu(Worker &self, unsigned choice) {
    static __thread bool has_used[2];
    is_first_use = !has_used[choice == 0];
    has_used[choice == 0] = true;
    if (choice == 0) {
        self.host[0] = self.sum + 1;
        HIP_CHECK(hipMemcpyAsync(self.device, self.host, 1 << 16, hipMemcpyHostToDevice, self.stream));
        HIP_CHECK(hipMemcpyAsync(self.host + (1 << 14), self.device, 1 << 16, hipMemcpyDeviceToHost, self.stream));
        HIP_CHECK(hipStreamSynchronize(self.stream));
        self.sum = 3 * self.host[1 << 14];
    }
    for (unsigned i = 0; i < choice; i++)
        counted(tally->kernels, [&] { reduce<<<4, GROUP_SIZE, 0, self.stream>>>(nullptr, nullptr, nullptr, 0); });
    is_first_use = false;
}

static void step(Worker &self) {
    unsigned action = self.random.below(12), size = self.random.below(6);
    if (action < 5) {
        ADD(on_the_gpu, 1);
        if (!LOAD(leave_the_gpu))
            use_the_gpu(self, size);
        ADD(on_the_gpu, -1);
    } else if (action < 9) {
        for (unsigned i = 0; i < 20 * size; i++)
            i % 2 ? mark() : call();
    } else if (action < 11) {
        counted(tally->calls, [] { ROCTX(RangePushA, "range"); });
        step(self);
        ROCTX(RangePop);
    } else {
        ADD(on_the_gpu, 1);
        if (!LOAD(leave_the_gpu))
            dlclose(dlopen(plugin, RTLD_NOW));
        ADD(on_the_gpu, -1);
    }
}

static void *work(void *worker) {
    mark(), call();
    takes_signals = true;
    for (int steps = 0; steps < 150; steps++)
        step(*(Worker *)worker);
    takes_signals = false;
    return nullptr;
}

// A child that skips the C library's handlers may not start a thread, as its first marker would.
static int run_a_child(Random &random) {
    unsigned is_raw = random.below(4) == 0, marks = is_raw ? 0 : random.below(30), ending = random.below(3);
    pid_t child = is_raw ? syscall(SYS_fork) : fork();
    if (child == 0) {
        while (marks--)
            mark();
        if (ending == 0)
            execlp("true", "true", nullptr);
        if (ending == 1)
            kill(getpid(), SIGKILL);
        _exit(4);
    }
    int status;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

// HIP does not survive `exit` while another thread uses it.
static void quieten(Worker *workers, unsigned count) {
    ADD(leave_the_gpu, 1);
    while (LOAD(on_the_gpu))
        usleep(100);
    for (unsigned i = 0; i < count; i++)
        HIP_CHECK(hipStreamSynchronize(workers[i].stream));
}

int main(int argc, char **argv) {
    Random random = {strtoul(argv[1], nullptr, 10) * 0x9e3779b97f4a7c15};
    int file = open(argv[2], O_RDWR | O_CREAT | O_TRUNC, 0600);
    if (ftruncate(file, sizeof *tally))
        return 2;
    tally = (Tally *)mmap(nullptr, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    plugin = argv[3];
    setvbuf(stdout, nullptr, _IONBF, 0);

    unsigned ending = random.below(10), count = 1 + random.below(4), pauses = random.below(2);
    static Worker workers[4];
    for (unsigned i = 0; i < count; i++) {
        workers[i].random = {random.below(~0u)};
        HIP_CHECK(hipStreamCreate(&workers[i].stream));
        HIP_CHECK(hipHostMalloc((void **)&workers[i].host, 2 << 16, 0));
        HIP_CHECK(hipMalloc((void **)&workers[i].device, 1 << 16));
    }
    mark(), call();
    takes_signals = true;
    signal(SIGALRM, interrupt);
    long interval = 300 * random.below(3);
    itimerval often = {{0, interval}, {0, interval}};
    setitimer(ITIMER_REAL, &often, nullptr);
    for (unsigned i = 1; i < count; i++)
        pthread_create(&workers[i].thread, nullptr, work, &workers[i]);

    for (unsigned steps = random.below(80); steps > 0; steps--) {
        unsigned action = random.below(16);
        if (action == 0) {
            printf("child %#x\n", run_a_child(random));
        } else if (action == 1 && pauses) {
            ADD(phase, 1) % 4 == 0 ? ROCTX(ProfilerPause, 0) : ROCTX(ProfilerResume, 0);
            ADD(phase, 1);
        } else {
            step(workers[0]);
        }
    }
    printf("sum %u, ending %u\n", workers[0].sum, ending);

    // A timer outlasts `exec`, and its handler does not.
    if (ending <= 3)
        often = {}, setitimer(ITIMER_REAL, &often, nullptr);
    for (unsigned i = 1; ending == 0 && i < count; i++)
        pthread_join(workers[i].thread, nullptr);
    if (ending <= 2)
        quieten(workers, count);
    if (ending == 2) {
        sigevent here = {};
        here.sigev_notify = SIGEV_THREAD_ID, here.sigev_signo = SIGUSR1, here._sigev_un._tid = syscall(SYS_gettid);
        timer_t timer;
        itimerspec soon = {{}, {0, 1000 + random.below(500000)}};
        signal(SIGUSR1, exit_now);
        timer_create(CLOCK_MONOTONIC, &here, &timer), timer_settime(timer, 0, &soon, nullptr);
        for (;;)
            mark(), call();
    }
    // Only an exit stops the recording before it stops the threads.
    ADD(phase, ending == 1);
    switch (ending) {
    case 0: return 0;
    case 1: exit(3);
    case 3: execlp("sh", "sh", "-c", "echo replaced", nullptr);
    case 4: _exit(6);
    case 5: quick_exit(8);
    case 6: kill(getpid(), SIGKILL);
    case 7: raise(SIGINT);
    case 8: abort();
    default: return *(volatile int *)8;
    }
}
