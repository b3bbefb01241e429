/* ROCTx as the injected library serves it. Without that library the calls do nothing. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((weak)) void roctxMarkA(const char *);
__attribute__((weak)) int roctxRangePushA(const char *);
__attribute__((weak)) int roctxRangePop(void);
__attribute__((weak)) int roctxNameOsThread(const char *);
__attribute__((weak)) int roctxProfilerPause(unsigned long);
__attribute__((weak)) int roctxProfilerResume(unsigned long);
#ifdef __cplusplus
}
#endif

#define ROCTX(function, ...) (roctx##function ? (void)roctx##function(__VA_ARGS__) : (void)0)
