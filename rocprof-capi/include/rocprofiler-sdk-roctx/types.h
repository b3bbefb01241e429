/* The types of ROCTx, and the tables through which a profiler wraps its functions. */
#pragma once

#include <stdint.h>

struct hsa_agent_s;
struct ihipStream_t;

#ifdef __cplusplus
extern "C" {
#endif

#include <rocprofiler-sdk-roctx/generated/types.h>

#ifdef __cplusplus
}
#endif
