// Takes apart a version that is one number, such as the one that rocprofiler_configure is given.
#pragma once

#include <rocprofiler-sdk/fwd.h>

#include <cstdint>

namespace rocprofiler::sdk::version
{
// The minor and patch numbers are digits in this base.
template <uint64_t base = 100>
constexpr rocprofiler_version_triplet_t
compute_version_triplet(uint64_t number)
{
    return {uint32_t(number / base / base), uint32_t(number / base % base), uint32_t(number % base)};
}
}  // namespace rocprofiler::sdk::version
