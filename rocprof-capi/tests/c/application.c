/* A program that knows nothing of profilers. It opens the libraries in its arguments and, where an
 * argument is "run", dispatches three kernels. */
#include <dlfcn.h>

#include "gpu.h"

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (!strcmp(argv[i], "run")) {
            if (!gpu.queue)
                gpu_open();
            gpu_run("gemm.kd", 3);
        } else if (!strcmp(argv[i], "new-queue")) {
            gpu_new_queue();
        } else if (!dlopen(argv[i], RTLD_NOW | RTLD_LOCAL)) {
            FAIL("%s", dlerror());
        }
    }
    puts("done");
}
