#pragma once

#include "diagnostics/finding.h"
#include "document/document.h"

#include <optional>
#include <string_view>

// What a scalar means where a flag, a count or a list belongs.
namespace jobgate {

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
