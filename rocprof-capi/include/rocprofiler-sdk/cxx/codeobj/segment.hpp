// Which code object holds an address.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <stdexcept>

namespace rocprofiler::sdk::codeobj::segment
{
using marker_id_t = size_t;

// Ranges that overlap are equal, so a set finds a range by any address in it.
struct address_range_t
{
    uint64_t    addr = 0;
    uint64_t    size = 0;
    marker_id_t id   = 0;

    bool inrange(uint64_t address) const { return address >= addr && address - addr < size; }
    bool operator<(const address_range_t& other) const { return addr < other.addr && !inrange(other.addr); }
    bool operator==(const address_range_t& other) const { return !(*this < other || other < *this); }
};

class CodeobjTableTranslator : public std::set<address_range_t>
{
public:
    // Throws std::out_of_range if no range has the address.
    address_range_t find_codeobj_in_range(uint64_t address) const
    {
        auto found = find({address, 0, 0});
        if(found == end()) throw std::out_of_range("no code object holds this address");
        return *found;
    }

    bool remove(const address_range_t& range) { return erase(range) > 0; }
    bool remove(uint64_t address) { return remove({address, 0, 0}); }
    void clear_cache() {}
};
}  // namespace rocprofiler::sdk::codeobj::segment
