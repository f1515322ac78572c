#include "changes/usage.h"

#include "base/text.h"
#include "policy/policy.h"

namespace jobgate {

bool isUseCounted(KeyId key)
{
    return key->kind != KeyKind::OrganisationOnly &&
           !isOneOf(key->name, {"secret_patterns", "readable_paths", "toolchains"});
}

UsedEntries entriesUsedBy(const Verdict& job)
{
    UsedEntries used = job.usedEntries;
    // A card without a host section runs with all of the policy's tools.
    if (!job.remoteMaySeeFiles() || job.preflight.state != GateState::Absent)
        return used;
    for (const Setting* tools : job.policy->settings("allowed_tools")) {
        for (const PolicyEntry& tool : tools->entries) {
            if (tool.holdsOn(job.policy->asOf()))
                used.push_back(&tool);
        }
    }
    return used;
}

EntryUsage::EntryUsage(const JobList& jobs, std::span<const std::optional<UsedEntries>> usedInstead)
    : m_jobCount(jobs.size())
{
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        const bool isReplaced = i < usedInstead.size() && usedInstead[i];
        for (const PolicyEntry* entry : isReplaced ? *usedInstead[i] : entriesUsedBy(*jobs[i]))
            m_jobs[entry].push_back(jobs[i]);
    }
}

std::span<const Verdict* const> EntryUsage::jobsUsing(const PolicyEntry& entry) const
{
    const auto found = m_jobs.find(&entry);
    return found == m_jobs.end() ? std::span<const Verdict* const>() : found->second;
}

} // namespace jobgate
