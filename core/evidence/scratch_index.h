#pragma once

#include "evidence/account.h"
#include "evidence/patch.h"
#include "evidence/scratch.h"

#include <memory>

namespace jobgate {

/// A commit's files in an index of our own, where diffs can be tried without a checkout. It writes nothing into the
/// repository. Paths are from the root.
class ScratchIndex {
public:
    /// `commit` is a full hash.
    static Result<std::shared_ptr<ScratchIndex>> of(const GitTree& git, const std::string& commit);

    ScratchIndex(GitTree git, std::string commit) : m_git(std::move(git)), m_commit(std::move(commit)) {}

    const std::string& commit() const { return m_commit; }
    Result<Done> wouldApply(const Patch& patch) const;
    bool holds(const Patch& patch) const;
    Result<std::vector<FileHash>> hashes(const std::set<std::string>& paths) const;

    Result<Done> apply(const Patch& patch);
    /// Takes these files as the work tree has them, and returns how they then differ from the commit, as a diff.
    Result<std::string> takeFromWorkTree(const std::set<std::string>& paths);
    /// Undoes a patch, and returns the diff from the commit that is left.
    Result<std::string> takeBack(const Patch& patch);

private:
    Result<std::string> changes() const;

    GitTree m_git;
    std::string m_commit;
    Scratch m_scratch;
    Environment m_variables;
};

} // namespace jobgate
