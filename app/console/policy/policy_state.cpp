#include "console/policy/policy_state.h"

#include "base/paths.h"
#include "base/well_known.h"
#include "changes/company_copies.h"
#include "console/details.h"
#include "console/support/qt_text.h"
#include "policy/edit/outline.h"
#include "policy/shown.h"
#include "policy/values/file_pattern.h"
#include "scan/masking/mask.h"

namespace jobgate::console {
namespace {

std::vector<PolicyFolder> foldersOf(const Rejudged& judged)
{
    std::unordered_map<std::string_view, std::size_t> jobsIn;
    for (const Verdict* job : judged.jobs)
        ++jobsIn[parentPath(job->path)];
    std::unordered_map<std::string_view, std::size_t> jobsBelow;
    for (const auto& [own, jobs] : jobsIn) {
        for (std::string_view folder = own; isBelowRoot(folder); folder = parentPath(folder))
            jobsBelow[folder] += jobs;
    }
    std::map<std::filesystem::path, PolicyFolder> teams;
    for (const auto& [folder, jobs] : jobsBelow) {
        if (isTeamFolder(folder))
            teams[folder] = {std::string(folder), jobs};
    }
    for (const LayerPtr& layer : judged.policies->files()) {
        if (layer->level == Layer::Level::Team)
            teams[layer->folder] = {layer->folder, jobsBelow[layer->folder]};
    }
    std::vector<PolicyFolder> folders{{std::string(builtInPolicyPath)}, {".", judged.jobs.size()}};
    if (judged.policies->policyFor(".")->company())
        folders.insert(folders.begin() + 1, {std::string(companyFolder), judged.jobs.size()});
    for (auto [path, team] : teams) {
        for (std::filesystem::path above = path; above.has_relative_path(); above = above.parent_path())
            team.depth += static_cast<int>(teams.count(above));
        folders.push_back(std::move(team));
    }
    return folders;
}

StringMap<std::vector<Occurrence>> scanFindingsOf(const Verdicts& jobs)
{
    StringMap<std::vector<Occurrence>> found;
    for (std::size_t job = 0; job < jobs.size(); ++job) {
        for (std::size_t i = 0; i < jobs[job].findings.size(); ++i) {
            if (const Finding& finding = jobs[job].findings[i]; hasFingerprint(finding))
                found[finding.value].push_back({job, i});
        }
    }
    return found;
}

const Layer* fileLayerOf(const PolicyTree& policies, const std::string& folder)
{
    const Layer& nearest = *policies.policyFor(folder)->layers().back();
    return nearest.level >= Layer::Level::Company && nearest.folder == folder ? &nearest : nullptr;
}

void noteUsesElsewhere(PolicyState& state, const Rejudged& judged)
{
    std::ranges::find(state.folders, state.sharedFolder(), &PolicyFolder::path)->jobs += judged.jobs.size();
    const EntryUsage usage = judged.usage();
    for (const auto& [entry, jobs] : usage.byEntry()) {
        if (entry->place.source == judged.policies->policyFor(".")->company()->source)
            std::ranges::copy(jobs, std::back_inserter(state.usesElsewhere[{entry->key.index(), entry->normal}]));
    }
}

/// `draft` is null unless the policy that the others are under is being edited.
void reviewElsewhere(PolicyState& state, std::span<const Report* const> others, const SourcePtr& draft,
                     const Progress& progress)
{
    if (!draft) {
        for (const Report* other : others) {
            noteUsesElsewhere(state, {other->policies, jobListOf(other->jobs)});
            if (state.isCompanySource)
                addImpact(state.review.impact, {.before = other->summary, .after = other->summary});
        }
        return;
    }
    auto reviews = reviewInEach(others, draft, progress);
    for (std::size_t i = 0; i < others.size(); ++i) {
        if (!reviews[i]) {
            state.refusals.push_back(concat(printable(others[i]->context->request.repository), ": ",
                                            describeRefusal(reviews[i].error()).toStdString()));
            continue;
        }
        noteUsesElsewhere(state, *reviews[i]);
        addImpact(state.review.impact, std::move(reviews[i]->impact));
        state.noteRejudged(state.elsewhere.emplace_back(std::move(*reviews[i])));
    }
}

} // namespace

PolicyState::PolicyState(SnapshotPtr checked, ChangeReview judged)
    : snapshot(std::move(checked)),
      review(std::move(judged)),
      usage(review.usage()),
      lint(*review.policies, usage, snapshot->report.root),
      builtIn(snapshot->asOf),
      folders(foldersOf(review)),
      signers(signersOf(snapshot->report.root, *review.policies)),
      scanFindings(scanFindingsOf(snapshot->report.jobs))
{
    noteRejudged(review);
}

void PolicyState::noteRejudged(const Rejudged& judged)
{
    for (const Verdict& job : judged.fresh)
        rejudged[job.fullPath()] = &job;
}

std::string_view PolicyState::sharedFolder() const
{
    return isCompanySource ? "." : companyFolder;
}

bool PolicyState::clears(const Cause& cause, const Verdict& job) const
{
    const auto after = rejudged.find(job.fullPath());
    return after != rejudged.end() &&
           std::ranges::none_of(after->second->findings, [&](const Finding& finding) { return cause.covers(finding); });
}

FileDiff diffOf(const FileChange& change, const PolicyTree& before, const PolicyTree& after)
{
    const std::string_view folder = parentPath(change.path());
    return {change.path(), change.diff(2, before.policyFor(folder)->scanner(), after.policyFor(folder)->scanner())};
}

void putReadyFirst(std::vector<JobFlip>& flips)
{
    std::ranges::sort(flips, {}, [](const JobFlip& flip) {
        return std::pair(flip.after != Status::Ready, std::string_view(flip.path));
    });
}

PolicyStatePtr makePolicyState(const SnapshotPtr& snapshot, const SnapshotPtr& whole,
                               const std::vector<FileChange>& changes, Progress& progress)
{
    const Report& report = snapshot->report;
    const std::vector<const Report*> reports = whole->checkedReports();
    const std::string companyFile = companyFileOf(report, reports);
    const auto ofCompany = std::ranges::find(changes, companyFile, &FileChange::path);
    PolicyTexts texts = ofCompany == changes.end() ? PolicyTexts() : copyOfDraft(report, ofCompany->after);
    for (const FileChange& change : changes) {
        if (change.path() != companyFile)
            texts[change.path()] = change.after->text();
    }
    auto review = reviewChange(report, texts, progress);
    if (progress.cancelled)
        return nullptr;
    const ChangeReview unchanged{{report.policies, review ? JobList() : jobListOf(report.jobs)},
                                 {.before = report.summary, .after = report.summary}};
    const auto state =
        freedInBackground(new PolicyState(snapshot, review ? std::move(*review) : ChangeReview(unchanged)));
    state->companyFile = companyFile;
    state->whole = whole;
    if (const auto others = othersUnderItsPolicy(report, reports); review && !others.empty()) {
        state->isCompanySource = !report.policies->policyFor(".")->company();
        const std::string& shared =
            state->isCompanySource ? fileLayerOf(*report.policies, ".")->source->path() : companyFile;
        const auto change = std::ranges::find(changes, shared, &FileChange::path);
        reviewElsewhere(*state, others, change == changes.end() ? nullptr : change->after, progress);
        if (state->isCompanySource)
            state->lint.callNothingUnusedIn(".");
    }
    if (!review)
        state->trouble = describeRefusal(review.error()).toStdString();
    for (const FileChange& change : changes)
        state->diffs.push_back(diffOf(change, *report.policies, *state->review.policies));
    putReadyFirst(state->review.impact.flips);
    return state;
}

QString describeRefusal(const Failure& failure)
{
    QString text = asSentence(failure.message);
    if (!failure.findings.empty()) {
        const Finding& first = failure.findings.front();
        text += toQt(concat(" ", first.message, first.place ? " (" + first.place.pathAndLine() + ")." : "."));
    }
    return text;
}

bool LayerView::isBuiltIn() const
{
    return folder == builtInPolicyPath;
}

const Policy& LayerView::policy() const
{
    return isBuiltIn() ? state->builtIn : *state->review.policies->policyFor(folder);
}

const Policy& LayerView::savedPolicy() const
{
    return isBuiltIn() ? state->builtIn : *state->snapshot->report.policies->policyFor(folder);
}

const Layer* LayerView::own() const
{
    return isBuiltIn() ? builtInLayer().get() : fileLayerOf(*state->review.policies, folder);
}

const Layer* LayerView::saved() const
{
    return isBuiltIn() ? own() : fileLayerOf(*state->snapshot->report.policies, folder);
}

QString LayerView::name() const
{
    if (isBuiltIn())
        return "Built in";
    if (isOutsideRoot(folder))
        return "Outer policy";
    if (folder == state->sharedFolder())
        return "Company";
    if (folder == ".")
        return policy().company() ? "Repository" : "Organisation";
    return shown(fileName(folder));
}

QString LayerView::title() const
{
    return isBuiltIn() || folder == "." || folder == companyFolder ? name() : "Team " + name();
}

LayerView LayerView::of(const Layer& layer) const
{
    return {state, layer.level == Layer::Level::BuiltIn ? std::string(builtInPolicyPath) : layer.folder};
}

std::vector<const Verdict*> LayerView::jobsUsing(const PolicyEntry& entry) const
{
    std::vector<const Verdict*> jobs;
    std::ranges::copy_if(state->usage.jobsUsing(entry), std::back_inserter(jobs), [&](const Verdict* job) {
        return isBuiltIn() || folder == companyFolder || isWithin(job->path, folder);
    });
    const auto others = state->usesElsewhere.find({entry.key.index(), entry.normal});
    if (folder == state->sharedFolder() && !entry.isBuiltIn() && others != state->usesElsewhere.end())
        jobs.insert(jobs.end(), others->second.begin(), others->second.end());
    return jobs;
}

QString LayerView::text(std::string_view written) const
{
    return toQt(safeText(written, policy().scanner()));
}

QString LayerView::foundAt(const PolicyEntry& exception) const
{
    if (!exception.file.empty())
        return text(exception.file);
    const auto found = state->scanFindings.find(exception.value);
    if (found == state->scanFindings.end())
        return {};
    const Verdicts& jobs = state->snapshot->report.jobs;
    const auto covered = std::ranges::find_if(
        found->second, [&](Occurrence one) { return matchesPattern(exception.cards, folded(jobs[one.job].path)); });
    return covered == found->second.end() ? QString() : toQt(subjectOf(jobs[covered->job].findings[covered->finding]));
}

PlaceHandle LayerView::handle(const Place& place) const
{
    return {place, {policy().scanner()}};
}

} // namespace jobgate::console
