// Instruction text, source lines and function names, for addresses in loaded code objects.
//
// The library does the work, so a tool links neither comgr nor libdw. It needs C++17.
#pragma once

#include <rocprofiler-sdk/cxx/codeobj/segment.hpp>

// Tools rely on getting all of these from here.
#include <algorithm>
#include <cstring>
#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

// For this header alone. Texts are lent for the length of a callback.
extern "C" {
struct rocprof_rs_code;
using rocprof_rs_code_item_cb =
    void (*)(void* data, const char* text, const char* source, uint64_t address, uint64_t file_offset, uint64_t size);
#pragma GCC visibility push(default)
rocprof_rs_code* rocprof_rs_code_open(const char* uri, const void* bytes, size_t size);
void rocprof_rs_code_close(rocprof_rs_code* code);
void rocprof_rs_code_functions(const rocprof_rs_code* code, rocprof_rs_code_item_cb each, void* data);
void rocprof_rs_code_instruction(const rocprof_rs_code* code, uint64_t address, rocprof_rs_code_item_cb found, void* data);
#pragma GCC visibility pop
}

namespace rocprofiler::sdk::codeobj::disassembly
{
using marker_id_t = segment::marker_id_t;

struct Instruction
{
    Instruction() = default;
    Instruction(std::string text, size_t length) : inst(std::move(text)), size(length) {}

    static constexpr std::string_view separator = " -> ";

    std::string inst;
    std::string comment;         // FILE:LINE, then each place that it was inlined into, after a separator
    uint64_t    faddr      = 0;  // offset in the file
    uint64_t    vaddr      = 0;  // address in the code object
    size_t      size       = 0;
    uint64_t    ld_addr    = 0;  // address in the process
    marker_id_t codeobj_id = 0;
};

struct SymbolInfo
{
    std::string name;
    uint64_t    faddr    = 0;
    uint64_t    vaddr    = 0;
    uint64_t    mem_size = 0;
};

// One code object, loaded at an address. If it cannot be read, std::runtime_error is thrown.
class LoadedCodeobjDecoder
{
public:
    LoadedCodeobjDecoder(const char* uri, uint64_t address, uint64_t length)
    : LoadedCodeobjDecoder(rocprof_rs_code_open(uri, nullptr, 0), {address, length, 0})
    {}

    LoadedCodeobjDecoder(const void* bytes, uint64_t count, uint64_t address, uint64_t length)
    : LoadedCodeobjDecoder(rocprof_rs_code_open(nullptr, bytes, count), {address, length, 0})
    {}

    // Null where there is no instruction.
    std::unique_ptr<Instruction> get(uint64_t address) const
    {
        std::unique_ptr<Instruction> found;
        auto keep = [](void* data, const char* text, const char* source, uint64_t at, uint64_t offset, uint64_t length) {
            auto& kept    = *static_cast<decltype(found)*>(data) = std::make_unique<Instruction>(text, length);
            kept->comment = source;
            kept->vaddr   = at;
            kept->faddr   = offset;
        };
        if(address >= begin()) rocprof_rs_code_instruction(code.get(), address - begin(), keep, &found);
        if(found) found->ld_addr = address;
        return found;
    }

    // Null unless a function starts there.
    const char* getSymbolName(uint64_t address) const
    {
        auto found = symbols.find(address - begin());
        return found == symbols.end() ? nullptr : found->second.name.c_str();
    }

    // By address in the code object.
    const std::map<uint64_t, SymbolInfo>& getSymbolMap() const { return symbols; }

    uint64_t begin() const { return range.addr; }
    uint64_t end() const { return range.addr + range.size; }
    uint64_t size() const { return range.size; }
    bool     inrange(uint64_t address) const { return range.inrange(address); }

private:
    LoadedCodeobjDecoder(rocprof_rs_code* opened, segment::address_range_t place)
    : code(opened, rocprof_rs_code_close), range(place)
    {
        if(!opened) throw std::runtime_error("cannot read the code object; standard error says why");
        auto keep = [](void* data, const char* name, const char*, uint64_t at, uint64_t offset, uint64_t length) {
            (*static_cast<decltype(symbols)*>(data))[at] = {name, offset, at, length};
        };
        rocprof_rs_code_functions(opened, keep, &symbols);
    }

