#pragma once

#include "base/text.h"
#include "diagnostics/finding.h"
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
    /// An `Outer` policy lies above a card, but is no part of its workspace. It can forbid, and never allow.
    enum class Level { BuiltIn, Outer, Organisation, Team };

    Level level = Level::BuiltIn;
    /// The folder whose cards it governs; `.` above the teams.
    std::string folder;
    SourcePtr source;
    std::array<std::unique_ptr<const Setting>, policyKeys.size()> settings;

    /// For an outer policy above the root: the root's path from its folder, where its patterns start.
    std::string pathToRoot = {};

    bool belongsToWorkspace() const { return level == Level::Organisation || level == Level::Team; }

    /// Null where the layer does not have the key.
    const Setting* setting(KeyId key) const { return settings.at(key.index()).get(); }
};

using LayerPtr = std::shared_ptr<const Layer>;

/// Reads the organisation's policy if `folder` is `.`, else a team's. Reports every fault, not the first alone;
/// show them only through `policyFailure`.
Result<LayerPtr, Findings> readLayer(Result<SourcePtr, Finding> source, std::string folder);

Result<LayerPtr, Findings> readOuterLayer(Result<SourcePtr, Finding> source, std::string folder,
                                          std::string pathToRoot);

const LayerPtr& builtInLayer();

} // namespace jobgate
