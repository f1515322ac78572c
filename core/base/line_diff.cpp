#include "base/line_diff.h"

#include <algorithm>

namespace jobgate {
namespace {

constexpr std::size_t mostDiffSteps = 1000;

/// Myers's search: `[steps][added]` is how far into the old sequence a path of so many steps can get.
using DiffReach = std::vector<std::vector<std::size_t>>;

bool lastStepAdds(const std::vector<std::size_t>& previous, std::size_t added)
{
    return added == previous.size() || (added > 0 && previous[added - 1] > previous[added]);
}

std::vector<Difference> traceBack(const DiffReach& reach, std::size_t added)
{
    std::vector<Difference> found;
    for (std::size_t steps = reach.size() - 1; steps > 0; --steps) {
        const bool adds = lastStepAdds(reach[steps - 1], added);
        added -= adds ? 1 : 0;
        const std::size_t x = reach[steps - 1][added];
        Difference step{x, adds ? 0U : 1U, x + (2 * added) - (steps - 1), adds ? 1U : 0U};
        if (!found.empty() && found.back().before == x + step.removed) {
            step.removed += found.back().removed;
            step.added += found.back().added;
            found.pop_back();
        }
        found.push_back(step);
    }
    std::ranges::reverse(found);
    return found;
}

} // namespace

std::vector<Difference> differences(std::span<const std::string_view> before, std::span<const std::string_view> after)
{
    const auto slide = [&](std::size_t x, std::size_t y) {
        for (; x < before.size() && y < after.size() && before[x] == after[y]; ++y)
            ++x;
        return x;
    };
    DiffReach reach;
    for (std::size_t steps = 0; steps <= mostDiffSteps; ++steps) {
        reach.emplace_back();
        for (std::size_t added = 0; added <= steps; ++added) {
            std::size_t x = 0;
            if (steps > 0)
                x = lastStepAdds(reach[steps - 1], added) ? reach[steps - 1][added - 1] : reach[steps - 1][added] + 1;
            x = slide(x, x + (2 * added) - steps);
            reach.back().push_back(x);
            if (x == before.size() && x + (2 * added) - steps == after.size())
                return traceBack(reach, added);
        }
    }
    const std::size_t start = reach[0][0];
    Difference all{start, before.size() - start, start, after.size() - start};
    for (; all.removed > 0 && all.added > 0 && before[start + all.removed - 1] == after[start + all.added - 1];
         --all.added)
        --all.removed;
    return {all};
}

std::vector<DiffLine> lineDiff(std::string_view before, std::string_view after, std::size_t context)
{
    const std::vector<std::string_view> oldLines = textLines(before);
    const std::vector<std::string_view> newLines = textLines(after);
    std::vector<DiffLine> lines;
    const auto show = [&](DiffLine::Kind kind, std::size_t from, std::size_t to) {
        for (std::size_t i = from; i < to; ++i)
            lines.push_back({kind, i + 1, std::string(kind == DiffLine::Kind::Removed ? oldLines[i] : newLines[i])});
    };
    const std::vector<Difference> found = differences(oldLines, newLines);
    std::size_t shown = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
        const auto [old, removed, first, added] = found[i];
        show(DiffLine::Kind::Same, std::max(shown, first - std::min(first, context)), first);
        show(DiffLine::Kind::Removed, old, old + removed);
        show(DiffLine::Kind::Added, first, first + added);
        shown = std::min(first + added + context, i + 1 < found.size() ? found[i + 1].after : newLines.size());
        show(DiffLine::Kind::Same, first + added, shown);
    }
    return lines;
}

} // namespace jobgate