    std::shared_ptr<rocprof_rs_code> code;
    segment::address_range_t         range;
    std::map<uint64_t, SymbolInfo>   symbols;
};

// Code objects by their ids.
class CodeobjMap
{
public:
    virtual ~CodeobjMap() = default;

    virtual void addDecoder(const char* uri, marker_id_t id, uint64_t address, uint64_t length)
    {
        add(id, std::make_shared<LoadedCodeobjDecoder>(uri, address, length));
    }

    virtual void addDecoder(const void* bytes, size_t count, marker_id_t id, uint64_t address, uint64_t length)
    {
        add(id, std::make_shared<LoadedCodeobjDecoder>(bytes, count, address, length));
    }

    virtual bool removeDecoderbyId(marker_id_t id) { return decoders.erase(id) > 0; }

    std::unique_ptr<Instruction> get(marker_id_t id, uint64_t offset) const
    {
        auto* decoder = find(id);
        auto  found   = decoder ? decoder->get(decoder->begin() + offset) : nullptr;
        if(found) found->codeobj_id = id;
        return found;
    }

    const char* getSymbolName(marker_id_t id, uint64_t offset) const
    {
        auto* decoder = find(id);
        return decoder ? decoder->getSymbolName(decoder->begin() + offset) : nullptr;
    }

protected:
    virtual void add(marker_id_t id, std::shared_ptr<LoadedCodeobjDecoder> decoder) { decoders[id] = std::move(decoder); }

    const LoadedCodeobjDecoder* find(marker_id_t id) const
    {
        auto found = decoders.find(id);
        return found == decoders.end() ? nullptr : found->second.get();
    }

    std::unordered_map<marker_id_t, std::shared_ptr<LoadedCodeobjDecoder>> decoders;
};

// Code objects by their ids, and by addresses in the process.
class CodeobjAddressTranslate : public CodeobjMap
{
public:
    bool removeDecoderbyId(marker_id_t id) override
    {
        if(auto* decoder = find(id))
        {
            auto place = table.find({decoder->begin(), 0, 0});
            if(place != table.end() && place->id == id) table.erase(place);
        }
        return CodeobjMap::removeDecoderbyId(id);
    }

    bool removeDecoder(marker_id_t id, uint64_t /* address */ = 0) { return removeDecoderbyId(id); }

    // Throws std::out_of_range if no code object has the address.
    std::unique_ptr<Instruction> get(uint64_t address) const
    {
        auto place = table.find_codeobj_in_range(address);
        return CodeobjMap::get(place.id, address - place.addr);
    }

    // With id 0, the offset is an address in the process.
    std::unique_ptr<Instruction> get(marker_id_t id, uint64_t offset) const
    {
        return id == 0 ? get(offset) : CodeobjMap::get(id, offset);
    }

    using CodeobjMap::getSymbolName;
    const char* getSymbolName(uint64_t address) const
    {
        auto place = table.find({address, 0, 0});
        return place == table.end() ? nullptr : getSymbolName(place->id, address - place->addr);
    }

    // Every function, by address in the process.
    std::map<uint64_t, SymbolInfo> getSymbolMap() const
    {
        std::map<uint64_t, SymbolInfo> all;
        for(const auto& entry : decoders)
            for(const auto& [address, symbol] : entry.second->getSymbolMap())
                all[entry.second->begin() + address] = symbol;
        return all;
    }

    // One code object's functions, by address in it.
    std::map<uint64_t, SymbolInfo> getSymbolMap(marker_id_t id) const
    {
        auto* decoder = find(id);
        return decoder ? decoder->getSymbolMap() : std::map<uint64_t, SymbolInfo>{};
    }

private:
    // What is loaded later takes the place of whatever it overlaps.
    void add(marker_id_t id, std::shared_ptr<LoadedCodeobjDecoder> decoder) override
    {
        removeDecoderbyId(id);
        segment::address_range_t place = {decoder->begin(), decoder->size(), id};
        table.remove(place);
        table.insert(place);
        CodeobjMap::add(id, std::move(decoder));
    }

    segment::CodeobjTableTranslator table;
};
}  // namespace rocprofiler::sdk::codeobj::disassembly
