#pragma once

#include "evidence/verify/verification.h"
#include "git/git_tree.h"
#include "sprint/merging/applicable.h"

#include <span>

namespace jobgate {

/// How far a packet's diff has come in git. Branches' names are git's, and not yet printable.
struct MergeState {
    /// The local branches that `applyPacket` made for it and that can still bring it, each with its last commit.
    std::map<std::string, std::string> branches = {};
    /// The latest of those; empty if there is none.
    std::string branch = {};
    /// A main branch that has its diff, as `main` or `origin/main`, or else the branch that is checked out; empty if
    /// none has.
    std::string mergedInto = {};
    bool isMergedIntoHead = false;
    /// What `applyPacket` would meet, and once there is a branch, only a conflict; or else a failed rerun. Until the
    /// packet is approved, git is asked only where `HEAD` has moved or may lack what was tested.
    std::optional<ApplyObstacle> obstacle = {};

    bool operator==(const MergeState&) const = default;
};

/// One for each packet, in their order. A diff is merged where a branch's files have it. Where its lines have been
/// changed again, it is if a commit since its base has its trailer or makes the same change, and no later commit undoes
/// or drops that. Git is run a few times for the whole batch. Outside a repository, nothing is merged.
Result<std::vector<MergeState>> mergeStatesOf(const GitTree& git, std::span<const Verification* const> packets,
                                              const Progress& progress);

} // namespace jobgate
