// The names of all tracing kinds and their operations, read once into a table. Needs C++17.
#pragma once

#include <rocprofiler-sdk/rocprofiler.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace rocprofiler::sdk
{
namespace utility
{
// One kind. Text is std::string_view, std::string or const char*.
template <typename Kind, typename Text = std::string_view>
struct name_info_impl
{
    using enum_type   = Kind;
    using value_type  = Text;
    using return_type = std::conditional_t<std::is_same_v<Text, std::string>, const Text&, Text>;

    Kind              value{};
    Text              name{};
    std::vector<Text> operations;

    return_type operator()() const { return name; }
    return_type operator()(size_t operation) const { return operations.at(operation); }
    return_type operator[](size_t operation) const { return operations.at(operation); }

    // Each operation's number and name.
    auto items() const
    {
        std::vector<std::pair<rocprofiler_tracing_operation_t, const Text*>> all;
        for(const Text& operation : operations)
            all.emplace_back(static_cast<rocprofiler_tracing_operation_t>(all.size()), &operation);
        return all;
    }
};

// All kinds, by number. A number that is past the end throws std::out_of_range.
template <typename Kind, typename Text = std::string_view>
class name_info
{
public:
    using enum_type   = Kind;
    using value_type  = name_info_impl<Kind, Text>;
    using return_type = typename value_type::return_type;

    void emplace(Kind kind, const char* name) { entry(kind).name = name; }

    void emplace(Kind kind, rocprofiler_tracing_operation_t operation, const char* name)
    {
        auto& names = entry(kind).operations;
        while(names.size() <= static_cast<size_t>(operation))
            names.emplace_back("");
        names[operation] = name;
    }

    return_type at(Kind kind) const { return kinds.at(kind).name; }
    return_type at(Kind kind, rocprofiler_tracing_operation_t operation) const { return kinds.at(kind)[operation]; }

    value_type&       operator[](size_t kind) { return kinds.at(kind); }
    const value_type& operator[](size_t kind) const { return kinds.at(kind); }

    std::vector<const value_type*> items() const
    {
        std::vector<const value_type*> all;
        for(const value_type& kind : kinds)
            all.push_back(&kind);
        return all;
    }

    size_t size() const { return kinds.size(); }
    auto   begin() { return kinds.begin(); }
    auto   begin() const { return kinds.begin(); }
    auto   end() { return kinds.end(); }
    auto   end() const { return kinds.end(); }

private:
    value_type& entry(Kind kind)
    {
        while(kinds.size() <= static_cast<size_t>(kind))
            kinds.push_back({static_cast<Kind>(kinds.size()), "", {}});
        return kinds[kind];
    }

    std::vector<value_type> kinds;
};

template <typename Table, auto each_kind, auto kind_name, auto each_operation, auto operation_name>
Table
read_names()
{
    using Kind = typename Table::enum_type;
    static constexpr auto add_operation = [](Kind kind, rocprofiler_tracing_operation_t operation, void* table) {
        const char* name = nullptr;
        operation_name(kind, operation, &name, nullptr);
        if(name) static_cast<Table*>(table)->emplace(kind, operation, name);
        return 0;
    };
    static constexpr auto add_kind = [](Kind kind, void* table) {
        const char* name = nullptr;
        kind_name(kind, &name, nullptr);
        if(name) static_cast<Table*>(table)->emplace(kind, name);
        each_operation(kind, add_operation, table);
        return 0;
    };
    Table table;
    each_kind(add_kind, &table);
    return table;
}
}  // namespace utility

template <typename Text = std::string_view>
using callback_name_info_t = utility::name_info<rocprofiler_callback_tracing_kind_t, Text>;
template <typename Text = std::string_view>
using buffer_name_info_t = utility::name_info<rocprofiler_buffer_tracing_kind_t, Text>;
using callback_name_info = callback_name_info_t<>;
using buffer_name_info   = buffer_name_info_t<>;

template <typename Text = std::string_view>
callback_name_info_t<Text>
get_callback_tracing_names()
{
    return utility::read_names<callback_name_info_t<Text>,
                               rocprofiler_iterate_callback_tracing_kinds,
                               rocprofiler_query_callback_tracing_kind_name,
                               rocprofiler_iterate_callback_tracing_kind_operations,
                               rocprofiler_query_callback_tracing_kind_operation_name>();
}

template <typename Text = std::string_view>
buffer_name_info_t<Text>
get_buffer_tracing_names()
{
    return utility::read_names<buffer_name_info_t<Text>,
                               rocprofiler_iterate_buffer_tracing_kinds,
                               rocprofiler_query_buffer_tracing_kind_name,
                               rocprofiler_iterate_buffer_tracing_kind_operations,
                               rocprofiler_query_buffer_tracing_kind_operation_name>();
}
}  // namespace rocprofiler::sdk
