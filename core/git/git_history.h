#pragma once

// Branches and their commits, read in bulk.

#include "base/text.h"
#include "git/git_tree.h"

#include <optional>
#include <span>

namespace jobgate {

struct GitBranch {
    /// As `main` or `origin/main`.
    std::string name;
    std::string commit;
    bool isRemote = false;
    /// A remote's default branch, the local one of that name, or one that is named as such branches are.
    bool isMain = false;
    bool isCheckedOut = false;
};

/// The local ones first.
Result<std::vector<GitBranch>> listBranches(const GitTree& git);

/// The files and folders in which git keeps the branches, for whoever watches them. Starts no process.
std::vector<std::filesystem::path> placesOfBranches(const std::filesystem::path& top);

/// Whether a shallow clone lacks the parents of one of these commits.
bool isCutShort(const GitTree& git, const std::vector<std::string>& commits);

/// Whether the clone at `top` was made to leave out files until they are needed. Starts no process.
bool isPartialClone(const std::filesystem::path& top);

/// The newest commits that lead to some tips, each before its parents.
class CommitGraph {
public:
    struct Parent {
        std::string hash;
        /// Nothing for one that lies beyond the graph.
        std::optional<std::size_t> index = {};
    };

    struct Commit {
        std::string hash;
        std::string message;
        std::vector<Parent> parents = {};
    };

    static constexpr std::size_t mostCommits = 20'000;

    /// `revisions` are hashes; one that starts with `^` ends the history there, and else `mostCommits` does.
    static Result<CommitGraph> read(const GitTree& git, const std::vector<std::string>& revisions);

    const std::vector<Commit>& commits() const { return m_commits; }
    /// For each commit, whether it is this one or leads to it.
    std::vector<bool> historyOf(std::string_view hash) const;

private:
    std::vector<Commit> m_commits;
    StringMap<std::size_t> m_indexByHash;
};

/// The hashes of a file's blobs on either side of a commit; empty where there is no such file.
struct BlobChange {
    std::string before;
    std::string after;
};

/// By commit, and then by path from the top. A merge changes nothing of its own. `prefix` is as `GitTree` has it.
Result<StringMap<StringMap<BlobChange>>> filesChangedBy(const GitTree& git, const std::vector<std::string>& commits,
                                                        const std::string& prefix = {});

} // namespace jobgate
