#pragma once

#include "evidence/evidence_workspace.h"

namespace jobgate {

/// The card's files as the agent was given them.
struct StartingPoint {
    /// The base commit, with `uncommitted` applied.
    std::shared_ptr<const ScratchIndex> index;
    /// The work tree's changes to those files, as a diff; empty if the agent's diff needs none.
    std::string uncommitted = {};
    /// What became of any changes in the work tree, as a sentence.
    std::string note = {};
};

/// `base` is empty for HEAD with the work tree's changes. Fails where those and the diff cannot both be applied.
Result<StartingPoint> findStartingPoint(const EvidenceWorkspace& workspace, const std::string& base,
                                        const std::set<std::string>& listed, const Patch& patch);

} // namespace jobgate
