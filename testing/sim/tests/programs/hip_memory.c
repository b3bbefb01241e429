/* Every kind of HIP copy and fill, each checked against the same operation on the host. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mini_hip.h"

hipError_t hipMemsetD32(void *to, int value, size_t count);
hipError_t hipMemset2D(void *to, size_t pitch, int value, size_t width, size_t height);
hipError_t hipMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                       size_t height, int kind);
hipError_t hipMallocManaged(void **pointer, size_t bytes, unsigned flags);
hipError_t hipMallocAsync(void **pointer, size_t bytes, hipStream_t stream);
hipError_t hipStreamWriteValue32(hipStream_t stream, void *to, uint32_t value, unsigned flags);

hipError_t hipStreamWaitValue32(hipStream_t stream, void *at, uint32_t value, unsigned how, uint32_t mask);
hipError_t hipStreamQuery(hipStream_t stream);

struct location { int kind, id; };
struct properties { int kind, handle_kind; struct location location; void *unused[2]; };
struct access { struct location location; int flags; };
hipError_t hipMemAddressReserve(void **at, size_t bytes, size_t alignment, void *hint, uint64_t flags);
hipError_t hipMemCreate(void **handle, size_t bytes, const struct properties *, uint64_t flags);
hipError_t hipMemMap(void *at, size_t bytes, size_t offset, void *handle, uint64_t flags);
hipError_t hipMemSetAccess(void *at, size_t bytes, const struct access *, size_t count);
hipError_t hipMemUnmap(void *at, size_t bytes);
hipError_t hipMemRelease(void *handle);

enum { SIZE = 3 << 20, ANY_DIRECTION = 4 };
static unsigned char source[SIZE], expected[SIZE], found[SIZE];
static unsigned char *device;

static void compare(const char *what) {
    HIP_CHECK(hipMemcpy(found, device, SIZE, hipMemcpyDeviceToHost));
    if (memcmp(found, expected, SIZE) != 0) {
        fprintf(stderr, "%s gave wrong bytes\n", what);
        exit(1);
    }
}

/* `from` holds what `source` does. */
static void copy_from(const unsigned char *from, const char *what) {
    static size_t shift;
    shift += 4;
    for (size_t length = 1; length < SIZE / 2; length = length * 37 + 3) {
        HIP_CHECK(hipMemcpy(device + length + shift, from + 5, length, ANY_DIRECTION));
        memcpy(expected + length + shift, source + 5, length);
    }
    compare(what);
    for (size_t width = 61; width <= 64; width += 3) {
        HIP_CHECK(hipMemcpy2D(device + 16 * shift, 256, from + 64, 128, width, 9, ANY_DIRECTION));
        for (size_t row = 0; row < 9; row++)
            memcpy(expected + 16 * shift + 256 * row, source + 64 + 128 * row, width);
        compare(what);
    }
}

static unsigned char *filled(unsigned char *memory) {
    HIP_CHECK(hipMemcpy(memory, source, SIZE, ANY_DIRECTION));
    return memory;
}

static void wait_for_a_value(void) {
    enum { AT_LEAST = 0, NOT_READY = 600 };
    volatile uint32_t *flag;
    HIP_CHECK(hipHostMalloc((void **)&flag, 4, 0));
    *flag = 4;
    HIP_CHECK(hipStreamWaitValue32(NULL, (void *)flag, 5, AT_LEAST, ~0u));
    HIP_CHECK(hipStreamQuery(NULL) != NOT_READY);
    *flag = 6;
    HIP_CHECK(hipStreamSynchronize(NULL));
}

/* The contents follow the memory from one address to another. */
static void copy_from_remapped_memory(void) {
    const size_t bytes = 4 << 20;
    const struct properties pinned = {.kind = 1, .location = {.kind = 1}};
    const struct access read_and_write = {pinned.location, 3};
    unsigned char *range;
    void *handle;
    HIP_CHECK(hipMemAddressReserve((void **)&range, 2 * bytes, 0, NULL, 0));
    HIP_CHECK(hipMemCreate(&handle, bytes, &pinned, 0));
    for (unsigned char *at = range; at < range + 2 * bytes; at += bytes) {
        HIP_CHECK(hipMemMap(at, bytes, 0, handle, 0));
        HIP_CHECK(hipMemSetAccess(at, bytes, &read_and_write, 1));
        copy_from(at == range ? filled(at) : at, "remapped memory");
        HIP_CHECK(hipMemUnmap(at, bytes));
    }
    /* One copy may run from one mapping into the next. */
    void *second;
    HIP_CHECK(hipMemCreate(&second, bytes, &pinned, 0));
    HIP_CHECK(hipMemMap(range, bytes, 0, handle, 0));
    HIP_CHECK(hipMemMap(range + bytes, bytes, 0, second, 0));
    HIP_CHECK(hipMemSetAccess(range, 2 * bytes, &read_and_write, 1));
    copy_from(filled(range + bytes - SIZE / 2), "two mappings");
    HIP_CHECK(hipMemUnmap(range, bytes));
    HIP_CHECK(hipMemUnmap(range + bytes, bytes));
    HIP_CHECK(hipMemRelease(second));
    HIP_CHECK(hipMemRelease(handle));
}

int main(void) {
    for (size_t i = 0; i < SIZE; i++)
        source[i] = (unsigned char)(i * 2654435761u >> 13);
    HIP_CHECK(hipMalloc((void **)&device, SIZE));

    HIP_CHECK(hipMemset(device, 7, SIZE));
    memset(expected, 7, SIZE);
    HIP_CHECK(hipMemset(device + 3, 9, 1001));
    memset(expected + 3, 9, 1001);
    HIP_CHECK(hipMemsetD32(device + 2048, 0x04030201, 33));
    for (size_t i = 0; i < 33 * 4; i++)
        expected[2048 + i] = 1 + i % 4;
    HIP_CHECK(hipMemset2D(device + 4097, 100, 5, 37, 11));
    for (size_t row = 0; row < 11; row++)
        memset(expected + 4097 + 100 * row, 5, 37);
    HIP_CHECK(hipStreamWriteValue32(NULL, device + 8192, 0x06060606, 0));
    memset(expected + 8192, 6, 4);
    compare("filling");
    wait_for_a_value();

    void *memory;
    copy_from(source, "pageable memory");
    HIP_CHECK(hipHostMalloc(&memory, SIZE, 0));
    copy_from(filled(memory), "pinned memory");
    HIP_CHECK(hipMallocManaged(&memory, SIZE, 1));
    copy_from(filled(memory), "managed memory");
    HIP_CHECK(hipMallocAsync(&memory, SIZE, NULL));
    copy_from(filled(memory), "pooled memory");
    copy_from_remapped_memory();

    int count;
    HIP_CHECK(hipGetDeviceCount(&count));
    for (int gpu = 0; gpu < count; gpu++) {
        HIP_CHECK(hipSetDevice(gpu));
        HIP_CHECK(hipMalloc(&memory, SIZE));
        copy_from(filled(memory), "device memory");
    }
    printf("%d GPUs\n", count);
    return 0;
}
