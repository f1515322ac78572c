#pragma once

#include "gates/verdict/verdict.h"
#include "policy/keys.h"
#include "workspace/check.h"

#include <span>
#include <unordered_map>

namespace jobgate {

/// Whether verdicts name the entries of this key that they used. Other keys serve the search, the scan or the guard.
bool isUseCounted(KeyId key);

using UsedEntries = std::vector<const PolicyEntry*>;

/// The entries of its policy that decided something for a job, or that it will run with.
UsedEntries entriesUsedBy(const Verdict& job);

/// Which jobs use each policy entry. Valid while those verdicts and policies live.
class EntryUsage {
public:
    /// `usedInstead` is as in `Rejudged`.
    explicit EntryUsage(const JobList& jobs, std::span<const std::optional<UsedEntries>> usedInstead = {});

    const std::unordered_map<const PolicyEntry*, JobList>& byEntry() const { return m_jobs; }
    std::span<const Verdict* const> jobsUsing(const PolicyEntry& entry) const;
    std::size_t jobCount() const { return m_jobCount; }

private:
    std::unordered_map<const PolicyEntry*, JobList> m_jobs;
    std::size_t m_jobCount;
};

} // namespace jobgate
