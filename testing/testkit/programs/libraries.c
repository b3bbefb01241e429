/* Stands for rocDecode, rocJPEG, rocSHMEM and hipFile: it hands over a table for each, as they do through
 * rocprofiler-register, and calls one function of each. It prints "ok" if every argument and result got through. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>

typedef long (*function)(long, long, long, long, long, long, long, long);
typedef struct { size_t size; function slots[64]; } table;

static long sum;
static long add(long a, long b, long c, long d, long e, long f, long g, long h) { return sum = a + b + c; }
static long add_eight(long a, long b, long c, long d, long e, long f, long g, long h) {
    return sum = a + b + c + d + e + (int)f + (int)g + h;
}

static table *hand_over(table *functions, const char *name, int count, function each) {
    int (*set_table)(const char *, uint64_t, uint64_t, void **, uint64_t) = dlsym(RTLD_DEFAULT, "rocprofiler_set_api_table");
    functions->size = (1 + count) * sizeof(function);
    for (int slot = 0; slot < count; slot++)
        functions->slots[slot] = each;
    void *tables[] = {functions};
    if (set_table)
        set_table(name, 10000, 0, tables, 1);
    return functions;
}

int main(void) {
    static table decode, jpeg, shmem, file;
    /* The first is older than the profiler knows, and the second newer. */
    int is_ok = (int)hand_over(&decode, "rocdecode", 8, add)->slots[7](1, 2, 3, 0, 0, 0, 0, 0) == 6;
    is_ok &= (int)hand_over(&jpeg, "rocjpeg", 64, add)->slots[1](10, 20, 30, 0, 0, 0, 0, 0) == 60;
    is_ok &= decode.slots[8] == NULL && jpeg.slots[63] == add;
    hand_over(&shmem, "rocshmem", 9, add_eight)->slots[7](1, 2, 3, 4, 5, 6, 7, 0);
    is_ok &= sum == 28;
    is_ok &= hand_over(&file, "hipFile", 8, add)->slots[5](1, 2, 1L << 40, 4, 5, 0, 0, 0) == (1L << 40) + 3;
    puts(is_ok ? "ok" : "a call was changed");
    return !is_ok;
}
