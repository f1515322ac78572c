#pragma once

#include "policy/policy.h"
#include "workspace/check.h"
#include "workspace/scope.h"

namespace jobgate {

struct Candidate {
    /// From the root.
    std::string path;
    /// It is a job or invalid; otherwise it is a job only if it mentions a job's key.
    bool mustBeJob = false;
    /// Set for a folder that cannot be listed, which is reported as one invalid job.
    std::string listingFault = {};
    bool mayBeLink = false;

    bool operator==(const Candidate&) const = default;
};

struct Discovery {
    /// Sorted by path, each once.
    std::vector<Candidate> candidates;
    std::vector<SkippedFile> skipped;
    std::vector<std::string> folders;
    /// Folders other than the root that may hold a policy, and cards that may be links to where another one holds.
    std::vector<std::string> policyPlaces;
    /// Folders that are workspaces of their own, and were not searched.
    std::vector<std::string> otherWorkspaces;
};

/// Whether a folder, given from the root, holds evidence, whose copies of cards and policies are left alone.
bool holdsEvidence(const std::filesystem::path& root, std::string_view folder);

/// Searches the scope's paths. `organisation` says what to ignore.
Discovery discover(const Scope& scope, const Policy& organisation, const Progress& progress);

/// Whether a search of the whole workspace at `root` would find a job.
bool holdsJobs(const std::filesystem::path& root, const Progress& progress);

} // namespace jobgate
