#include "sprint/stages/latest_packets.h"

#include "base/well_known.h"
#include "evidence/verify/verify.h"
#include "git/sparse_checkout.h"
#include "system/folder_listing.h"

namespace jobgate {

Result<StringMap<LatestPacket>, Failure> latestPacketsOf(const std::set<std::string>& cards, CheckRequest request,
                                                         Progress& progress)
{
    StringMap<LatestPacket> latest;
    const std::filesystem::path evidence = request.root / evidenceFolder;
    if (cards.empty() || (!existsOrDangles(evidence) && checkNotLeftOut({evidence})))
        return latest;
    request.paths.clear();
    const auto workspace = EvidenceWorkspace::open(request);
    if (!workspace)
        return workspace.error();
    std::vector<Verification> packets =
        verifyLatestPackets(**workspace, progress, [&](const std::string& card) { return cards.contains(card); });
    std::vector<const Verification*> batch(packets.size());
    std::ranges::transform(packets, batch.begin(), [](const Verification& packet) { return &packet; });
    auto merges = mergeStatesOf((*workspace)->git(), batch, progress);
    if (!merges)
        return Failure{merges.error().message};
    for (std::size_t i = 0; i < packets.size(); ++i) {
        LatestPacket& one = latest[packets[i].jobPath];
        one = {std::move(packets[i]), std::move((*merges)[i]), (*workspace)->gapInHistory()};
    }
    return latest;
}

} // namespace jobgate
