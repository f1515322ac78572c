#include "evidence/example.h"
#include "evidence/parts.h"
#include "evidence/verify.h"

#include <iomanip>
#include <iostream>

using namespace jobgate;

namespace {

namespace fs = std::filesystem;

constexpr std::size_t packetCount = 1000;

template <typename Work>
auto timed(std::string_view name, const Work& work)
{
    const auto start = std::chrono::steady_clock::now();
    auto result = work();
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    std::cout << std::fixed << std::setprecision(0) << std::setw(7) << taken.count() << " ms  " << name << "\n";
    return result;
}

std::string testLog(std::size_t bytes)
{
    std::string log;
    for (std::size_t i = 0; log.size() < bytes; ++i)
        log += concat("tests/test_orders.py::test_total[case-", i, "] PASSED\n");
    return log;
}

} // namespace

int main()
{
    const Scratch scratch;
    const fs::path root = *scratch.pathOf("shop");
    if (!timed("write the example", [&] { return writeExampleWithPackets(root); }))
        return 2;
    Progress progress;
    const std::vector<Packet> originals = listPackets(root / "evidence", root, progress);
    for (std::size_t i = originals.size(); i < packetCount; ++i)
        fs::copy(originals[i % originals.size()].folder, root / concat("evidence/copy-", i),
                 fs::copy_options::recursive);

    const auto workspace = *EvidenceWorkspace::open({.currentFolder = root});
    const auto listed = timed(concat("list ", packetCount, " packets"),
                              [&] { return listPackets(workspace->path(), workspace->root(), progress); });
    const auto verified = timed("verify them", [&] { return verifyPackets(*workspace, listed, progress); });

    const Packet& first = verified.front().packet;
    if (!writeNewFile(first.folder / "long.log", testLog(std::size_t{50} << 20)))
        return 2;
    const auto log = timed("open a 50 MB log", [&] { return readPart(verified.front(), "long.log"); });
    return log && verified.size() == packetCount ? 0 : 2;
}
