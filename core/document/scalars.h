#pragma once

#include "diagnostics/finding.h"
#include "document/document.h"

#include <array>
#include <optional>
#include <string_view>

// What a scalar means where a flag, a count or a list belongs.
namespace jobgate {

struct FlagWords {
    std::string_view on;
    std::string_view off;
};

inline constexpr auto flagWords =
    std::to_array<FlagWords>({{"true", "false"}, {"yes", "no"}, {"y", "n"}, {"on", "off"}});

// The spellings of each unit of time, separated by spaces.
inline constexpr std::string_view secondUnits = "s sec secs second seconds";
inline constexpr std::string_view minuteUnits = "m min mins minute minutes";
inline constexpr std::string_view hourUnits = "h hr hrs hour hours";

/// `true`, `yes`, `on` and their opposites, in any case.
std::optional<bool> parseFlag(std::string_view text);

/// A whole number from 0 to 2³¹−1: `2`, `2.0`, `1e3`, `1_000`.
std::optional<int> parseCount(std::string_view text);

/// A count of seconds, with or without a unit: `180`, `180s`, `3m`, `1.5 hours`.
std::optional<int> parseSeconds(std::string_view text);

/// Refuses a value that `parseCount` or `parseSeconds` does not take.
Finding badCount(const Document& document, std::string_view key, const Node& value, bool takesUnits);

/// Refuses a string that is really several entries, as `a, b` and `[a, b]` are.
std::optional<Finding> listInString(const Document& document, std::string_view key, const Node& value);

} // namespace jobgate
