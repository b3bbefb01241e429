/* load LIBRARY FUNCTION: loads the library privately, as Python does, and ends with what the function returns. */
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **arguments) {
    void *library = dlopen(arguments[1], RTLD_NOW | RTLD_LOCAL);
    int (*function)(void) = library ? dlsym(library, arguments[2]) : NULL;
    return function ? function() : puts(dlerror());
}
