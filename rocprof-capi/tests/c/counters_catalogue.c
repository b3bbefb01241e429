/* Listing, describing and defining counters, on a gfx942 and a gfx90a whose runtime is never started. */
#include "counters.h"

static rocprofiler_status_t
multiply_extents(rocprofiler_counter_id_t id, const rocprofiler_counter_record_dimension_info_t *dimensions, size_t count, void *product) {
    while (count--)
        *(size_t *)product *= dimensions[count].instance_size;
    return ROCPROFILER_STATUS_SUCCESS;
}

static void every_counter_is_described_consistently(void) {
    find_gpus();
    struct listing listing = list_counters(1);
    CHECK(listing.count > 473);
    for (size_t i = 0; i < listing.count; i++) {
        rocprofiler_counter_info_v0_t info = info_of(listing.ids[i]);
        size_t instances, product = 1;
        CHECK(*info.name && *info.description);
        EQUAL(info.is_constant + info.is_derived + !!*info.block, 1);
        EQUAL(info.is_derived, !!*info.expression);
        OK(rocprofiler_query_counter_instance_count(agents[1]->id, info.id, &instances));
        OK(rocprofiler_iterate_counter_dimensions(info.id, multiply_extents, &product));
        EQUAL(instances, product);
    }
    rocprofiler_counter_info_v0_t info;
    GIVES(ERROR_COUNTER_NOT_FOUND, rocprofiler_query_counter_info((rocprofiler_counter_id_t){1 << 20}, ROCPROFILER_COUNTER_INFO_VERSION_0, &info));
    GIVES(ERROR_INCOMPATIBLE_ABI, rocprofiler_query_counter_info(listing.ids[0], ROCPROFILER_COUNTER_INFO_VERSION_LAST, &info));
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_query_counter_info(listing.ids[0], ROCPROFILER_COUNTER_INFO_VERSION_0, NULL));
    GIVES(ERROR_AGENT_NOT_FOUND, rocprofiler_iterate_agent_supported_counters((rocprofiler_agent_id_t){0}, note_counters, NULL));
}

/* As RDC does: `size` is not set, and `*dimensions` is walked as an array. */
static void dimensions_lie_side_by_side_and_size_is_not_needed(void) {
    static const struct { const char *name; size_t extent; } expected[] = {
        {"DIMENSION_XCC", 8}, {"DIMENSION_INSTANCE", 1}, {"DIMENSION_SHADER_ENGINE", 4}};
    find_gpus();
    rocprofiler_counter_info_v1_t info = {0};
    OK(rocprofiler_query_counter_info(counter(0, "SQ_WAVES"), ROCPROFILER_COUNTER_INFO_VERSION_1, &info));
    EQUAL(info.size, sizeof info);
    EQUAL(info.dimensions_count, COUNT(expected));
    for (size_t i = 0; i < COUNT(expected); i++) {
        CHECK(info.dimensions[i] == *info.dimensions + i);
        CHECK(!strcmp((*info.dimensions)[i].name, expected[i].name));
        EQUAL((*info.dimensions)[i].instance_size, expected[i].extent);
    }
    EQUAL(info.dimensions_instances_count, 32);
    for (size_t i = 0; i < 32; i++) {
        const rocprofiler_counter_record_dimension_instance_info_t *instance = info.dimensions_instances[i];
        rocprofiler_counter_id_t id;
        OK(rocprofiler_query_record_counter_id(instance->instance_id, &id));
        CHECK(id.handle == info.id.handle && instance->counter_id == id.handle);
        for (size_t axis = 0; axis < instance->dimensions_count; axis++) {
            size_t position;
            OK(rocprofiler_query_record_dimension_position(instance->instance_id, info.dimensions[axis]->id, &position));
            EQUAL(position, instance->dimensions[axis]->index);
            EQUAL(position, ((size_t[]){i / 4, 0, i % 4})[axis]);
        }
    }
}

