#include "changes/impact.h"

#include "base/paths.h"
#include "base/well_known.h"
#include "git/git.h"
#include "policy/policy_secrets.h"
#include "workspace/batch.h"
#include "workspace/policies/policy_files.h"

#include <set>
#include <unordered_set>

namespace jobgate {
namespace {

std::set<std::string_view> ignoredBy(const PolicyTree& policies)
{
    std::set<std::string_view> patterns;
    for (const Setting* setting : policies.policyFor(".")->settings("ignore")) {
        for (const PolicyEntry& entry : setting->entries)
            patterns.insert(entry.normal);
    }
    return patterns;
}

/// Other patterns find other jobs and other teams, so the search is made again.
Result<Rejudged, Failure> searchAgain(const Report& report, const PolicyReader& reader, Progress& progress)
{
    auto other = checkUnder(report.context, reader, progress);
    if (!other)
        return std::move(other.error());
    return Rejudged{other->policies, jobListOf(other->jobs), other->jobs};
}

/// A review shows a job's status, files and causes, and the words for people take as much memory again.
void dropExplanations(Verdict& verdict)
{
    const auto release = [](auto& held) { std::remove_reference_t<decltype(held)>().swap(held); };
    release(verdict.runtime);
    release(verdict.reason);
    for (Finding& finding : verdict.findings) {
        release(finding.message);
        release(finding.advice);
    }
}

bool haveSameOutcome(const Verdict& one, const Verdict& other)
{
    const auto causeOf = [](const Finding& finding) { return std::tie(finding.rule, finding.value, finding.severity); };
    return one.status == other.status && one.venue == other.venue && one.files.isKnownToEqual(other.files) &&
           std::ranges::equal(one.findings, other.findings, {}, causeOf, causeOf);
}

/// `folders` are those whose policy `reader` may see differently.
Result<Rejudged, Failure> judgeAgain(const Report& report, const PolicyReader& reader,
                                     const std::vector<std::string>& folders, Progress& progress)
{
    auto read = reader.read(*report.policies, folders);
    if (!read)
        return std::move(read.error());
    if (ignoredBy(*read) != ignoredBy(*report.policies))
        return searchAgain(report, reader, progress);

    const auto policies = std::make_shared<const PolicyTree>(std::move(*read));
    JobList jobs = jobListOf(report.jobs);
    std::vector<std::size_t> governed;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        if (jobs[i]->policy->layers() != policies->policyFor(jobs[i]->path)->layers())
            governed.push_back(i);
    }
    std::vector<std::optional<UsedEntries>> usedInstead(governed.empty() ? 0 : jobs.size());
    std::vector<VerdictPtr> fresh(governed.size());
    const CheckContext& context = *report.context;
    progress.done = 0;
    progress.total = governed.size();
    parallelFor(governed.size(), cardsAtATime, [&](std::size_t i) {
        if (progress.cancelled)
            return;
        const Verdict*& job = jobs[governed[i]];
        Verdict verdict = context.judge(*cardOf(*job), *policies, *context.repository);
        progress.done.fetch_add(1, std::memory_order_relaxed);
        if (haveSameOutcome(verdict, *job)) {
            usedInstead[governed[i]] = entriesUsedBy(verdict);
            return;
        }
        verdict.card = job->card;
        // Jobs are paired by their paths, which other patterns may mask differently.
        verdict.path = job->path;
        dropExplanations(verdict);
        fresh[i] = std::make_shared<const Verdict>(std::move(verdict));
        job = fresh[i].get();
    });
    if (progress.cancelled)
        return cancelledCheck();
    std::erase(fresh, nullptr);
    return Rejudged{policies, std::move(jobs), Verdicts(std::move(fresh)), std::move(usedInstead)};
}

/// The files that one of `candidates` would send and none of `others` would.
std::vector<std::string> leavingOnlyWith(const JobList& candidates, const JobList& others)
{
    std::unordered_set<std::string_view> files = pathsLeaving(candidates);
    for (const std::string_view path : pathsLeaving(files.empty() ? JobList() : others))
        files.erase(path);
    std::vector<std::string> sorted;
    sorted.reserve(files.size());
    for (const std::string_view path : files)
        sorted.push_back(pathAmong(candidates.front()->repository, path));
    std::ranges::sort(sorted);
    return sorted;
}

/// Walks two lists in step, and gives `visit` each job's two verdicts; null for a list that lacks the job.
template <typename Visit>
void forEachPair(const JobList& before, const JobList& after, const Visit& visit)
{
    for (auto i = before.begin(), j = after.begin(); i != before.end() || j != after.end();) {
        if (j == after.end() || (i != before.end() && (*i)->path < (*j)->path))
            visit(*i++, nullptr);
        else if (i == before.end() || (*j)->path < (*i)->path)
            visit(nullptr, *j++);
        else
            visit(*i++, *j++);
    }
}

/// What was judged under one policy may hold a secret by the patterns of the other.
void maskNames(PolicyImpact& impact, const PolicyTree& before, const PolicyTree& after)
{
    std::vector<SourcePtr> policies;
    for (const PolicyTree* tree : {&before, &after})
        std::ranges::move(sourcesOf(tree->layers()), std::back_inserter(policies));
    const Scanner scanner = scannerOfPolicyTexts(policies);
    for (JobFlip& flip : impact.flips) {
        flip.path = maskedName(std::move(flip.path), scanner);
        flip.id = masked(flip.id, scanner);
    }
    for (std::vector<std::string>* files : {&impact.exposedFiles, &impact.withheldFiles}) {
        for (std::string& file : *files)
            file = maskedName(std::move(file), scanner);
    }
}

PolicyImpact impactOf(const Rejudged& before, const Rejudged& after)
{
    PolicyImpact impact{.changes = diffPolicies(*before.policies, *after.policies),
                        .before = summarize(before.jobs),
                        .after = summarize(after.jobs)};
    JobList changedFrom;
    JobList changedTo;
    const auto statusOf = [](const Verdict* job) { return job ? std::optional(job->status) : std::nullopt; };
    forEachPair(before.jobs, after.jobs, [&](const Verdict* from, const Verdict* to) {
        const Verdict& job = to ? *to : *from;
        const bool flips = statusOf(from) != statusOf(to);
        if (flips)
            impact.flips.push_back({job.fullPath(), job.fullId(), statusOf(from), statusOf(to)});
        // A job that stays ready may still have other files withheld.
        if (!flips && (from == to || from->files.withheldCount() + job.files.withheldCount() == 0))
            return;
        if (from)
            changedFrom.push_back(from);
        if (to)
            changedTo.push_back(to);
    });
    impact.exposedFiles = leavingOnlyWith(changedTo, before.jobs);
    impact.withheldFiles = leavingOnlyWith(changedFrom, after.jobs);
    if (std::ranges::count(impact.changes, KeyId("secret_patterns"), &PolicyChange::key) > 0)
        maskNames(impact, *before.policies, *after.policies);
    return impact;
}

Rejudged asJudged(const Report& report)
{
    return {report.policies, jobListOf(report.jobs)};
}

/// Adds what changed inside the signers' file, unless the policy now names another, which is a change already.
void addSignerChanges(PolicyImpact& impact, const Result<SourcePtr, Failure>& before,
                      const Result<SourcePtr, Failure>& after, const Policy& organisation)
{
    if (std::ranges::count(impact.changes, KeyId("allowed_signers"), &PolicyChange::key) > 0)
        return;
    // A file that cannot be read vouches for nobody.
    for (PolicyChange& change :
         diffSigners(before ? (*before)->text() : "", after ? (*after)->text() : "", organisation)) {
        const auto at = change.direction == Direction::Widens
                            ? std::ranges::find(impact.changes, Direction::Narrows, &PolicyChange::direction)
                            : impact.changes.end();
        impact.changes.insert(at, std::move(change));
    }
}

/// The folders, outside those that are searched anyway, whose policy the work tree has changed, added or deleted.
Result<std::vector<std::string>> changedTeams(const CheckContext& context, const GitRevision& revision,
                                              const Policy& organisation)
{
    const std::filesystem::path& root = context.scope.root;
    std::vector<std::string> arguments{"--no-literal-pathspecs", "ls-files", "-z", "--cached", "--others",
                                       "--exclude-standard",     "--"};
    for (const std::string_view name : policyFileNames)
        arguments.push_back(concat("*/", name));
    const auto listing = runGit(root, arguments);
    if (!listing)
        return listing.error();
    std::set<std::string_view> paths;
    std::ranges::copy(split(*listing, {"\0", 1}), std::inserter(paths, paths.end()));
    for (const GitRevision::File& file : revision.files()) {
        if (isProperPolicyName(fileName(file.path)))
            paths.insert(file.path);
    }
    std::vector<std::string> teams;
    for (const std::string_view path : paths) {
        const std::string_view folder = parentPath(path);
        std::error_code error;
        if (folder == "." || isInJobFolder(folder) || isWithin(path, evidenceFolder) || holdsEvidence(root, folder) ||
            organisation.match("ignore", path) || !std::filesystem::is_directory(root / folder, error))
            continue;
        const auto before = revision.read(std::string(path), maxDocumentBytes);
        const auto after = readFile(root / path, maxDocumentBytes);
        if (!before || !after || *before != *after)
            teams.emplace_back(folder);
    }
    return teams;
}

Result<Done, Failure> takeInChangedTeams(CheckRequest& request, const CheckContext& context,
                                         const GitRevision& revision)
{
    const auto organisation = context.policyReader().organisation();
    if (!organisation)
        return organisation.error();
    const auto teams = changedTeams(context, revision, *organisation->policyFor("."));
    if (!teams)
        return Failure{teams.error().message};
    request.root = context.scope.root;
    for (const std::vector<std::string>* paths : {&context.scope.paths, &*teams}) {
        for (const std::string& path : *paths)
            request.paths.push_back(request.root / path);
    }
    return Done{};
}

Result<ChangeReview, Failure> reviewAgainst(const Report& report, const RevisionPtr& revision, Progress& progress)
{
    const PolicyReader earlier{.scope = report.context->scope,
                               .asOf = report.context->request.asOf,
                               .revision = revision,
                               .takesEditedCopy = true};
    const auto top = earlier.organisation();
    if (!top)
        return top.error();
    std::vector<std::string> folders = earlier.teamsInRevision(*top->policyFor("."));
    folders.emplace_back(".");
    std::ranges::transform(report.policies->layers(), std::back_inserter(folders), &Layer::folder);
    auto before = judgeAgain(report, earlier, folders, progress);
    if (!before)
        return before.error();
    PolicyImpact impact = impactOf(*before, asJudged(report));
    addSignerChanges(impact, earlier.allowedSigners(*top),
                     report.context->policyReader().allowedSigners(*report.policies), *report.policies->policyFor("."));
    return ChangeReview{std::move(*before), std::move(impact)};
}

} // namespace

