#pragma once

#include "base/text.h"
#include "sprint/merging/merge_state.h"
#include "workspace/check.h"

#include <set>

namespace jobgate {

struct LatestPacket {
    Verification packet;
    MergeState merge;
    /// `EvidenceWorkspace::gapInHistory`.
    std::string gapInHistory;
};

/// By card, for those of these cards that have a packet. The paths are from the request's root, which is set.
Result<StringMap<LatestPacket>, Failure> latestPacketsOf(const std::set<std::string>& cards, CheckRequest request,
                                                         Progress& progress);

} // namespace jobgate
