// A tool whose `initialize` throws, as Proton's does when a call fails, and which is then caught.
#include <cstdio>
#include <stdexcept>

#include <rocprofiler-sdk/rocprofiler.h>

static int initialize(rocprofiler_client_finalize_t, void *) { throw std::runtime_error("no luck"); }

static rocprofiler_tool_configure_result_t *configure(uint32_t, const char *, uint32_t, rocprofiler_client_id_t *) {
    static rocprofiler_tool_configure_result_t result = {sizeof result, initialize, nullptr, nullptr};
    return &result;
}

static rocprofiler_tool_configure_result_t *decline(uint32_t, const char *, uint32_t, rocprofiler_client_id_t *) {
    return nullptr;
}

int main() {
    try {
        rocprofiler_force_configure(configure);
    } catch (const std::runtime_error &error) {
        std::puts(error.what());
    }
    rocprofiler_context_id_t context{};
    std::puts(rocprofiler_get_status_name(rocprofiler_create_context(&context)));
    std::puts(rocprofiler_get_status_name(rocprofiler_force_configure(decline)));
}
