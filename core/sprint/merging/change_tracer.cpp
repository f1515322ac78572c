#include "sprint/merging/change_tracer.h"

#include <algorithm>

namespace jobgate {

ChangeTracer::ChangeTracer(const GitTree& git, const CommitGraph& graph)
    : m_graph(graph), m_objects(std::make_shared<GitObjects>(git.top))
{
}

bool ChangeTracer::touchesNothing(std::size_t commit, const ChangeDigest& change) const
{
    const CommitGraph::Commit& own = m_graph.commits()[commit];
    return !own.parents.empty() && haveSameFiles(own.hash, own.parents.front().hash, change);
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
    const auto takesSideWith = [&](bool hasChange) {
        return std::ranges::any_of(own.parents, [&](const CommitGraph::Parent& parent) {
            return standingOf(parent).hasChange == hasChange && haveSameFiles(own.hash, parent.hash, change);
        });
    };
    const bool overrules = takesSideWith(!latest.hasChange) && !takesSideWith(latest.hasChange);
    return overrules ? Standing{commit, !latest.hasChange} : latest;
}

/// False where that is not known.
bool ChangeTracer::haveSameFiles(const std::string& one, const std::string& other, const ChangeDigest& change) const
{
    constexpr std::size_t mostTreesKept = 256;
    if (m_trees.size() > mostTreesKept)
        m_trees.clear();
    const auto entryIn = [&](const std::string& commit, const std::string& path) {
        return m_trees.try_emplace(commit, m_objects, commit).first->second.nearest(path);
    };
    return !change.files.empty() && std::ranges::all_of(change.files, [&](const auto& file) {
        const auto first = entryIn(one, file.first);
        const auto second = entryIn(other, file.first);
        return first && second && first->id == second->id;
    });
}

} // namespace jobgate
