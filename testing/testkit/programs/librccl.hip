// Stands for RCCL, whose exports jump through a table. With -DREGISTERS it hands that over, as AMD's build does.
// A collective launches `reduce`; in a group, one launch at the end serves them all.
#include <dlfcn.h>
#include <stdint.h>

#include "kernels.hip"

#ifndef COLLECTIVE_KERNEL
#define COLLECTIVE_KERNEL reduce
#endif

struct Communicator { int rank, size; };
struct UniqueId { char bytes[128]; };

static struct { size_t size; void *slots[37]; } table;
static thread_local int depth, pending;
static thread_local hipStream_t pending_stream;

static int launch(hipStream_t stream) {
    if (depth == 0)
        COLLECTIVE_KERNEL<<<1, GROUP_SIZE, 0, stream>>>(nullptr, nullptr, nullptr, 0);
    pending = depth > 0;
    pending_stream = stream;
    return 0;
}

static int all_gather(void *, void *, size_t, int, Communicator *, hipStream_t stream) { return launch(stream); }
static int all_reduce(void *, void *, size_t, int, int, Communicator *it, hipStream_t stream) { return it ? launch(stream) : 4; }
static int send(void *, size_t, int, int, Communicator *, hipStream_t stream) { return launch(stream); }
static int group_start() { return depth++, 0; }
static int group_end() { return --depth == 0 && pending ? launch(pending_stream) : 0; }
static int version(int *number) { return number ? *number = 22203, 0 : 4; }
static const char *error_text(int) { return "an error"; }
static int count(Communicator *it, int *size) { return *size = it->size, 0; }
static int user_rank(Communicator *it, int *rank) { return *rank = it->rank, 0; }
static int init_rank(Communicator **made, int size, UniqueId id, int rank) {
    static Communicator all[8];
    static int used;
    *(*made = &all[used++]) = {rank, size};
    return id.bytes[127] == 'z' ? 0 : 4;
}

#ifdef REGISTERS
extern "C" void rocprofiler_register_library_api_table() {}
#endif

static void **slots() {
    if (table.size)
        return table.slots;
    table.size = sizeof table;
    for (void *&slot : table.slots)
        slot = (void *)error_text;
    const struct { int slot; void *function; } known[] = {
        {0, (void *)all_gather}, {1, (void *)all_reduce}, {9, (void *)send},   {13, (void *)group_start}, {14, (void *)group_end},
        {15, (void *)version},   {17, (void *)init_rank}, {27, (void *)count}, {29, (void *)user_rank},
    };
    for (auto [slot, function] : known)
        table.slots[slot] = function;
#ifdef REGISTERS
    void *tables[] = {&table};
    if (void *set_table = dlsym(RTLD_DEFAULT, "rocprofiler_set_api_table"))
        ((int (*)(const char *, uint64_t, uint64_t, void **, uint64_t))set_table)("rccl", 22203, 0, tables, 1);
#endif
    return table.slots;
}

#define THROUGH(slot, function) ((decltype(&function))slots()[slot])
extern "C" int ncclGetVersion(int *number) { return THROUGH(15, version)(number); }
extern "C" const char *ncclGetErrorString(int code) { return THROUGH(24, error_text)(code); }

// As ranks 1 and 2 of 4: an all-reduce of 1,000 floats each, and one that fails; then, in a group, rank 1 gathers
// 10 doubles from each and sends 7 bytes to rank 3. That makes 3 kernels.
extern "C" int communicate() {
    UniqueId id = {"the same on each rank"};
    id.bytes[127] = 'z';
    Communicator *ranks[2];
    hipStream_t stream;
    int failures = hipStreamCreate(&stream);
    for (int rank : (int[]){1, 2})
        failures += THROUGH(17, init_rank)(&ranks[rank - 1], 4, id, rank);
    for (Communicator *rank : ranks)
        failures += THROUGH(1, all_reduce)(nullptr, nullptr, 1000, 7, 0, rank, stream);
    failures += THROUGH(1, all_reduce)(nullptr, nullptr, 1000, 7, 0, nullptr, stream) != 4;
    failures += THROUGH(13, group_start)();
    failures += THROUGH(0, all_gather)(nullptr, nullptr, 10, 8, ranks[0], stream);
    failures += THROUGH(9, send)(nullptr, 7, 0, 3, ranks[0], stream);
    failures += THROUGH(14, group_end)();
    return failures + hipStreamSynchronize(stream);
}
