#pragma once

#include "base/lines.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jobgate {

/// At index `before` of one sequence, `removed` items give way to the `added` items at index `after` of the other.
struct Difference {
    std::size_t before = 0;
    std::size_t removed = 0;
    std::size_t after = 0;
    std::size_t added = 0;
};

/// The fewest differences, in order. Past a thousand changed items, all between the first and the last is one.
std::vector<Difference> differences(std::span<const std::string_view> before, std::span<const std::string_view> after);

struct DiffLine {
    enum class Kind { Same, Added, Removed };

    Kind kind = Kind::Same;
    /// From 1: in the old text for a removed line, else in the new.
    std::size_t number = 0;
    std::string text;
};

/// The lines that differ, with `context` lines around them.
std::vector<DiffLine> lineDiff(std::string_view before, std::string_view after, std::size_t context);

} // namespace jobgate
