/* Every type and constant of the interface.
 *
 * Types of HSA and HIP come from those libraries' headers where they are installed, and are
 * stand-ins of the same size elsewhere. Define ROCPROFILER_NO_RUNTIME_HEADERS to get the stand-ins always.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <rocprofiler-sdk-roctx/types.h>
#include <rocprofiler-sdk/generated/runtime_types.h>
#include <rocprofiler-sdk/version.h>

#define ROCPROFILER_PUBLIC_API __attribute__((visibility("default")))
#define ROCPROFILER_CORRELATION_ID_INTERNAL_NONE UINT64_C(0)
#define ROCPROFILER_CORRELATION_ID_ANCESTOR_NONE UINT64_C(0)

#ifdef __cplusplus
#define ROCPROFILER_CONTEXT_NONE (rocprofiler_context_id_t{0})
#define ROCPROFILER_EXTERN_C_INIT extern "C" {
#define ROCPROFILER_EXTERN_C_FINI }
#else
#define ROCPROFILER_CONTEXT_NONE ((rocprofiler_context_id_t){0})
#define ROCPROFILER_EXTERN_C_INIT
#define ROCPROFILER_EXTERN_C_FINI
#endif

ROCPROFILER_EXTERN_C_INIT

#include <rocprofiler-sdk/generated/types.h>

/* Completed by OpenMP's <omp-tools.h>. */
typedef struct ompt_start_tool_result_t ompt_start_tool_result_t;

/* The `hash` of a record header with this category and kind. */
static inline uint64_t rocprofiler_record_header_compute_hash(uint32_t category, uint32_t kind) {
    return (uint64_t)kind << 32 | category;
}

ROCPROFILER_EXTERN_C_FINI