std::string_view nameOf(const std::optional<Status>& status)
{
    return status ? nameOf(*status) : "ignored";
}

bool PolicyImpact::widens() const
{
    return std::ranges::count(changes, Direction::Widens, &PolicyChange::direction) > 0 ||
           std::ranges::any_of(flips, [](const JobFlip& flip) { return flip.before && flip.after == Status::Ready; });
}

Result<ChangeReview, Failure> reviewChange(const Report& report, const PolicyTexts& texts, Progress& progress)
{
    PolicyReader reader = report.context->policyReader();
    // A draft of the company's policy is tried in the place of its copy.
    reader.takesEditedCopy = true;
    for (const auto& [path, text] : texts)
        reader.texts.insert_or_assign(path, text);
    auto after = judgeAgain(report, reader, reader.unsavedFolders(), progress);
    if (!after)
        return std::move(after.error());
    PolicyImpact impact = impactOf(asJudged(report), *after);
    return ChangeReview{std::move(*after), std::move(impact)};
}

Result<ChangeReview, Failure> reviewSince(const Report& report, const std::string& ref, Progress& progress)
{
    const auto revision = openRef(report.context->scope, ref);
    return revision ? reviewAgainst(report, *revision, progress) : revision.error();
}

Result<PolicyImpact, Failure> impactSince(CheckRequest request, const std::string& ref, Progress& progress)
{
    request.keepCards = true;
    request.takesEditedCopy = true;
    const auto context = CheckContext::open(request);
    if (!context)
        return context.error();
    const auto revision = openRef((*context)->scope, ref);
    if (!revision)
        return revision.error();
    if (const auto widened = request.paths.empty() ? takeInChangedTeams(request, **context, **revision) : Done{};
        !widened)
        return widened.error();
    const auto report = check(request, progress);
    if (!report)
        return report.error();

    auto review = reviewAgainst(*report, *revision, progress);
    if (!review)
        return std::move(review.error());
    return std::move(review->impact);
}

} // namespace jobgate
