#include "sprint/merging/line_change.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>

namespace jobgate {
namespace {

using LineCounts = std::unordered_map<std::size_t, std::size_t>;

LineCounts countsOf(const LineHashes& lines)
{
    LineCounts counts;
    for (const std::size_t line : lines)
        ++counts[line];
    return counts;
}

/// The lines with words that `to` has more often than `from`, once each.
LineHashes linesGained(const LineHashes& from, const LineHashes& to)
{
    LineCounts earlier = countsOf(from);
    LineHashes gained;
    for (const auto& [line, count] : countsOf(to)) {
        if (hasWords(line) && count > earlier[line])
            gained.push_back(line);
    }
    std::ranges::sort(gained);
    return gained;
}

} // namespace

LineChange::LineChange(const ChangedLines& lines)
    : m_lines(lines), m_telling(linesGained(lines.before, lines.after)), m_adds(!m_telling.empty())
{
    if (!m_adds)
        m_telling = linesGained(lines.after, lines.before);
}

// A line that every version has exactly once is a landmark, and a place is what lies between one and the next.
std::vector<std::vector<LineHashes>> LineChange::placesIn(std::vector<const LineHashes*> versions) const
{
    const std::size_t asked = versions.size();
    versions.insert(versions.end(), {&m_lines.before, &m_lines.after});
    LineCounts haveItOnce;
    for (const LineHashes* version : versions) {
        for (const auto& [line, count] : countsOf(*version))
            haveItOnce[line] += count == 1 ? 1 : 0;
    }
    std::vector<std::map<std::size_t, LineHashes>> byLandmark(versions.size());
    for (std::size_t i = 0; i < versions.size(); ++i) {
        LineHashes* place = &byLandmark[i][0];
        for (const std::size_t line : *versions[i]) {
            if (haveItOnce[line] == versions.size())
                place = &byLandmark[i][line];
            else
                place->push_back(line);
        }
    }
    std::vector<std::vector<LineHashes>> places(asked);
    for (const auto& [landmark, before] : byLandmark[asked]) {
        for (std::size_t i = 0; i < asked && before != byLandmark.back()[landmark]; ++i)
            places[i].push_back(byLandmark[i][landmark]);
    }
    return places;
}

bool LineChange::readsAlikeIn(const LineHashes& one, const LineHashes& other) const
{
    const auto places = placesIn({&one, &other});
    // A change that only moves lines has no place.
    return places[0].empty() ? one == other : places[0] == places[1];
}

bool LineChange::hasNoPlaceIn(const LineHashes& file) const
{
    const auto places = placesIn({&file, &m_lines.before});
    const auto isEmpty = [](const LineHashes& place) { return place.empty(); };
    return !places[0].empty() && std::ranges::all_of(places[0], isEmpty) && std::ranges::none_of(places[1], isEmpty);
}

std::size_t LineChange::linesMade(const LineHashes& from, const LineHashes& to) const
{
    LineHashes made;
    std::ranges::set_intersection(m_telling, m_adds ? linesGained(from, to) : linesGained(to, from),
                                  std::back_inserter(made));
    return made.size();
}

bool LineChange::isMostlyMade(const LineHashes& from, const LineHashes& to) const
{
    return m_telling.empty() ? to == m_lines.after : 2 * linesMade(from, to) > m_telling.size();
}

bool LineChange::isLeftOutOf(const LineHashes& merge, const LineHashes& with, const LineHashes& without) const
{
    if (m_telling.empty() || linesMade(m_lines.before, with) < m_telling.size() || linesMade(m_lines.before, merge) > 0)
        return false;
    LineCounts known = countsOf(with);
    known.merge(countsOf(without));
    return std::ranges::all_of(placesIn({&merge, &with, &without}).front(), [&](const LineHashes& place) {
        return std::ranges::all_of(place, [&](std::size_t line) { return known.contains(line); });
    });
}

} // namespace jobgate
