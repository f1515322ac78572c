#pragma once

// Having a commit in its history does not give a branch that commit's change, since a merge can drop it.

#include "evidence/diff/change_digest.h"
#include "git/git_history.h"
#include "git/tree_reader.h"
#include "sprint/merging/line_change.h"

namespace jobgate {

/// By commit, the newest first: whether it brings a change, or takes it out again.
using ChangeEvents = std::map<std::size_t, bool>;

/// Follows changes through a graph of commits. That and the repository outlive it.
class ChangeTracer {
public:
    ChangeTracer(const GitTree& git, const CommitGraph& graph);

    /// Whether a commit that claims a change has left it out, beside its first parent.
    bool leavesOut(std::size_t commit, const ChangeDigest& change) const;

    /// Whether the newest commit of a `history` has the change. The latest event decides, but a merge that takes the
    /// change's lines from one side has only what that side has.
    bool reaches(const std::vector<bool>& history, const ChangeDigest& change, const ChangeEvents& events) const;

private:
    struct Standing {
        /// The commit that decided it; past the oldest if none has.
        std::size_t since = std::numeric_limits<std::size_t>::max();
        bool hasChange = false;
    };

    /// A commit, a parent that lacks the change, and one that has it, unless it is a squash or was rebased.
    struct Sides {
        std::string own;
        std::string without;
        std::string with = {};
    };

    /// Of the change to one file. It is `Needless` where the lines that it would change are gone.
    enum class Fate { Kept, Needless, Dropped };

    Standing inheritedBy(std::size_t commit, const std::vector<Standing>& standings, const ChangeDigest& change) const;
    bool drops(const Sides& sides, const ChangeDigest& change) const;
    Fate fateOf(const std::string& path, const Sides& sides, const ChangeDigest& change) const;
    bool isMadeElsewhere(const LineChange& lines, const Sides& sides, const ChangeDigest& change) const;
    bool readAlike(const std::string& one, const std::string& other, const std::string& path,
                   const ChangeDigest& change) const;
    Result<TreeEntry> entryIn(const std::string& commit, const std::string& path) const;
    std::optional<LineHashes> linesIn(const std::string& commit, const std::string& path) const;

    const GitTree& m_git;
    const CommitGraph& m_graph;
    std::shared_ptr<GitObjects> m_objects;
    /// By commit.
    mutable std::map<std::string, TreeReader> m_trees;
};

} // namespace jobgate
