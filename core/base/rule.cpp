#include "base/rule.h"

#include <array>

namespace jobgate {

std::string_view labelOf(Gate gate)
{
    constexpr std::array<std::string_view, 7> labels{
        "Reading the file", "Reading the card", "Reading the policy", "Content scan",
        "Route gate",       "Preflight gate",   "Plan gate",
    };
    return labels.at(static_cast<std::size_t>(gate));
}

} // namespace jobgate
