#include "workspace/check.h"

#include "base/paths.h"
#include "base/well_known.h"
#include "gates/judge.h"
#include "workspace/discovery.h"
#include "workspace/disk_repository.h"
#include "workspace/policy_files.h"
#include "workspace/root.h"

#include <unordered_set>

namespace jobgate {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t cardsAtATime = 32;

struct Scope {
    fs::path root;
    std::vector<std::string> paths;
    /// From the root; empty for the root's own.
    std::string policyFile;
};

std::vector<std::string> jobFoldersIn(const fs::path& root)
{
    std::vector<std::string> folders;
    for (const std::string_view folder : jobFolders) {
        if (std::error_code error; fs::is_directory(root / folder, error))
            folders.emplace_back(folder);
    }
    return folders;
}

Result<Scope, Failure> scopeOf(const CheckRequest& request)
{
    const auto current = existingPath(request.currentFolder, ".");
    const auto root = current ? existingPath(request.root.empty() ? "." : request.root, *current) : current;
    if (!root)
        return root.error();
    if (!fs::is_directory(*root))
        return Failure{concat("the root ", printable(request.root.string()), " is not a folder")};
    Scope scope{request.root.empty() && request.paths.empty() ? findRoot(*current, *current) : *root};
    fs::path lastFolder;
    for (const fs::path& given : request.paths) {
        const auto path = existingPath(given, *current);
        if (!path)
            return path.error();
        if (const fs::path folder = fs::is_directory(*path) ? *path : path->parent_path();
            request.root.empty() && folder != lastFolder) {
            const fs::path own = findRoot(folder, *current);
            if (!scope.paths.empty() && own != scope.root)
                return Failure{concat(printable(given.string()),
                                      " is in another workspace than the paths before it; check each by itself")};
            scope.root = own;
            lastFolder = folder;
        }
        scope.paths.push_back(pathFromRoot(*path, scope.root));
    }
    if (request.paths.empty())
        scope.paths = jobFoldersIn(scope.root);
    if (!request.policyFile.empty()) {
        const auto path = existingPath(request.policyFile, *current);
        if (!path)
            return path.error();
        scope.policyFile = pathFromRoot(*path, scope.root);
    }
    return scope;
}

Failure invalidPolicy(Findings findings)
{
    return {"the policy is invalid, so nothing was judged", std::move(findings)};
}

Result<PolicyTree, Findings> readOrganisation(const Scope& scope, Date asOf)
{
    auto layer = scope.policyFile.empty() ? readFolderPolicy(scope.root, ".")
                                          : readPolicyFile(scope.root, scope.policyFile, ".");
    if (!layer)
        return std::move(layer.error());
    return PolicyTree::build(*layer ? std::vector{*layer} : std::vector<LayerPtr>(), asOf);
}

Result<PolicyTree, Findings> withTeams(PolicyTree organisation, const Scope& scope,
                                       const std::vector<std::string>& folders)
{
    std::vector<Result<LayerPtr, Findings>> teams(folders.size(), LayerPtr());
    parallelFor(folders.size(), 8, [&](std::size_t i) { teams[i] = readFolderPolicy(scope.root, folders[i]); });
    std::vector<LayerPtr> layers = organisation.files();
    Findings findings;
    for (auto& team : teams) {
        if (!team)
            std::ranges::move(team.error(), std::back_inserter(findings));
        else if (*team && (*team)->source->path() != scope.policyFile)
            layers.push_back(*team);
    }
    if (!findings.empty())
        return findings;
    if (layers.size() == organisation.files().size())
        return organisation;
    return PolicyTree::build(std::move(layers), organisation.policyFor(".")->asOf());
}

/// Why a file outside the job folders is no job; empty if it is one.
std::string_view reasonToSkip(const Result<SourcePtr, Finding>& source)
{
    if (!source && source.error().rule == RuleId("limit-exceeded"))
        return "larger than a card can be";
    if (!source && source.error().rule == RuleId("unreadable-file"))
        return "";
    return mentionsJobKey((source ? *source : source.error().place.source)->text()) ? ""
                                                                                    : "has no key of a card or a plan";
}

class Batch {
public:
    Batch(const CheckRequest& request, const Scope& scope, const PolicyTree& policies)
        : m_request(request), m_scope(scope), m_policies(policies), m_repository(scope.root)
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
        verdict = judge(*card, m_policies.policyFor(parentPath(candidate.path)), m_repository);
        if (m_request.keepCards)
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

    const CheckRequest& m_request;
    const Scope& m_scope;
    const PolicyTree& m_policies;
    DiskRepository m_repository;
};

} // namespace

Result<Report, Failure> check(const CheckRequest& request, Progress& progress)
{
    const auto scope = scopeOf(request);
    if (!scope)
        return scope.error();
    auto organisation = readOrganisation(*scope, request.asOf);
    if (!organisation)
        return invalidPolicy(std::move(organisation.error()));
    Discovery found = discover(scope->root, scope->paths, *organisation->policyFor("."), progress);
    auto policies = withTeams(std::move(*organisation), *scope, found.policyFolders);
    if (!policies)
        return invalidPolicy(std::move(policies.error()));
    Report report = Batch(request, *scope, *policies).judgeAll(std::move(found), progress);
    if (progress.cancelled)
        return Failure{"the check was cancelled"};
    return report;
}

Result<Verdict, Failure> checkOne(const CheckRequest& request)
{
    const std::string shown = printable(request.paths.front().string());
    if (std::error_code error; fs::is_directory(request.currentFolder / request.paths.front(), error))
        return Failure{concat(shown, " is a folder; name one card, or use `jobgate check`")};
    Progress progress;
    auto report = check(request, progress);
    if (!report)
        return std::move(report.error());
    if (report->jobs.empty())
        return Failure{concat(shown, " is a policy, not a card")};
    Verdict& verdict = report->jobs.front();
    if (verdict.source->text().empty() && verdict.findings.front().rule == RuleId("unreadable-file"))
        return Failure{concat("cannot open ", shown), std::move(verdict.findings)};
    return std::move(verdict);
}

CheckRequest requestForFolder(const fs::path& folder)
{
    CheckRequest request{.paths = {"."}, .currentFolder = folder};
    if (const auto path = existingPath(folder, ".");
        path && findRoot(*path, *path) == *path && !jobFoldersIn(*path).empty())
        request.paths.clear();
    return request;
}

} // namespace jobgate
