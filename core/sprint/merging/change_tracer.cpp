#include "sprint/merging/change_tracer.h"

#include <algorithm>
#include <ranges>

namespace jobgate {

ChangeTracer::ChangeTracer(const GitTree& git, const CommitGraph& graph)
    : m_git(git), m_graph(graph), m_objects(std::make_shared<GitObjects>(git.top))
{
}

bool ChangeTracer::leavesOut(std::size_t commit, const ChangeDigest& change) const
{
    const CommitGraph::Commit& own = m_graph.commits()[commit];
    return !own.parents.empty() && drops({own.hash, own.parents.front().hash}, change);
}

bool ChangeTracer::reaches(const std::vector<bool>& history, const ChangeDigest& change,
                           const ChangeEvents& events) const
{
    if (events.empty())
        return false;
    std::vector<Standing> standings(history.size());
    bool hasChange = false;
    for (std::size_t commit = events.rbegin()->first + 1; commit-- > 0;) {
        if (!history[commit])
            continue;
        const auto event = events.find(commit);
        standings[commit] =
            event == events.end() ? inheritedBy(commit, standings, change) : Standing{commit, event->second};
        hasChange = standings[commit].hasChange;
    }
    return hasChange;
}

ChangeTracer::Standing ChangeTracer::inheritedBy(std::size_t commit, const std::vector<Standing>& standings,
                                                 const ChangeDigest& change) const
{
    const CommitGraph::Commit& own = m_graph.commits()[commit];
    const auto standingOf = [&](const CommitGraph::Parent& parent) {
        return parent.index ? standings[*parent.index] : Standing();
    };
    Standing latest;
    for (const CommitGraph::Parent& parent : own.parents)
        latest = std::ranges::min(latest, standingOf(parent), {}, &Standing::since);
    const auto takesSideOf = [&](const std::string& parent) {
        return std::ranges::all_of(std::views::keys(change.files),
                                   [&](const std::string& path) { return readAlike(own.hash, parent, path, change); });
    };
    std::vector<std::string> with;
    std::vector<std::string> without;
    for (const CommitGraph::Parent& parent : own.parents)
        (standingOf(parent).hasChange ? with : without).push_back(parent.hash);
    if (with.empty() || without.empty() || std::ranges::any_of(latest.hasChange ? with : without, takesSideOf))
        return latest;
    const auto isDroppedFor = [&](const std::string& parent) {
        return drops({own.hash, parent, with.front()}, change);
    };
    const bool overrules =
        latest.hasChange ? std::ranges::all_of(without, isDroppedFor) : std::ranges::any_of(with, takesSideOf);
    return overrules ? Standing{commit, !latest.hasChange} : latest;
}

/// A branch that has a job's new test, and not its fix, does not have its change.
bool ChangeTracer::drops(const Sides& sides, const ChangeDigest& change) const
{
    bool keepsAny = change.files.empty();
    for (const std::string& path : std::views::keys(change.files)) {
        const Fate fate = fateOf(path, sides, change);
        if (fate == Fate::Dropped)
            return true;
        keepsAny = keepsAny || fate == Fate::Kept;
    }
    return !keepsAny;
}

ChangeTracer::Fate ChangeTracer::fateOf(const std::string& path, const Sides& sides, const ChangeDigest& change) const
{
    if (!sides.with.empty() && readAlike(sides.own, sides.with, path, change))
        return Fate::Kept;
    const bool isAsWithout = readAlike(sides.own, sides.without, path, change);
    const auto own = linesIn(sides.own, path);
    // A partial clone lacks old files, and can tell only that a commit took none of them.
    if (!own)
        return isAsWithout ? Fate::Needless : Fate::Kept;
    const LineChange lines(change.lines.at(path));
    if (lines.isMostlyIn(*own))
        return Fate::Kept;
    if (!isAsWithout) {
        const auto with = sides.with.empty() ? std::nullopt : linesIn(sides.with, path);
        const auto without = with ? linesIn(sides.without, path) : std::nullopt;
        if (!without || !lines.isLeftOutOf(*own, *with, *without))
            return Fate::Kept;
    }
    if (isMadeElsewhere(lines, sides, change))
        return Fate::Kept;
    const bool isFileGone = own->empty() && !change.lines.at(path).before.empty();
    return isFileGone || lines.hasNoPlaceIn(*own) ? Fate::Needless : Fate::Dropped;
}

/// The other side may have renamed the file, or moved its code.
bool ChangeTracer::isMadeElsewhere(const LineChange& lines, const Sides& sides, const ChangeDigest& change) const
{
    const auto names = m_git.run({"diff-tree", "-r", "-z", "--name-only", "--no-renames", sides.without, sides.own});
    return names && std::ranges::any_of(split(*names, {"\0", 1}), [&](std::string_view name) {
               const std::string path(name);
               const auto from = change.files.contains(path) ? std::nullopt : linesIn(sides.without, path);
               const auto to = from ? linesIn(sides.own, path) : std::nullopt;
               return to && lines.isMostlyMade(*from, *to);
           });
}

/// Whether two commits have the same where the change touches a file. False where that is not known.
bool ChangeTracer::readAlike(const std::string& one, const std::string& other, const std::string& path,
                             const ChangeDigest& change) const
{
    const auto first = entryIn(one, path);
    const auto second = entryIn(other, path);
    if (first && second && first->id == second->id)
        return true;
    const auto oneLines = linesIn(one, path);
    const auto otherLines = oneLines ? linesIn(other, path) : std::nullopt;
    return otherLines && LineChange(change.lines.at(path)).readsAlikeIn(*oneLines, *otherLines);
}

Result<TreeEntry> ChangeTracer::entryIn(const std::string& commit, const std::string& path) const
{
    constexpr std::size_t mostTreesKept = 256;
    if (m_trees.size() > mostTreesKept)
        m_trees.clear();
    return m_trees.try_emplace(commit, m_objects, commit).first->second.nearest(path);
}

/// Nothing where they cannot be read, as in a submodule.
std::optional<LineHashes> ChangeTracer::linesIn(const std::string& commit, const std::string& path) const
{
    constexpr std::size_t largestRead = std::size_t{16} << 20;
    const auto entry = entryIn(commit, path);
    if (!entry || entry->kind == TreeEntry::Kind::Submodule)
        return std::nullopt;
    if (entry->path != path || entry->kind == TreeEntry::Kind::Folder)
        return LineHashes();
    GitObjects::Answer blob = std::move(m_objects->read({entry->id}, largestRead).front());
    return blob ? std::optional(lineHashesOf(std::move(blob->bytes))) : std::nullopt;
}

} // namespace jobgate
