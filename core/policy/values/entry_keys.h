#pragma once

#include <algorithm>
#include <array>
#include <string_view>

// What an entry may say beside its value, where it is a mapping. A runner's own keys are in `policy/runner.h`.
namespace jobgate {

struct EntryKey {
    std::string_view name;
    std::string_view label;
    std::string_view help;
};

/// Those of every entry.
inline constexpr auto detailKeys = std::to_array<EntryKey>({
    {"reason", "Reason", "Why it is there"},
    {"ticket", "Ticket", "Where it was agreed"},
    {"owner", "Owner", "Who answers for it"},
    {"expires", "Expires", "The last day on which it holds, in UTC. Bans do not expire"},
});

/// Of one of the `detailKeys`.
constexpr std::string_view helpOnDetail(std::string_view name)
{
    return std::ranges::find(detailKeys, name, &EntryKey::name)->help;
}

inline constexpr auto exceptionKeys = std::to_array<EntryKey>({
    {"rule", "Rule", "The rule that it waives"},
    {"card", "Card", "The cards that it covers, as a pattern like those of `.gitignore`"},
    {"file", "File", "Where the scan found the value. Without `card`, the exception covers every card"},
});

} // namespace jobgate
