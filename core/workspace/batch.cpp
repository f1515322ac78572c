#include "workspace/batch.h"

#include <unordered_set>

#include "scan/secret_in_name.h"

namespace jobgate {
namespace {

/// Why a file outside the job folders is no job; empty if it is one.
std::string_view reasonToSkip(const Result<SourcePtr, Finding>& source)
{
    if (!source && source.error().rule == RuleId("limit-exceeded"))
        return "larger than a card can be";
    if (!source && source.error().rule != RuleId("not-text"))
        return "";
    return mentionsJobKey((source ? *source : source.error().place.source)->text()) ? ""
                                                                                    : "has no key of a card or a plan";
}

class Batch {
public:
    Batch(const CheckContext& context, const PolicyTree& policies)
        : m_context(context), m_scope(context.scope), m_policies(policies), m_repository(*context.repository)
    {
    }

    Report judgeAll(Discovery found, Progress& progress)
    {
        const std::vector<Candidate>& candidates = found.candidates;
        Report report{m_scope.root, m_scope.paths, std::vector<Verdict>(candidates.size()), std::move(found.skipped)};
        std::vector<std::string_view> skipReasons(candidates.size());
        progress.total = candidates.size();
        parallelFor(candidates.size(), cardsAtATime, [&](std::size_t i) {
            if (!progress.cancelled)
                skipReasons[i] = judgeOne(candidates[i], report.jobs[i]);
            progress.done.fetch_add(1, std::memory_order_relaxed);
        });

        std::unordered_set<std::string> citedPlans;
        for (const Verdict& job : report.jobs) {
            if (!job.planPath.empty() && job.planPath != job.path)
                citedPlans.insert(job.planPath);
        }
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            if (!skipReasons[i].empty() && !citedPlans.contains(candidates[i].path))
                report.skipped.push_back({candidates[i].path, skipReasons[i]});
        }
        // A cited plan has been judged with its card. A card does not vanish because another calls it a plan.
        std::erase_if(report.jobs, [&](const Verdict& job) {
            return !job.source || (job.route.state == GateState::Absent && job.preflight.state == GateState::Absent &&
                                   citedPlans.contains(job.path));
        });
        for (SkippedFile& file : report.skipped)
            file.path = maskedName(std::move(file.path));
        std::ranges::sort(report.skipped, {}, &SkippedFile::path);
        report.summary = summarize(report.jobs);
        report.folders = foldersOf(std::move(found), citedPlans);
        return report;
    }

private:
    std::string_view judgeOne(const Candidate& candidate, Verdict& verdict) const
    {
        if (candidate.path == m_scope.policyFile)
            return "a policy";
        auto source = candidate.listingFault.empty() ? m_repository.open(candidate.path)
                                                     : Finding{"unreadable-file", Place::ofFile(candidate.path),
                                                               "The folder cannot be read: " + candidate.listingFault};
        if (const std::string_view reason = candidate.mustBeJob ? "" : reasonToSkip(source); !reason.empty())
            return reason;
        auto card = std::make_shared<const Card>(std::move(source),
                                                 [&](const std::string& path) { return m_repository.open(path); });
        verdict = m_context.judge(*card, m_policies, m_repository);
        if (m_context.request.keepCards)
            verdict.card = std::move(card);
        return {};
    }

    std::vector<std::string> foldersOf(Discovery found, const std::unordered_set<std::string>& plans) const
    {
        for (const std::string& path : plans)
            m_repository.facts(path);
        for (const std::string& path : m_scope.paths)
            m_repository.facts(path);
        std::vector<std::string> folders = m_repository.foldersSeen();
        folders.emplace_back(".");
        std::ranges::move(found.folders, std::back_inserter(folders));
        std::ranges::move(found.policyFolders, std::back_inserter(folders));
        std::ranges::sort(folders);
        folders.erase(std::ranges::unique(folders).begin(), folders.end());
        return folders;
    }

    const CheckContext& m_context;
    const Scope& m_scope;
    const PolicyTree& m_policies;
    const DiskRepository& m_repository;
};

} // namespace

Report judgeCandidates(const CheckContext& context, const PolicyTree& policies, Discovery found, Progress& progress)
{
    return Batch(context, policies).judgeAll(std::move(found), progress);
}

} // namespace jobgate
