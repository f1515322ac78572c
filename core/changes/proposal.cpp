#include "changes/proposal.h"

#include "base/paths.h"
#include "base/replacing.h"
#include "document/scalars.h"
#include "policy/edit/outline.h"
#include "scan/fingerprints.h"
#include "scan/masking/mask.h"

#include <map>
#include <set>

namespace jobgate {
namespace {

/// How long a proposed exception, or a renewed entry, holds.
constexpr std::chrono::days proposedTerm{30};

/// Matches the file at `path` and no other. A backslash is a separator in a pattern, so a class stands in for an
/// escape.
std::string patternOfFile(std::string_view path)
{
    const bool isFromRoot = contains(path, "/") && !containsAnyOf(path.substr(0, 1), "!~$ ");
    return concat(isFromRoot ? "" : "/", withReplacements(path, {{"*", "[*]"}, {"?", "[?]"}, {"[", "[[]"}}));
}

/// `.` for a job of no team.
std::string teamFolderOf(const Verdict& job)
{
    const Layer& nearest = *job.policy->layers().back();
    const std::string_view home = parentPath(job.path);
    if (nearest.level == Layer::Level::Team)
        return nearest.folder;
    return isBelowRoot(home) && isTeamFolder(home) ? std::string(home) : ".";
}

std::string grantingFolder(const Verdict& job, KeyId key)
{
    return awaitsDelegation(*job.policy, key) ? topFolderOf(*job.policy) : teamFolderOf(job);
}

/// A team cannot go above what it inherits, so the outermost budget that is too low comes first.
std::string limitingFolder(const Policy& policy, KeyId key, std::string_view asked)
{
    for (const LayerPtr& layer : policy.budgetEntry(key) ? policy.layers() : std::vector<LayerPtr>()) {
        if (layer->setting(key) && parseCount(layer->setting(key)->entries.front().normal) < parseCount(asked))
            return layer->folder;
    }
    return topFolderOf(policy);
}

/// An edit that names the entry at a finding's policy end; empty if that is no entry of a file.
std::optional<PolicyEdit> editOfEntry(PolicyEdit::Action action, KeyId key, const Finding& finding,
                                      const Policy& policy)
{
    for (const LayerPtr& layer : policy.layers()) {
        if (layer->level < Layer::Level::Company || layer->source != finding.policy.source || !layer->setting(key))
            continue;
        for (const PolicyEntry& entry : layer->setting(key)->entries) {
            if (entry.place.span.begin == finding.policy.span.begin)
                return PolicyEdit{action, layer->folder, std::string(key->name), {entry.value}};
        }
    }
    return std::nullopt;
}

/// A value in a file is as harmless on one card as on another.
PolicyEdit exceptionFor(const Finding& finding, const Verdict& job, const EntryDetails& term)
{
    PolicyEdit edit{
        PolicyEdit::Action::Add,        grantingFolder(job, "exceptions"), "exceptions", {finding.value}, term,
        std::string(finding.rule->name)};
    const std::string file = finding.content ? finding.content.path() : "";
    if (findsValuesInFiles(finding.rule) && isBelowRoot(file) && !contains(file, maskRun))
        edit.files[finding.value] = file;
    else
        edit.card = patternOfFile(job.path);
    return edit;
}

} // namespace

bool starterAllows(KeyId key, std::string_view value)
{
    static const Policy starter =
        *Policy(today()).with(*readLayer(SourcePtr(std::make_shared<Source>("", starterPolicy())), ".", {}));
    return static_cast<bool>(starter.match(key, value));
}

std::optional<PolicyEdit> proposedEdit(RemedyKind remedy, const Finding& finding, const Verdict& job)
{
    using enum PolicyEdit::Action;
    const Policy& policy = *job.policy;
    const EntryDetails term{.expires = isoDate(policy.asOf() + proposedTerm)};
    if (remedy == RemedyKind::AskForException)
        return exceptionFor(finding, job, term);
    const std::optional<KeyId> key = KeyId::find(finding.rule->policyKey);
    if (remedy != RemedyKind::ChangePolicy || !key)
        return std::nullopt;
    const std::string name((*key)->name);
    if ((*key)->kind == KeyKind::Budget)
        return PolicyEdit{Set, limitingFolder(policy, *key, finding.value), name, {finding.value}};
    if ((*key)->kind != KeyKind::Allowlist)
        return editOfEntry(Remove, *key, finding, policy);
    if (!hasOrganisationPolicy(policy) && starterAllows(*key, finding.value))
        return PolicyEdit{Create};
    std::optional<PolicyEdit> renewal = editOfEntry(Amend, *key, finding, policy);
    if (!renewal)
        return PolicyEdit{Add, grantingFolder(job, *key), name, {finding.value}};
    renewal->details = term;
    return renewal;
}

std::optional<PolicyEdit> proposedForTeam(const PolicyEdit& proposal, const Verdict& job)
{
    const std::optional<KeyId> key = keyNamed(proposal.key);
    PolicyEdit edit = proposal;
    edit.folder = teamFolderOf(job);
    if (!key || edit.action != PolicyEdit::Action::Add || edit.folder == "." || job.policy->company() ||
        !awaitsDelegation(*job.policy, *key))
        return std::nullopt;
    return edit;
}

std::vector<WantedValue> wantedValues(KeyId key, const JobList& jobs, std::string_view folder)
{
    std::map<std::string_view, std::set<const Verdict*>> askers;
    for (const Verdict* job : jobs) {
        for (const Finding& finding : job->findings) {
            if (key->kind == KeyKind::Allowlist && finding.isError() && finding.rule->policyKey == key->name &&
                isWithin(job->path, folder))
                askers[finding.value].insert(job);
        }
    }
    std::vector<WantedValue> wanted;
    for (const auto& [value, asking] : askers) {
        if (normalEntry(key, value))
            wanted.push_back({std::string(value), asking.size()});
    }
    std::ranges::sort(wanted, [](const WantedValue& a, const WantedValue& b) {
        return std::tie(b.jobs, a.value) < std::tie(a.jobs, b.value);
    });
    return wanted;
}

} // namespace jobgate
