#pragma once

#include "policy/policy.h"
#include "workspace/check.h"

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
    /// Folders below the root that may hold a team's policy.
    std::vector<std::string> policyFolders;
};

/// Whether a folder, given from the root, holds evidence, whose copies of cards and policies are left alone.
bool holdsEvidence(const std::filesystem::path& root, std::string_view folder);

/// Searches `paths`, given from the root. `organisation` says what to ignore.
Discovery discover(const std::filesystem::path& root, const std::vector<std::string>& paths, const Policy& organisation,
                   const Progress& progress);

} // namespace jobgate
