#pragma once

#include "system/parallel.h"

#include <algorithm>
#include <string>
#include <vector>

namespace jobgate {

/// Searches folders, and those below them, a level at a time on all cores. `search(folder, found)` notes what one
/// folder holds and returns the folders to enter from it. Gives a `Found` for each folder.
template <typename Found, typename Search>
std::vector<Found> walkFolders(std::vector<std::string> level, const Progress& progress, const Search& search)
{
    std::vector<Found> found;
    while (!level.empty() && !progress.cancelled) {
        const std::size_t first = found.size();
        found.resize(first + level.size());
        std::vector<std::vector<std::string>> below(level.size());
        parallelFor(level.size(), 1, [&](std::size_t i) { below[i] = search(level[i], found[first + i]); });
        level.clear();
        for (std::vector<std::string>& folders : below)
            std::ranges::move(folders, std::back_inserter(level));
    }
    return found;
}

} // namespace jobgate
