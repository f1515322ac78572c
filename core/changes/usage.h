#pragma once

#include "gates/verdict/verdict.h"
#include "policy/keys.h"
#include "workspace/check.h"

#include <span>
#include <unordered_map>

namespace jobgate {

/// Whether verdicts name the entries of this key that they used. Other keys serve the search, the scan or the guard.
bool isUseCounted(KeyId key);

/// Which jobs each policy entry decided something for. Valid while those verdicts live.
class EntryUsage {
public:
    explicit EntryUsage(const JobList& jobs);

    std::span<const Verdict* const> jobsUsing(const PolicyEntry& entry) const;
    std::size_t jobCount() const { return m_jobCount; }

private:
    std::unordered_map<const PolicyEntry*, JobList> m_jobs;
    std::size_t m_jobCount;
};

} // namespace jobgate
