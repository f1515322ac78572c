#include "report/finding_set.h"

#include "base/digest.h"
#include "base/paths.h"
#include "base/text.h"
#include "base/well_known.h"
#include "git/git.h"
#include "system/parallel.h"

#include <map>
#include <set>

namespace jobgate {

RepositoryPaths::RepositoryPaths(const std::filesystem::path& root)
    : m_root(root.lexically_relative(gitWorkTreeOf(root).value_or(root)))
{
}

std::string RepositoryPaths::of(const std::string& pathFromRoot) const
{
    return m_root.native() == "." ? pathFromRoot : (m_root / pathFromRoot).lexically_normal().generic_string();
}

FindingSet::FindingSet(std::string_view commandName, const std::filesystem::path& root,
                       std::span<const Verdict* const> jobs)
    : command(commandName), m_paths(root)
{
    for (const Verdict* job : jobs) {
        for (const Finding& finding : job->findings) {
            findings.push_back(&finding);
            if (job->repository.empty())
                continue;
            for (const Place* place : {&finding.place, &finding.policy, &finding.content})
                m_repositories.emplace(place->source.get(), job->repository);
        }
    }
    dropRepeats();
}

FindingSet::FindingSet(std::string_view commandName, const std::filesystem::path& root, std::span<const Finding> all)
    : command(commandName), findings(all.size()), m_paths(root)
{
    std::ranges::transform(all, findings.begin(), [](const Finding& finding) { return &finding; });
    dropRepeats();
}

void FindingSet::dropRepeats()
{
    std::set<std::tuple<Span, std::string_view, std::string_view, Severity, std::string_view, std::string_view>> seen;
    std::erase_if(findings, [&](const Finding* finding) {
        return !seen.emplace(finding->place.span, finding->place.path(), repositoryOf(finding->place),
                             finding->severity, finding->message, finding->value)
                    .second;
    });
}

std::string_view FindingSet::repositoryOf(const Place& place) const
{
    const auto found = m_repositories.find(place.source.get());
    return found == m_repositories.end() ? "" : found->second;
}

std::string FindingSet::pathOf(const Place& place) const
{
    return m_paths.of(pathAmong(repositoryOf(place), place.path()));
}

bool FindingSet::canPointAt(const Place& place) const
{
    return place.path() != builtInPolicyPath && !isOutsideRoot(pathOf(place));
}

std::vector<std::string> FindingSet::identities() const
{
    std::map<std::tuple<std::size_t, std::string_view, std::string_view, std::string_view>, int> seen;
    std::vector<int> ordinals(findings.size());
    std::ranges::transform(findings, ordinals.begin(), [&](const Finding* finding) {
        return seen[{finding->rule.index(), repositoryOf(finding->place), finding->place.path(), finding->value}]++;
    });
    std::vector<std::string> identities(findings.size());
    parallelFor(findings.size(), 256, [&](std::size_t i) {
        const Finding& finding = *findings[i];
        const std::string cause =
            concat(finding.rule->name, "\n", pathOf(finding.place), "\n", finding.value, "\n", ordinals[i]);
        identities[i] = sha256Of(cause).substr(0, 32);
    });
    return identities;
}

} // namespace jobgate
