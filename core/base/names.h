#pragma once

#include <string>
#include <string_view>
#include <vector>

// Keys and enumerated values are compared as people type them: case, spaces, `-` and `_` do not count.
namespace jobgate {

/// The form in which names are compared: `Data Class`, `data_class` and `dataClass` are all `dataclass`.
std::string normalizedKey(std::string_view name);

/// Whether two names differ only in spelling.
bool sameName(std::string_view a, std::string_view b);

/// The lower-case words of a name: `--api-key`, `API_KEY` and `apiKey` all give `api`, `key`.
std::vector<std::string> wordsOf(std::string_view name);

/// Whether any of `words` is in a space-separated list.
bool hasListedWord(const std::vector<std::string>& words, std::string_view list);

/// Letters added, dropped, changed or swapped; any distance above `limit` is reported as `limit + 1`.
std::size_t editDistance(std::string_view a, std::string_view b, std::size_t limit);

/// Whether `typed` looks like a typo for `known`. Both are normalized keys, and not equal.
bool isNearMiss(std::string_view typed, std::string_view known);

/// The name that `typed` is probably a typo for, or an empty view.
std::string_view closestName(std::string_view typed, const std::vector<std::string_view>& names);

/// "; did you mean `name`?", to end a message; empty for an empty name.
std::string suggestionOf(std::string_view name);

} // namespace jobgate
