/* Assertions, and a table of scenarios of which the first argument picks one. */
#pragma once

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <rocprofiler-sdk/rocprofiler.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* `_exit`, since a check may fail inside an exit handler. */
#define FAIL(...) \
    (fprintf(stderr, "%s:%d: ", __FILE__, __LINE__), fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), _exit(1))

#define CHECK(condition) ((condition) ? (void)0 : FAIL("%s is false", #condition))

#define EQUAL(left, right)                                                \
    do {                                                                  \
        long long left_ = (left), right_ = (right);                       \
        if (left_ != right_)                                              \
            FAIL("%s is %lld, not %lld (%s)", #left, left_, right_, #right); \
    } while (0)

/* GIVES(ERROR_CONTEXT_NOT_FOUND, call) */
#define GIVES(status, call)                                                              \
    do {                                                                                 \
        rocprofiler_status_t got_ = (call);                                              \
        if (got_ != ROCPROFILER_STATUS_##status)                                         \
            FAIL("%s gave %s, not %s", #call, rocprofiler_get_status_name(got_), #status); \
    } while (0)

#define OK(call) GIVES(SUCCESS, call)

struct scenario {
    const char *name;
    void (*run)(void);
};

#define SCENARIO(function) {#function, function}

#define SCENARIOS(...)                                       \
    int main(int argc, char **argv) {                        \
        static const struct scenario all[] = {__VA_ARGS__};  \
        for (size_t i = 0; i < COUNT(all); i++)              \
            if (argc > 1 && !strcmp(argv[1], all[i].name))   \
                return all[i].run(), 0;                      \
        FAIL("no such scenario");                            \
    }

/* The tool that `start_tool` registers. */
static struct {
    void (*initialize)(void);
    void (*finalize)(void);
    rocprofiler_client_id_t *id;
    rocprofiler_client_finalize_t end;
} tool;

static inline int tool_initialize(rocprofiler_client_finalize_t end, void *data) {
    tool.end = end;
    tool.initialize();
    return 0;
}

static inline void tool_finalize(void *data) {
    if (tool.finalize)
        tool.finalize();
}

static inline rocprofiler_tool_configure_result_t *
tool_configure(uint32_t version, const char *version_text, uint32_t priority, rocprofiler_client_id_t *id) {
    static rocprofiler_tool_configure_result_t result = {sizeof result, tool_initialize, tool_finalize, NULL};
    tool.id = id;
    return &result;
}

/* Registers a tool, whose `initialize` runs at once. `finalize` may be null. */
static inline void start_tool(void (*initialize)(void), void (*finalize)(void)) {
    tool.initialize = initialize;
    tool.finalize = finalize;
    OK(rocprofiler_force_configure(tool_configure));
}

static inline rocprofiler_status_t
copy_first_gpu(rocprofiler_agent_version_t version, const void **agents, size_t count, void *out) {
    while (count--)
        if (((const rocprofiler_agent_t *)agents[count])->type == ROCPROFILER_AGENT_TYPE_GPU)
            *(const void **)out = agents[count];
    return ROCPROFILER_STATUS_SUCCESS;
}

static inline const rocprofiler_agent_t *first_gpu(void) {
    const rocprofiler_agent_t *agent = NULL;
    OK(rocprofiler_query_available_agents(ROCPROFILER_AGENT_INFO_VERSION_0, copy_first_gpu, sizeof *agent, &agent));
    CHECK(agent);
    return agent;
}
