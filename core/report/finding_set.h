#pragma once

#include "gates/verdict/verdict.h"

#include <filesystem>
#include <span>
#include <unordered_map>

namespace jobgate {

/// CI systems want paths from the top of the repository, which may lie above the workspace's root.
class RepositoryPaths {
public:
    explicit RepositoryPaths(const std::filesystem::path& root);

    std::string of(const std::string& pathFromRoot) const;

private:
    std::filesystem::path m_root;
};

/// The findings of any command, as CI systems want them.
struct FindingSet {
    /// Valid while the findings live.
    FindingSet(std::string_view commandName, const std::filesystem::path& root, std::span<const Verdict* const> jobs);
    FindingSet(std::string_view commandName, const std::filesystem::path& root, std::span<const Finding> all);

    /// `policy lint`.
    std::string_view command;
    /// Each once, though several cards cite the plan that holds it.
    std::vector<const Finding*> findings;
    /// One printable sentence on the whole run.
    std::string outcome;
    /// The command could not do its work, so the findings are not all that there are.
    bool failed = false;

    std::string pathOf(const Place& place) const;
    /// Whether a place is in a file of the repository.
    bool canPointAt(const Place& place) const;
    /// For each finding, an identity that is its alone and survives moving lines.
    std::vector<std::string> identities() const;

private:
    std::string_view repositoryOf(const Place& place) const;
    void dropRepeats();

    RepositoryPaths m_paths;
    /// Empty unless the jobs are of several.
    std::unordered_map<const Source*, std::string_view> m_repositories;
};

} // namespace jobgate
