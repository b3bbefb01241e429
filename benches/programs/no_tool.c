/* no_tool WORK COUNT CODE_OBJECT: the workload alone. */
#include <stdlib.h>

void workload(const char *name, long count, const char *kernels, void (*flush)(void));

static void flush(void) {}

int main(int argc, char **argv) {
    if (argc < 4)
        return 2;
    workload(argv[1], atol(argv[2]), argv[3], flush);
}
