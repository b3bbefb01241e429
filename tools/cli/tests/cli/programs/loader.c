/* As a library: its constructor and its destructor each set 20,000 markers, and launch and await 5 kernels.
 * As a program: `loader LIBRARY KERNELS` loads and unloads that, and so it all happens under the loader's lock. */
#include <dlfcn.h>
#include <stdio.h>

#include "markers.h"

#ifdef LIBRARY
void launch_and_wait(void);

__attribute__((constructor, destructor)) static void work(void) {
    for (int i = 0; i < 20000; i++)
        ROCTX(MarkA, "mark");
    for (int i = 0; i < 5; i++)
        launch_and_wait();
}
#else
int main(int argc, char **argv) {
    /* HIP itself cannot be unloaded. */
    void *library = dlopen(argv[1], RTLD_NOW);
    if (!library || !dlopen(argv[2], RTLD_NOW))
        return puts(dlerror()), 1;
    return dlclose(library);
}
#endif
