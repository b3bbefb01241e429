// fleeting_name NAME
// Asks HIP for the function NAME through a string that is then overwritten and unmapped, and
// launches one kernel.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "kernels.hip"

int main(int, char **argv) {
    char *page = (char *)mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    hipFunction_t function;
    (void)hipModuleGetFunction(&function, nullptr, strcpy(page, argv[1]));
    memset(page, 0xfe, 4096);
    munmap(page, 4096);

    empty<<<1, 1>>>();
    HIP_CHECK(hipDeviceSynchronize());
}
