/* Attaches C tools to a running process. Link with -lrocprofiler-sdk-rocattach.
 *
 * The tools are those of ROCPROF_ATTACH_TOOL_LIBRARY in the caller's environment, separated by colons.
 * They are detached when the caller ends, if not before. The cause of a failure goes to standard error.
 */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rocattach_status_t {
    ROCATTACH_STATUS_SUCCESS = 0,
    ROCATTACH_STATUS_ERROR,
    ROCATTACH_STATUS_ERROR_INVALID_ARGUMENT,
    ROCATTACH_STATUS_ERROR_NOT_SUPPORTED,
    ROCATTACH_STATUS_ERROR_PTRACE_ERROR,
    ROCATTACH_STATUS_ERROR_PTRACE_OPERATION_NOT_PERMITTED,
    ROCATTACH_STATUS_ERROR_PTRACE_PROCESS_NOT_FOUND,
    ROCATTACH_STATUS_LAST,
} rocattach_status_t;

typedef struct rocattach_version_triplet_t {
    uint32_t major;
    uint32_t minor;
    uint32_t patch;
} rocattach_version_triplet_t;

#include <rocprofiler-sdk-rocattach/generated/functions.h>

#ifdef __cplusplus
}
#endif
