// The six comparisons, for handles, agents, sizes, versions and counters' dimensions.
#pragma once

#include <rocprofiler-sdk/cxx/details/handles.hpp>

#include <cstdint>
#include <string_view>
#include <tuple>
#include <vector>

namespace rocprofiler::sdk::operators
{
// What each type is compared by.
#define ROCPROF_RS_HANDLE_KEY(Type) inline uint64_t key(const Type& value) { return value.handle; }
ROCPROF_RS_EACH_HANDLE(ROCPROF_RS_HANDLE_KEY)
#undef ROCPROF_RS_HANDLE_KEY

inline uint64_t key(const rocprofiler_agent_v0_t& agent) { return agent.id.handle; }
inline auto key(const rocprofiler_version_triplet_t& v) { return std::tuple(v.major, v.minor, v.patch); }

// The size of a grid comes before its shape.
inline auto key(const rocprofiler_dim3_t& d) { return std::tuple(uint64_t{d.x} * d.y * d.z, d.x, d.y, d.z); }

inline auto
key(const rocprofiler_counter_record_dimension_info_t& dimension)
{
    return std::tuple(dimension.id, dimension.instance_size, std::string_view(dimension.name ? dimension.name : ""));
}

inline auto
key(const rocprofiler_counter_dimension_info_t& position)
{
    return std::tuple(std::string_view(position.dimension_name ? position.dimension_name : ""), position.index);
}

inline auto
key(const rocprofiler_counter_record_dimension_instance_info_t& instance)
{
    return std::tuple(instance.instance_id, instance.counter_id, instance.dimensions_count);
}
}  // namespace rocprofiler::sdk::operators

#define ROCPROF_RS_COMPARISON(Type, sign)                                                          \
    inline bool operator sign(const Type& left, const Type& right)                                 \
    {                                                                                              \
        return rocprofiler::sdk::operators::key(left) sign rocprofiler::sdk::operators::key(right); \
    }
#define ROCPROF_RS_COMPARISONS(Type)                                                               \
    ROCPROF_RS_COMPARISON(Type, ==) ROCPROF_RS_COMPARISON(Type, !=) ROCPROF_RS_COMPARISON(Type, <) \
    ROCPROF_RS_COMPARISON(Type, <=) ROCPROF_RS_COMPARISON(Type, >) ROCPROF_RS_COMPARISON(Type, >=)
ROCPROF_RS_EACH_HANDLE(ROCPROF_RS_COMPARISONS)
ROCPROF_RS_COMPARISONS(rocprofiler_agent_v0_t)
ROCPROF_RS_COMPARISONS(rocprofiler_version_triplet_t)
ROCPROF_RS_COMPARISONS(rocprofiler_dim3_t)
ROCPROF_RS_COMPARISONS(rocprofiler_counter_record_dimension_info_t)
ROCPROF_RS_COMPARISONS(rocprofiler_counter_dimension_info_t)
ROCPROF_RS_COMPARISONS(rocprofiler_counter_record_dimension_instance_info_t)
#undef ROCPROF_RS_COMPARISONS
#undef ROCPROF_RS_COMPARISON
