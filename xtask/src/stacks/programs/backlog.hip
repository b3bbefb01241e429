// backlog LAUNCHES [REPLAYS]
// Four threads share LAUNCHES launches of `numbered`, each on two streams, and wait only at the end.
// With REPLAYS, each thread captures its share in a graph, and launches that so many times.
// No two launches have the same grid, so a trace shows which of them it holds.
// The virtual GPU stands still for as long as launches get through, so that the rings fill on any host.
#include <hip/hip_runtime.h>
#include <rocprof_sim.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

constexpr int THREADS = 4, GRID_WIDTH = 1000;

static std::atomic<int64_t> submitted;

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
        hipGraph_t graph;
        hipGraphExec_t executable;
        check(hipStreamBeginCapture(streams[0], hipStreamCaptureModeThreadLocal));
        for (int number = thread; number < launches; number += THREADS)
            launch(number, streams[0]);
        check(hipStreamEndCapture(streams[0], &graph));
        check(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
        for (int replay = 0; replay < replays; replay++) {
            submitted += launches / THREADS;
            check(hipGraphLaunch(executable, streams[replay % 2]));
        }
    }

    for (hipStream_t stream : streams)
        check(hipStreamSynchronize(stream));
}

static void let_backlogs_build(int64_t total) {
    using namespace std::chrono_literals;
    for (int64_t backlog_end = 0; backlog_end < total;) {
        rocprof_sim_hold("numbered");
        do {
            backlog_end = submitted;
            std::this_thread::sleep_for(1s);
        } while (submitted != backlog_end);
        rocprof_sim_release("numbered");
        rocprof_sim_wait_until_started("numbered", backlog_end);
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
    let_backlogs_build(launches * std::max(replays, 1));
    for (std::thread &thread : threads)
        thread.join();
    puts("finished");
}
