/* An OMPT tool that numbers parallel regions in the word that the runtime keeps for it. It prints the sum of the
 * numbers that it finds at their ends. */
#include <omp-tools.h>
#include <stdio.h>

static unsigned long begun, sum;

static void begin(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *region, unsigned size, int flags, const void *code) {
    region->value = ++begun;
}

static void end(ompt_data_t *region, ompt_data_t *task, int flags, const void *code) { sum += region->value; }

static int initialize(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
    ompt_set_callback_t set = (ompt_set_callback_t)lookup("ompt_set_callback");
    return set(ompt_callback_parallel_begin, (ompt_callback_t)begin) == ompt_set_always &&
           set(ompt_callback_parallel_end, (ompt_callback_t)end) == ompt_set_always;
}

static void finalize(ompt_data_t *data) { printf("the other tool has %lu\n", sum); }

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
    static ompt_start_tool_result_t result = {initialize, finalize};
    return &result;
}
