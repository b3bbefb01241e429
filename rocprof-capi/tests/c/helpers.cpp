// helpers CODE_OBJECT: tries the C++ headers, and prints the first instruction of each function with its source line.
#include <rocprofiler-sdk/cxx/codeobj/code_printing.hpp>
#include <rocprofiler-sdk/cxx/hash.hpp>
#include <rocprofiler-sdk/cxx/operators.hpp>
#include <rocprofiler-sdk/cxx/version.hpp>

#include <iterator>
#include <unordered_set>

using namespace rocprofiler::sdk::codeobj::disassembly;

template <typename Error, typename Body> static bool throws(Body body) {
    try {
        body();
    } catch (const Error &) {
        return true;
    }
    return false;
}

int main(int, char **arguments) {
    assert((std::unordered_set<rocprofiler_agent_id_t>{{1}, {2}, {1}}.size() == 2));
    assert((std::set<rocprofiler_dim3_t>{{4, 1, 1}, {1, 1, 9}, {2, 2, 1}}.rbegin()->z == 9));
    assert((rocprofiler_queue_id_t{1} != rocprofiler_queue_id_t{2}));
    assert((rocprofiler::sdk::version::compute_version_triplet(10203) == rocprofiler_version_triplet_t{1, 2, 3}));

    const uint64_t first = 1 << 24, second = 2 << 24;
    std::ifstream file(arguments[1]);
    std::string bytes(std::istreambuf_iterator<char>(file), {});
    CodeobjAddressTranslate table;
    table.addDecoder((std::string("file://") + arguments[1]).c_str(), 1, first, 1 << 20);
    table.addDecoder(bytes.data(), bytes.size(), 2, second, 1 << 20);
    assert(table.getSymbolMap().size() == 2 * table.getSymbolMap(1).size());
    for (auto &[address, symbol] : table.getSymbolMap(2)) {
        auto found = table.get(second + address);
        assert(found->inst == table.get(1, address)->inst && found->codeobj_id == 2 && found->ld_addr == second + address);
        assert(found->faddr == symbol.faddr && found->faddr < bytes.size() && table.getSymbolName(first + address) == symbol.name);
        std::cout << symbol.name << '\t' << found->inst << '\t' << found->comment << '\n';
    }
    assert(!table.get(1, 0) && !table.get(3, 0) && table.removeDecoder(1) && !table.removeDecoder(1));
    assert(throws<std::out_of_range>([&] { table.get(first); }));
    assert(throws<std::runtime_error>([&] { table.addDecoder("text", 4, 3, 0, 0); }));
}
