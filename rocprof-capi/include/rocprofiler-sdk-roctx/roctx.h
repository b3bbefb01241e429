/* ROCTx: marks, ranges and names that a program leaves for profilers. Link with -lrocprofiler-sdk-roctx. */
#pragma once

#include <rocprofiler-sdk-roctx/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <rocprofiler-sdk-roctx/generated/functions.h>

#ifdef __cplusplus
}
#endif

#define roctxMark(message) roctxMarkA(message)
#define roctxRangePush(message) roctxRangePushA(message)
#define roctxRangeStart(message) roctxRangeStartA(message)
