/* Stands for the older marker library, which reports its calls to one callback. */
#include <stdint.h>

static int (*tracer)(int, unsigned, void *);
void roctxRegisterTracerCallback(int (*callback)(int, unsigned, void *)) { tracer = callback; }

static void report(unsigned operation, const char *message, uint64_t id) {
    struct { const char *message; uint64_t id; } data = {message, id};
    if (tracer)
        tracer(4, operation, &data);
}

/* A mark "tick" in a pushed range "inner", in a started range "outer". */
int annotate(void) {
    report(3, "outer", 77);
    report(1, "inner", 0);
    report(0, "tick", 0);
    report(2, 0, 0);
    report(4, 0, 77);
    return 0;
}
