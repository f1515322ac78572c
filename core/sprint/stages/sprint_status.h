#pragma once

#include "sprint/stages/stage.h"
#include "workspace/several/reports.h"

namespace jobgate {

struct StagedJob {
    const Verdict* job;
    JobProgress progress;
};

/// Where every job of a report stands, closed ones too. It lives no longer than that report.
struct SprintStatus {
    /// In the order of their paths.
    std::vector<StagedJob> jobs = {};
    Date asOf;
    /// The workspace's folder, masked.
    std::string name;
    bool isSeveral = false;
    /// What stands for each repository whose packets could not be looked at.
    std::vector<ReportPtr> broken = {};
    /// For each repository in which a rejection may have been missed: why, as a sentence without a full stop.
    std::vector<std::string> gapsInHistory = {};
};

/// Looks at the runs and verifies each job's latest packet. The reports are those of `set`.
Result<SprintStatus, Failure> statusOf(const Reports& reports, const RepositorySet& set, Progress& progress);

/// By repository, ticket and path, with `WEB-9` before `WEB-10`.
void sortNaturally(std::vector<StagedJob>& jobs);

StageCounts countStages(std::span<const StagedJob> jobs);

} // namespace jobgate
