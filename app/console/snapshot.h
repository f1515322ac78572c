#pragma once

#include "workspace/causes.h"
#include "workspace/check.h"

#include <QThreadPool>
#include <QTime>

#include <map>

namespace jobgate::console {

/// The Board's columns, from left to right.
enum class Column { Status, Job, Team, DataClass, Venue, FilesOut, Why };
inline constexpr std::size_t columnCount = 7;

/// What the screens show of one check, worked out beforehand so that the UI thread only looks things up. It never
/// changes once made.
struct Snapshot {
    Report report;
    Date asOf;
    QTime checkedAt;
    std::string branch;
    std::vector<Cause> causes;
    /// For each column, the jobs' indices in ascending order.
    std::array<std::vector<std::size_t>, columnCount> orders;
    /// For each job, the folded text that a search looks in.
    std::vector<std::string> searchTexts;
    /// The number of jobs by team, and by the name of a rule that found something.
    std::map<std::string_view, int> teams;
    std::map<std::string_view, int> rules;

    std::optional<std::size_t> jobAt(std::string_view path) const;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

/// Freeing many verdicts would stall the UI thread, which is the last to let go of them.
template <typename T>
std::shared_ptr<T> freedInBackground(T* large)
{
    return {large, [](const T* old) { QThreadPool::globalInstance()->start([old] { delete old; }); }};
}

/// Takes time in proportion to the report: call it off the UI thread.
SnapshotPtr makeSnapshot(Report report, Date asOf);

/// A job's first finding or its reason, in a few words; values are between backticks.
std::string whyOf(const Verdict& job);

/// Matches a folded text that holds every word typed, in any order.
class Search {
public:
    explicit Search(const QString& typed);

    bool isEmpty() const { return m_words.empty(); }
    bool matches(std::string_view text) const;

private:
    std::vector<std::string> m_words;
};

} // namespace jobgate::console
