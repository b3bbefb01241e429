// A tool that prints each record and each callback of the kinds whose names begin with TEST_KIND.
#include <rocprofiler-sdk/cxx/name_info.hpp>

#include <cstdio>
#include <cstdlib>

// It is needed after static destructors have run.
static rocprofiler::sdk::buffer_name_info_t<const char *> *buffered;
static rocprofiler_buffer_id_t buffer;

static void on_records(rocprofiler_context_id_t, rocprofiler_buffer_id_t, rocprofiler_record_header_t **headers, size_t count, void *,
                       uint64_t) {
    for (size_t index = 0; index < count; index++) {
        auto *record = static_cast<rocprofiler_buffer_tracing_hsa_api_record_t *>(headers[index]->payload);
        printf("record %s\n", buffered->at(record->kind, record->operation));
    }
}

static void on_call(rocprofiler_callback_tracing_record_t record, rocprofiler_user_data_t *, void *) {
    static auto &names = *new auto(rocprofiler::sdk::get_callback_tracing_names<std::string>());
    if (record.phase == ROCPROFILER_CALLBACK_PHASE_EXIT)
        return;
    std::string line = names[record.kind][record.operation];
    auto add = [](rocprofiler_callback_tracing_kind_t, int32_t, uint32_t, const void *, int32_t, const char *, const char *name,
                  const char *value, int32_t, void *line) { return *static_cast<std::string *>(line) += std::string(" ") + name + "=" + value, 0; };
    rocprofiler_iterate_callback_tracing_kind_operation_args(record, add, 1, &line);
    printf("callback %s\n", line.c_str());
}

static int initialize(rocprofiler_client_finalize_t, void *) {
    auto is_wanted = [](std::string_view name) { return name.find(getenv("TEST_KIND")) == 0 && name.find("_EXT") == name.npos; };
    buffered = new auto(rocprofiler::sdk::get_buffer_tracing_names<const char *>());
    rocprofiler_context_id_t context{};
    int failures = rocprofiler_create_context(&context) +
                   rocprofiler_create_buffer(context, 1 << 20, 1 << 20, ROCPROFILER_BUFFER_POLICY_LOSSLESS, on_records, nullptr, &buffer);
    for (auto *kind : buffered->items())
        failures += is_wanted(kind->name) && rocprofiler_configure_buffer_tracing_service(context, kind->value, nullptr, 0, buffer);
    for (const auto &kind : rocprofiler::sdk::get_callback_tracing_names())
        failures += is_wanted(kind.name) && rocprofiler_configure_callback_tracing_service(context, kind.value, nullptr, 0, on_call, nullptr);
    if (failures + rocprofiler_start_context(context))
        abort();
    return 0;
}

extern "C" rocprofiler_tool_configure_result_t *rocprofiler_configure(uint32_t, const char *, uint32_t, rocprofiler_client_id_t *) {
    static rocprofiler_tool_configure_result_t result = {sizeof result, initialize, [](void *) { rocprofiler_flush_buffer(buffer); }, nullptr};
    return &result;
}
