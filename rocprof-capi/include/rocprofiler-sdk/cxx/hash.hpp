// Lets handles be the keys of unordered containers, together with operators.hpp.
#pragma once

#include <rocprofiler-sdk/cxx/details/handles.hpp>

#include <cstddef>
#include <functional>

#define ROCPROF_RS_HASH(Type)                                                          \
    template <>                                                                        \
    struct std::hash<Type>                                                             \
    {                                                                                  \
        std::size_t operator()(const Type& key) const noexcept { return key.handle; } \
    };
ROCPROF_RS_EACH_HANDLE(ROCPROF_RS_HASH)
#undef ROCPROF_RS_HASH
