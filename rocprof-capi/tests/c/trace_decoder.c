/* The thread trace decoder. TEST_STREAM names a stream; TEST_CODE, TEST_CODE_ID and TEST_CODE_ADDRESS its code. */
#include <inttypes.h>
#include <pthread.h>

#include "check.h"

#define RECORD(name) ROCPROFILER_THREAD_TRACE_DECODER_RECORD_##name
#define INFO(name) ROCPROFILER_THREAD_TRACE_DECODER_INFO_##name

struct file {
    char *bytes;
    size_t size;
};

static rocprofiler_thread_trace_decoder_id_t decoder;

static struct file read_file(const char *variable) {
    FILE *in = fopen(getenv(variable), "rb");
    CHECK(in && fseek(in, 0, SEEK_END) == 0);
    struct file file = {.size = ftell(in)};
    rewind(in);
    file.bytes = malloc(file.size);
    EQUAL(fread(file.bytes, 1, file.size, in), file.size);
    fclose(in);
    return file;
}

static uint64_t number(const char *variable) { return strtoull(getenv(variable), NULL, 0); }

static void create_with_code(void) {
    OK(rocprofiler_thread_trace_decoder_create(&decoder, "/no/such/folder"));
    if (!getenv("TEST_CODE"))
        return;
    struct file code = read_file("TEST_CODE");
    OK(rocprofiler_thread_trace_decoder_codeobj_load(decoder, number("TEST_CODE_ID"), number("TEST_CODE_ADDRESS"),
                                                     1 << 16, code.bytes, code.size));
    /* The decoder has its own copy. */
    memset(code.bytes, 0, code.size);
    free(code.bytes);
}

static void print_wave(const rocprofiler_thread_trace_decoder_wave_t *wave) {
    int64_t cycles = 0;
    for (size_t i = 0; i < wave->timeline_size; i++)
        cycles += wave->timeline_array[i].duration;
    EQUAL(cycles, wave->end_time - wave->begin_time);
    printf("wave %u %u %u %" PRId64 " %" PRId64 "\n", wave->cu, wave->simd, wave->wave_id, wave->begin_time,
           wave->end_time);
    for (size_t i = 0; i < wave->instructions_size; i++) {
        const rocprofiler_thread_trace_decoder_inst_t *it = &wave->instructions_array[i];
        printf("instruction %zu %zu %u %" PRId64 " %u %d\n", it->pc.marker_id, it->pc.addr, it->category, it->time,
               it->stall, it->duration);
    }
}

static void print_records(rocprofiler_thread_trace_decoder_record_type_t kind, void *records, uint64_t count,
                          void *data) {
    CHECK(data == &decoder);
    if (kind == RECORD(GFXIP))
        printf("gfx %zu\n", (size_t)records);
    for (uint64_t i = 0; i < count; i++) {
        if (kind == RECORD(WAVE)) {
            print_wave((rocprofiler_thread_trace_decoder_wave_t *)records + i);
        } else if (kind == RECORD(OCCUPANCY)) {
            rocprofiler_thread_trace_decoder_occupancy_t *it = (rocprofiler_thread_trace_decoder_occupancy_t *)records + i;
            printf("occupancy %" PRIu64 " %u %u %u %u\n", it->time, it->cu, it->simd, it->slot, it->start);
        } else if (kind == RECORD(PERFEVENT)) {
            rocprofiler_thread_trace_decoder_perfevent_t *it = (rocprofiler_thread_trace_decoder_perfevent_t *)records + i;
            printf("counters %" PRId64 " %u %u %u %u %u %u\n", it->time, it->events0, it->events1, it->events2,
                   it->events3, it->CU, it->bank);
        } else {
            EQUAL(kind, RECORD(INFO));
            rocprofiler_thread_trace_decoder_info_t info = ((rocprofiler_thread_trace_decoder_info_t *)records)[i];
            CHECK(rocprofiler_thread_trace_decoder_info_string(decoder, info));
            printf("info %u\n", info);
        }
    }
}

static void print(void) {
    create_with_code();
    struct file stream = read_file("TEST_STREAM");
    OK(rocprofiler_trace_decode(decoder, print_records, stream.bytes, stream.size, &decoder));
    rocprofiler_thread_trace_decoder_destroy(decoder);
}

static pthread_barrier_t all_decoding;

/* Destroys the decoder once every thread is inside it. */
static void count_addresses(rocprofiler_thread_trace_decoder_record_type_t kind, void *records, uint64_t count,
                            void *data) {
    if (kind == RECORD(GFXIP)) {
        pthread_barrier_wait(&all_decoding);
        rocprofiler_thread_trace_decoder_destroy(decoder);
    }
    const rocprofiler_thread_trace_decoder_wave_t *wave = records;
    for (size_t i = 0; kind == RECORD(WAVE) && i < wave->instructions_size; i++)
        *(size_t *)data += wave->instructions_array[i].pc.marker_id != 0;
}

static void *decode_on_thread(void *found) {
    struct file stream = read_file("TEST_STREAM");
    OK(rocprofiler_trace_decode(decoder, count_addresses, stream.bytes, stream.size, found));
    return NULL;
}

static void threads(void) {
    create_with_code();
    pthread_t others[3];
    size_t found[COUNT(others)] = {0};
    pthread_barrier_init(&all_decoding, NULL, COUNT(others));
    for (size_t i = 0; i < COUNT(others); i++)
        EQUAL(pthread_create(&others[i], NULL, decode_on_thread, &found[i]), 0);
    for (size_t i = 0; i < COUNT(others); i++) {
        pthread_join(others[i], NULL);
        printf("addresses %zu\n", found[i]);
    }
}

static void misuse(void) {
    rocprofiler_thread_trace_decoder_id_t none = {0};
    char text[] = "neither ELF nor a trace", gfx10[8] = {0x11, 0x01};
    create_with_code();
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_thread_trace_decoder_create(NULL, ""));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_thread_trace_decoder_codeobj_load(none, 9, 0, 0, text, sizeof text));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_thread_trace_decoder_codeobj_load(decoder, 9, 0, 0, NULL, 8));
    GIVES(ERROR, rocprofiler_thread_trace_decoder_codeobj_load(decoder, 9, 0, 0, text, sizeof text));
    OK(rocprofiler_thread_trace_decoder_codeobj_unload(decoder, number("TEST_CODE_ID")));
    GIVES(ERROR, rocprofiler_thread_trace_decoder_codeobj_unload(decoder, number("TEST_CODE_ID")));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_trace_decode(decoder, NULL, gfx10, sizeof gfx10, NULL));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_trace_decode(decoder, print_records, gfx10, 0, NULL));
    GIVES(ERROR_AGENT_ARCH_NOT_SUPPORTED, rocprofiler_trace_decode(decoder, print_records, gfx10, sizeof gfx10, NULL));
    CHECK(!rocprofiler_thread_trace_decoder_info_string(decoder, INFO(LAST)));
    rocprofiler_thread_trace_decoder_destroy(decoder);
    rocprofiler_thread_trace_decoder_destroy(decoder);
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_trace_decode(decoder, print_records, gfx10, sizeof gfx10, NULL));
    CHECK(!rocprofiler_thread_trace_decoder_info_string(decoder, INFO(DATA_LOST)));
}

SCENARIOS(SCENARIO(print), SCENARIO(threads), SCENARIO(misuse))
