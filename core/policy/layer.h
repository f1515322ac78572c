#pragma once

#include "base/finding.h"
#include "base/text.h"
#include "policy/entry.h"

namespace jobgate {

/// What one layer says under one key.
struct Setting {
    Place key;
    std::vector<PolicyEntry> entries;
    /// Indices into `entries`, by the text that a look-up starts from.
    StringMap<std::vector<std::uint32_t>> buckets;
    std::size_t longestBucket = 0;
};

/// One policy file, or the built-in policy.
struct Layer {
    enum class Level { BuiltIn, Organisation, Team };

    Level level = Level::BuiltIn;
    /// The folder whose cards it governs; `.` above the teams.
    std::string folder;
    SourcePtr source;
    std::array<std::unique_ptr<const Setting>, policyKeys.size()> settings;

    /// Null where the layer does not have the key.
    const Setting* setting(KeyId key) const { return settings.at(key.index()).get(); }
};

using LayerPtr = std::shared_ptr<const Layer>;

/// Reads the organisation's policy if `folder` is `.`, else a team's. Reports every fault, not the first alone.
Result<LayerPtr, Findings> readLayer(Result<SourcePtr, Finding> source, std::string folder);

const LayerPtr& builtInLayer();

} // namespace jobgate
