#include "console/snapshot.h"

#include "base/git.h"
#include "base/paths.h"
#include "base/text.h"

#include <numeric>

namespace jobgate::console {
namespace {

std::string searchTextOf(const Verdict& job)
{
    std::string text = concat(job.id, "\n", job.path, "\n", job.team, "\n", job.goal, "\n", job.dataClass, "\n",
                              nameOf(job.status), "\n", job.reason);
    if (job.venue)
        text += concat("\n", nameOf(*job.venue), "\n", labelOf(*job.venue));
    for (const Finding& finding : job.findings)
        text +=
            concat("\n", finding.rule->name, "\n", finding.rule->title, "\n", finding.value, "\n", subjectOf(finding));
    for (const ListedFile& file : job.files)
        text.append("\n").append(file.path);
    return folded(text);
}

/// Sorts without regard to case, and `job-9` before `job-10`: each number is preceded by its length.
std::string naturalKey(std::string_view name)
{
    const std::string text = folded(name);
    std::string key;
    for (auto next = text.begin(); next != text.end();) {
        const auto digits = std::find_if(next, text.end(), isDigit);
        const auto end = std::find_if_not(digits, text.end(), isDigit);
        key.append(next, digits);
        if (digits != end)
            key.append({'0', static_cast<char>(std::min<std::ptrdiff_t>(end - digits, 127))}).append(digits, end);
        next = end;
    }
    return key;
}

using SortKey = std::pair<std::size_t, std::string>;

SortKey sortKeyOf(const Verdict& job, Column column)
{
    static constexpr std::array mostUrgentFirst{Status::Blocked, Status::Invalid, Status::Local, Status::Ready};
    switch (column) {
    case Column::Status:
        return {static_cast<std::size_t>(std::ranges::find(mostUrgentFirst, job.status) - mostUrgentFirst.begin()), {}};
    case Column::Job:
        return {0, naturalKey(job.id)};
    case Column::Team:
        return {job.team.empty() ? 1 : 0, naturalKey(job.team)};
    case Column::DataClass:
        return {job.dataClass.empty() ? 1 : 0, job.dataClass};
    case Column::Venue:
        return {job.venue ? static_cast<std::size_t>(*job.venue) : allVenues.size(), {}};
    case Column::FilesOut:
        return {job.filesLeaving(), {}};
    case Column::Why:
        break;
    }
    return {job.findings.empty() ? 1 : 0, whyOf(job)};
}

/// Jobs that tie stay as they are in `order`.
std::vector<std::size_t> sortedBy(Column column, const std::vector<std::size_t>& order,
                                  const std::vector<Verdict>& jobs)
{
    std::vector<std::pair<SortKey, std::size_t>> keys;
    keys.reserve(order.size());
    for (const std::size_t job : order)
        keys.emplace_back(sortKeyOf(jobs[job], column), keys.size());
    std::ranges::sort(keys);
    std::vector<std::size_t> sorted(order.size());
    std::ranges::transform(keys, sorted.begin(), [&](const auto& key) { return order[key.second]; });
    return sorted;
}

void countTeamsAndRules(Snapshot& snapshot)
{
    for (const Verdict& job : snapshot.report.jobs) {
        if (!job.team.empty())
            ++snapshot.teams[job.team];
        std::array<bool, rules.size()> seen{};
        for (const Finding& finding : job.findings) {
            if (!std::exchange(seen.at(finding.rule.index()), true))
                ++snapshot.rules[finding.rule->name];
        }
    }
}

} // namespace

std::optional<std::size_t> Snapshot::jobAt(std::string_view path) const
{
    const auto job = std::ranges::find(report.jobs, path, &Verdict::path);
    return job == report.jobs.end() ? std::nullopt : std::optional<std::size_t>(job - report.jobs.begin());
}

SnapshotPtr makeSnapshot(Report report, Date asOf)
{
    const auto snapshot = freedInBackground(new Snapshot{std::move(report), asOf, QTime::currentTime()});
    const std::vector<Verdict>& jobs = snapshot->report.jobs;
    snapshot->branch = gitBranch(snapshot->report.root);
    snapshot->causes = causesOf(jobs);
    countTeamsAndRules(*snapshot);

    snapshot->searchTexts.resize(jobs.size());
    parallelFor(jobs.size(), 512, [&](std::size_t job) { snapshot->searchTexts[job] = searchTextOf(jobs[job]); });

    std::vector<std::size_t> byPath(jobs.size());
    std::iota(byPath.begin(), byPath.end(), 0);
    const std::vector<std::size_t> byName = sortedBy(Column::Job, byPath, jobs);
    parallelFor(columnCount, 1, [&](std::size_t index) {
        const auto column = static_cast<Column>(index);
        snapshot->orders.at(index) = column == Column::Job ? byName : sortedBy(column, byName, jobs);
    });
    return snapshot;
}

std::string whyOf(const Verdict& job)
{
    if (job.status == Status::Local)
        return job.reason;
    if (job.findings.empty())
        return "No findings";
    const Finding& first = job.findings.front();
    const std::string subject = first.content ? printable(fileName(first.content.path())) : subjectOf(first);
    return subject.empty() ? std::string(first.rule->title) : concat(first.rule->title, ": ", quote(subject));
}

Search::Search(const QString& typed)
{
    const std::string text = folded(trimmed(typed.toStdString()));
    for (const std::string_view word : split(text, " \t"))
        m_words.emplace_back(word);
}

bool Search::matches(std::string_view text) const
{
    return std::ranges::all_of(m_words, [&](const std::string& word) { return contains(text, word); });
}

} // namespace jobgate::console
