#pragma once

// Having a commit in its history does not give a branch that commit's change, since a merge can drop it.

#include "evidence/diff/change_digest.h"
#include "git/git_history.h"
#include "git/tree_reader.h"

namespace jobgate {

/// By commit, the newest first: whether it brings a change, or takes it out again.
using ChangeEvents = std::map<std::size_t, bool>;

/// Follows changes through a graph of commits, which outlives it.
class ChangeTracer {
public:
    ChangeTracer(const GitTree& git, const CommitGraph& graph);

    /// Whether a commit leaves all the change's files as its first parent has them.
    bool touchesNothing(std::size_t commit, const ChangeDigest& change) const;

    /// Whether the newest commit of a `history` has the change. The latest event decides, but a merge that takes all
    /// the change's files from one side has only what that side has.
    bool reaches(const std::vector<bool>& history, const ChangeDigest& change, const ChangeEvents& events) const;

private:
    struct Standing {
        /// The commit that decided it; past the oldest if none has.
        std::size_t since = std::numeric_limits<std::size_t>::max();
        bool hasChange = false;
    };

    Standing inheritedBy(std::size_t commit, const std::vector<Standing>& standings, const ChangeDigest& change) const;
    bool haveSameFiles(const std::string& one, const std::string& other, const ChangeDigest& change) const;

    const CommitGraph& m_graph;
    std::shared_ptr<GitObjects> m_objects;
    /// By commit.
    mutable std::map<std::string, TreeReader> m_trees;
};

} // namespace jobgate
