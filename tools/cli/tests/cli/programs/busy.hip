// Two threads launch kernels and check copies, each on a stream of its own, until the input ends.
// A thread's launch N is of the kernel N % 3, and its grid spells N % 4095 in hexadecimal digits.
// Each line of input is a command, and is answered by a line:
//   work      let each thread do some; print its id, its first launch begun since, and its first not yet made
//   fork      from now on, fork children that end in every way
//   loader    fork a child that stays, and print its id
//   load=FILE load a library
//   exit=N    end after N microseconds
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernels.hip"

#define LOAD(place) __atomic_load_n(&(place), __ATOMIC_SEQ_CST)
#define STORE(place, value) __atomic_store_n(&(place), value, __ATOMIC_SEQ_CST)

static struct Worker {
    pthread_t thread;
    long id, begun, made;
} workers[2];
static pthread_t forker;
static bool is_over;

static void *work(void *argument) {
    Worker *worker = (Worker *)argument;
    void (*kernels[])(float *, const float *, const float *, unsigned) = {vector_add, reduce, gemm};
    hipStream_t stream;
    long *device, *host;
    HIP_CHECK(hipStreamCreate(&stream));
    HIP_CHECK(hipMalloc((void **)&device, 1 << 20));
    HIP_CHECK(hipHostMalloc((void **)&host, 2 << 20, 0));
    long *back = host + (1 << 17);
    STORE(worker->id, syscall(SYS_gettid));
    for (long n = 0; !LOAD(is_over); n++) {
        unsigned digits = n % 4095;
        STORE(worker->begun, n + 1);
        kernels[n % 3]<<<dim3(digits % 16 + 1, digits / 16 % 16 + 1, digits / 256 + 1), GROUP_SIZE, 0, stream>>>(nullptr, nullptr, nullptr, 0);
        HIP_CHECK(hipGetLastError());
        STORE(worker->made, n + 1);
        if (n % 8 == 0) {
            host[1000] = n;
            HIP_CHECK(hipMemcpyAsync(device, host, 1 << 20, hipMemcpyHostToDevice, stream));
            HIP_CHECK(hipMemcpyAsync(back, device, 1 << 20, hipMemcpyDeviceToHost, stream));
            HIP_CHECK(hipStreamSynchronize(stream));
            if (back[1000] != n) {
                fprintf(stderr, "copied %ld and got %ld\n", n, back[1000]);
                _exit(1);
            }
        }
        usleep(1000);
    }
    HIP_CHECK(hipStreamSynchronize(stream));
    return nullptr;
}

static void *keep_forking(void *) {
    for (int i = 0; !LOAD(is_over); i++) {
        int status;
        pid_t child = fork();
        if (child == 0) {
            usleep(i % 5 * 1000);
            if (i % 3 == 0)
                _exit(0);
            if (i % 3 == 1)
                execlp("true", "true", nullptr);
            raise(SIGTERM);
        }
        if (waitpid(child, &status, 0) != child || status != (i % 3 == 2 ? SIGTERM : 0)) {
            fprintf(stderr, "child %d ended with status %#x\n", i, status);
            _exit(1);
        }
    }
    return nullptr;
}

int main() {
    // Where Yama allows ptrace only of descendants.
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    for (Worker &worker : workers)
        pthread_create(&worker.thread, nullptr, work, &worker);
    for (char line[4096]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        if (strcmp(line, "work\n") == 0) {
            long first[] = {LOAD(workers[0].begun), LOAD(workers[1].begun)};
            for (int i = 0; i < 2; i++) {
                while (LOAD(workers[i].made) < first[i] + 10)
                    usleep(500);
                printf("%ld %ld %ld ", workers[i].id, first[i], LOAD(workers[i].made));
            }
        } else if (strcmp(line, "fork\n") == 0) {
            pthread_create(&forker, nullptr, keep_forking, nullptr);
        } else if (strcmp(line, "loader\n") == 0) {
            pid_t child = fork();
            if (child == 0) {
                prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
                prctl(PR_SET_PDEATHSIG, SIGKILL);
                for (close(1);;)
                    sleep(100);
            }
            printf("%d", child);
        } else if (strncmp(line, "load=", 5) == 0) {
            dlopen(strtok(line + 5, "\n"), RTLD_NOW);
        } else {
            usleep(atoi(line + strlen("exit=")));
            break;
        }
        puts("");
    }
    STORE(is_over, true);
    pthread_t threads[] = {workers[0].thread, workers[1].thread, forker};
    for (pthread_t thread : threads)
        if (thread)
            pthread_join(thread, nullptr);
    puts("ok");
}
