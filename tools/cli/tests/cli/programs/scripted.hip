// scripted STEP...
// Takes each step in turn:
//   vector_add=N, reduce=N, axpy=N, spill=N   launch that kernel N times, and wait for the GPU
//   device=N                         use that GPU
//   push=TEXT, pop, mark=TEXT, pause, resume, name=TEXT   ROCTx, as the injected library serves it
//   kokkos=NAME                      launch `reduce` as a Kokkos parallel loop
//   wait                             print "waiting", then read a line
//   child                            fork; the child takes the remaining steps, and is waited for
//   loaders                          fork children that end in every way, while threads make calls
//   reraise                          end by SIGINT, through a handler that restores the default
//   kill                             end by SIGKILL
//   hang                             launch `gemm` twice, and wait for the GPU
//   at_exit=N                        have an exit handler launch `reduce` N times
//   stream=NAME                      create a stream, name it, and launch `reduce` on it
//   limit=BYTES                      limit the size of files, as `ulimit -f` does
//   copy=BYTES                       copy so much to the GPU
//   tool=LIBRARY                     load a Rust tool, which writes to LIBRARY.log
//   close                            close descriptors that lead to recordings, and reuse them
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernels.hip"

template <typename... Arguments> static void call(void *library, const char *name, Arguments... arguments) {
    auto function = (int (*)(Arguments...))dlsym(library, name);
    if (!function) {
        fprintf(stderr, "there is no %s\n", name);
        exit(2);
    }
    function(arguments...);
}

static void launch(void (*kernel)(float *, const float *, const float *, unsigned), const char *times) {
    for (int i = atoi(times); i > 0; i--)
        kernel<<<4, GROUP_SIZE>>>(nullptr, nullptr, nullptr, 0);
    HIP_CHECK(hipDeviceSynchronize());
}

static int status_of(pid_t child) {
    int status;
    waitpid(child, &status, 0);
    return status;
}

static bool stop_calling, is_loader;

static void *keep_calling(void *) {
    while (!__atomic_load_n(&stop_calling, __ATOMIC_RELAXED)) {
        (void)hipGetLastError();
        usleep(20);
    }
    return nullptr;
}

static void fork_loaders() {
    pthread_t threads[2];
    for (pthread_t &thread : threads)
        pthread_create(&thread, nullptr, keep_calling, nullptr);
    for (int i = 0; i < 12; i++) {
        pid_t child = fork();
        if (child == 0) {
            is_loader = true;
            if (i % 4 == 0)
                exit(0);
            if (i % 4 == 1)
                _exit(0);
            if (i % 4 == 2)
                execlp("true", "true", nullptr);
            raise(SIGTERM);
        }
        int status = status_of(child);
        if (status != (i % 4 == 3 ? SIGTERM : 0)) {
            fprintf(stderr, "child %d ended with status %#x\n", i, status);
            exit(1);
        }
    }
    __atomic_store_n(&stop_calling, true, __ATOMIC_RELAXED);
    for (pthread_t &thread : threads)
        pthread_join(thread, nullptr);
}

static void reraise(int number) {
    signal(number, SIG_DFL);
    raise(number);
}

static void reuse_descriptors() {
    int own = open("own.txt", O_CREAT | O_WRONLY, 0644);
    for (int descriptor = 3; descriptor < 1024; descriptor++) {
        char link[32], path[4096] = "";
        snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
        if (readlink(link, path, sizeof path - 1) > 0 && strstr(path, ".rprec"))
            dup2(own, descriptor);
    }
}

static void kokkos_loop(const char *name) {
    void *tool = dlopen(getenv("KOKKOS_TOOLS_LIBS"), RTLD_NOW);
    unsigned long id;
    call(tool, "kokkosp_begin_parallel_for", name, 0u, &id);
    launch(reduce, "1");
    call(tool, "kokkosp_end_parallel_for", id);
}

static void use_a_stream(const char *name) {
    hipStream_t stream;
    HIP_CHECK(hipStreamCreate(&stream));
    call(RTLD_DEFAULT, "roctxNameHipStream", name, stream);
    reduce<<<4, GROUP_SIZE, 0, stream>>>(nullptr, nullptr, nullptr, 0);
    HIP_CHECK(hipStreamSynchronize(stream));
    HIP_CHECK(hipStreamDestroy(stream));
}

static void copy(size_t bytes) {
    void *host, *device;
    HIP_CHECK(hipHostMalloc(&host, bytes, 0));
    HIP_CHECK(hipMalloc(&device, bytes));
    HIP_CHECK(hipMemcpy(device, host, bytes, hipMemcpyHostToDevice));
}

int main(int argc, char **argv) {
    // Where Yama allows ptrace only of descendants.
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    // HIP's own destructors abort a forked child, with or without a profiler. This runs before them,
    // and after the profiler's exit handler, which is registered when the runtime starts.
    atexit([] {
        if (is_loader)
            _exit(0);
    });
    for (int i = 1; i < argc; i++) {
        char *value = argv[i];
        const char *step = strsep(&value, "=");
        auto is = [&](const char *name) { return strcmp(step, name) == 0; };
        if (is("vector_add")) {
            launch(vector_add, value);
        } else if (is("reduce")) {
            launch(reduce, value);
        } else if (is("spill")) {
            launch(spill, value);
        } else if (is("axpy")) {
            launch(blas::axpy<float>, value);
        } else if (is("device")) {
            HIP_CHECK(hipSetDevice(atoi(value)));
        } else if (is("push") || is("mark") || is("name")) {
            call(RTLD_DEFAULT, is("push") ? "roctxRangePushA" : is("mark") ? "roctxMarkA" : "roctxNameOsThread", value);
        } else if (is("pop")) {
            call(RTLD_DEFAULT, "roctxRangePop");
        } else if (is("pause") || is("resume")) {
            call(RTLD_DEFAULT, is("pause") ? "roctxProfilerPause" : "roctxProfilerResume", 0ul);
        } else if (is("kokkos")) {
            kokkos_loop(value);
        } else if (is("wait")) {
            puts("waiting");
            fflush(stdout);
            for (int c = 0; c != '\n' && c != EOF; c = getchar()) {
            }
        } else if (is("child")) {
            if (pid_t child = fork())
                return status_of(child) != 0;
        } else if (is("loaders")) {
            fork_loaders();
        } else if (is("reraise")) {
            signal(SIGINT, reraise);
            raise(SIGINT);
        } else if (is("kill")) {
            raise(SIGKILL);
        } else if (is("hang")) {
            launch(gemm, "2");
        } else if (is("at_exit")) {
            static const char *times;
            times = value;
            atexit([] { launch(reduce, times); });
        } else if (is("stream")) {
            use_a_stream(value);
        } else if (is("limit")) {
            rlimit limit = {(rlim_t)atol(value), (rlim_t)atol(value)};
            setrlimit(RLIMIT_FSIZE, &limit);
        } else if (is("copy")) {
            copy(atol(value));
        } else if (is("tool")) {
            char log[4096];
            snprintf(log, sizeof log, "%s.log", value);
            call(dlopen(value, RTLD_NOW), "tool_start", log);
        } else if (is("close")) {
            reuse_descriptors();
        } else {
            fprintf(stderr, "%s is not a step\n", step);
            return 2;
        }
    }
    puts("ok");
}