/* As RDC does: a config is grown until it is refused. */
static void the_hardware_limit_is_found_by_trying(void) {
    static const struct { const char *block; size_t limit; } blocks[] = {{"SQ", 8}, {"TCC", 4}, {"TA", 2}, {"SPI", 6}};
    find_gpus();
    struct listing listing = list_counters(0);
    rocprofiler_counter_config_id_t config = {0};
    for (size_t b = 0; b < COUNT(blocks); b++) {
        size_t accepted = 0, refused = 0;
        for (size_t i = 0; i < listing.count; i++) {
            if (strcmp(info_of(listing.ids[i]).block, blocks[b].block))
                continue;
            rocprofiler_counter_config_id_t before = config;
            rocprofiler_status_t status = rocprofiler_create_counter_config(agents[0]->id, &listing.ids[i], 1, &config);
            accepted += status == ROCPROFILER_STATUS_SUCCESS;
            refused += status == ROCPROFILER_STATUS_ERROR_EXCEEDS_HW_LIMIT;
            EQUAL(config.handle != before.handle, status == ROCPROFILER_STATUS_SUCCESS);
            if (config.handle != before.handle)
                OK(rocprofiler_destroy_counter_config(before));
        }
        EQUAL(accepted, blocks[b].limit);
        CHECK(refused > 0);
    }
    rocprofiler_counter_id_t foreign = counter(1, "SQ_WAVES"), unknown = {0};
    GIVES(ERROR_METRIC_NOT_VALID_FOR_AGENT, rocprofiler_create_counter_config(agents[0]->id, &foreign, 1, &config));
    GIVES(ERROR_COUNTER_NOT_FOUND, rocprofiler_create_counter_config(agents[0]->id, &unknown, 1, &config));
}

static const char yaml[] = "MINE:\n  architectures:\n    gfx942:\n      expression: 2*simd_count\n";

static void definitions_are_appended(void) {
    find_gpus();
    OK(rocprofiler_load_counter_definition(yaml, sizeof yaml, ROCPROFILER_COUNTER_FLAG_APPEND_DEFINITION));
    CHECK(counter(0, "MINE").handle && counter(0, "SQ_WAVES").handle && !counter(1, "MINE").handle);
}

static void definitions_are_replaced(void) {
    find_gpus();
    OK(rocprofiler_load_counter_definition(yaml, strlen(yaml), ROCPROFILER_COUNTER_FLAG_NONE));
    CHECK(counter(0, "MINE").handle && !counter(0, "SQ_WAVES").handle);
    GIVES(ERROR_AGENT_ARCH_NOT_SUPPORTED, rocprofiler_iterate_agent_supported_counters(agents[1]->id, note_counters, NULL));
}

static rocprofiler_status_t define(const char *name, const char *formula, rocprofiler_counter_id_t *id) {
    return rocprofiler_create_counter(name, strlen(name), formula, strlen(formula), NULL, 0, agents[0]->id, id);
}

static void bad_definitions_are_refused(void) {
    rocprofiler_counter_id_t id;
    find_gpus();
    GIVES(ERROR_INVALID_ARGUMENT, rocprofiler_load_counter_definition(yaml, 30, ROCPROFILER_COUNTER_FLAG_NONE));
    GIVES(ERROR_AST_GENERATION_FAILED, define("HALF", "SQ_WAVS/2", &id));
    GIVES(ERROR_INVALID_ARGUMENT, define("SQ_WAVES", "1", &id));
    GIVES(ERROR, rocprofiler_load_counter_definition(yaml, strlen(yaml), ROCPROFILER_COUNTER_FLAG_NONE));
    OK(define("HALF", "SQ_WAVES/2", &id));
    EQUAL(counter(0, "HALF").handle, id.handle);
    CHECK(!strcmp(info_of(id).expression, "SQ_WAVES/2"));
    config_of(0, "HALF");
}

SCENARIOS(SCENARIO(every_counter_is_described_consistently), SCENARIO(dimensions_lie_side_by_side_and_size_is_not_needed),
          SCENARIO(the_hardware_limit_is_found_by_trying), SCENARIO(definitions_are_appended),
          SCENARIO(definitions_are_replaced), SCENARIO(bad_definitions_are_refused))
