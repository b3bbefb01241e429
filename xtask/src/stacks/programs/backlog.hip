// backlog LAUNCHES [REPLAYS]
// Four threads share LAUNCHES launches of `numbered`, each on two streams, and wait only at the end.
// With REPLAYS, each thread captures its share in a graph, and launches that so many times.
// No two launches have the same grid, so a trace shows which of them it holds.
// The virtual GPU stands still for as long as launches get through, so that the rings fill on any host.
#include <hip/hip_runtime.h>
#include <rocprof_sim.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>

constexpr int THREADS = 4, GRID_WIDTH = 1000;

static std::atomic<int64_t> submitted;
static std::atomic<int> working = THREADS;

extern "C" __global__ void numbered() {}

static void check(hipError_t status) {
    if (status != hipSuccess) {
        fprintf(stderr, "%s\n", hipGetErrorString(status));
        abort();
    }
}

static void launch(int number, hipStream_t stream) {
    numbered<<<dim3(number % GRID_WIDTH + 1, number / GRID_WIDTH + 1), 1, 0, stream>>>();
    check(hipGetLastError());
}

static hipGraphExec_t capture(int thread, int launches, hipStream_t stream) {
    // HIP 7.2 cuts short some graphs that are made at the same time, with no profiler too.
    static std::mutex one_at_a_time;
    std::lock_guard<std::mutex> guard(one_at_a_time);
    hipGraph_t graph;
    hipGraphExec_t executable;
    check(hipStreamBeginCapture(stream, hipStreamCaptureModeThreadLocal));
    for (int number = thread; number < launches; number += THREADS)
        launch(number, stream);
    check(hipStreamEndCapture(stream, &graph));
    check(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    return executable;
}

static void work(int thread, int launches, int replays) {
    hipStream_t streams[2];
    for (hipStream_t &stream : streams)
        check(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));

    if (replays == 0) {
        for (int number = thread; number < launches; number += THREADS) {
            launch(number, streams[number / THREADS % 2]);
            submitted++;
        }
    } else {
        hipGraphExec_t executable = capture(thread, launches, streams[0]);
        for (int replay = 0; replay < replays; replay++) {
            submitted += launches / THREADS;
            check(hipGraphLaunch(executable, streams[replay % 2]));
        }
    }

    for (hipStream_t stream : streams)
        check(hipStreamSynchronize(stream));
    working--;
}

static void let_backlogs_build() {
    using namespace std::chrono_literals;
    while (working) {
        int64_t backlog_end;
        rocprof_sim_hold("numbered");
        do {
            backlog_end = submitted;
            std::this_thread::sleep_for(1s);
        } while (submitted != backlog_end);
        rocprof_sim_release("numbered");
        do
            std::this_thread::sleep_for(100ms);
        while (working && rocprof_sim_count("kernels-finished:numbered") < backlog_end);
    }
}

int main(int argc, char **argv) {
    if (argc < 2)
        return 2;
    int launches = atoi(argv[1]), replays = argc > 2 ? atoi(argv[2]) : 0;
    check(hipInit(0));
    std::thread threads[THREADS];
    for (int thread = 0; thread < THREADS; thread++)
        threads[thread] = std::thread(work, thread, launches, replays);
    let_backlogs_build();
    for (std::thread &thread : threads)
        thread.join();
    printf("%ld kernels\n", rocprof_sim_count("kernels-finished:numbered"));
}
