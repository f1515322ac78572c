#include "sprint/stages/sprint_status.h"

#include "base/text.h"
#include "policy/policy_tree.h"
#include "scan/masking/mask.h"
#include "sprint/live_runs.h"
#include "sprint/stages/latest_packets.h"
#include "sprint/stages/tracker_words.h"

#include <ranges>

namespace jobgate {
namespace {

struct StagedRepository {
    std::vector<StagedJob> jobs;
    std::string gapInHistory;
};

Result<StagedRepository, Failure> stagedJobsOf(const Report& report, CheckRequest request, Progress& progress)
{
    std::set<std::string> cards;
    for (const Verdict* job : isBroken(report) ? JobList() : report.cards())
        cards.insert(job->path);
    request.root = report.root;
    const auto latest = latestPacketsOf(cards, std::move(request), progress);
    if (!latest)
        return latest.error();
    StringMap<JobActivity> activities;
    for (const auto& [card, one] : *latest)
        activities[card] = {.packet = &one.packet, .merge = &one.merge};
    for (const std::string& card : cards.empty() ? cards : cardsRunning(report.root))
        activities[card].running = "A run is under way";

    std::vector<StagedJob> jobs;
    jobs.reserve(report.cardCount());
    for (std::size_t index = 0; index < report.cardCount(); ++index) {
        const Verdict& job = report.card(index);
        const auto activity = activities.find(job.path);
        jobs.push_back({&job, activity == activities.end() ? progressOf(job) : progressOf(job, activity->second)});
    }
    std::ranges::stable_sort(jobs, {}, [](const StagedJob& one) { return std::string_view(one.job->path); });
    return StagedRepository{std::move(jobs), latest->empty() ? "" : latest->begin()->second.gapInHistory};
}

} // namespace

Result<SprintStatus, Failure> statusOf(const Reports& reports, const RepositorySet& set, Progress& progress)
{
    std::vector<Result<StagedRepository, Failure>> parts(set.members.size(), Failure());
    forEachMember(set, progress, [&](std::size_t i, Progress& own) {
        parts[i] = stagedJobsOf(*reports.parts[i], set.members[i], own);
    });
    SprintStatus status{
        .asOf = set.members.front().asOf, .name = reports.folder.filename(), .isSeveral = set.isSeveral()};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (!parts[i] && !set.isSeveral())
            return parts[i].error();
        if (!parts[i]) {
            status.broken.push_back(reportOfBroken(set.members[i], parts[i].error()));
            parts[i] = stagedJobsOf(*status.broken.back(), set.members[i], progress);
        }
        std::ranges::move(parts[i]->jobs, std::back_inserter(status.jobs));
        if (const std::string& gap = parts[i]->gapInHistory; !gap.empty())
            status.gapsInHistory.push_back(set.isSeveral() ? concat(printable(set.members[i].repository), ": ", gap)
                                                           : gap);
        status.name = maskedName(std::move(status.name), reports.parts[i]->policies->policyFor(".")->scanner());
    }
    status.name = printable(status.name);
    return status;
}

void sortNaturally(std::vector<StagedJob>& jobs)
{
    std::multimap<std::array<std::string, 3>, StagedJob> byKey;
    for (StagedJob& staged : jobs) {
        const Verdict& job = *staged.job;
        byKey.emplace(std::array{job.repository, naturalKey(job.ticket), naturalKey(job.path)}, std::move(staged));
    }
    std::ranges::move(std::views::values(byKey), jobs.begin());
}

StageCounts countStages(std::span<const StagedJob> jobs)
{
    StageCounts counts;
    for (const auto& [job, progress] : jobs)
        counts.add(*job, progress.stage, progress.closing);
    return counts;
}

} // namespace jobgate
