/* Reads lines such as `attach 4711` or `detach 4711`, and prints the name of each status. */
#include <stdio.h>

#include <rocprofiler-sdk-rocattach/rocattach.h>

int main(void) {
    char verb[8];
    for (int pid; scanf("%7s %d", verb, &pid) == 2; fflush(stdout))
        puts(rocattach_get_status_name(*verb == 'a' ? rocattach_attach(pid) : rocattach_detach(pid)));
}
