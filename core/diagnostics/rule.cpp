#include "diagnostics/rule.h"

#include "base/names.h"
#include "diagnostics/rules.h"

#include <algorithm>

namespace jobgate {

std::string_view labelOf(Gate gate)
{
    constexpr std::array<std::string_view, 7> labels{
        "Reading the file", "Reading the card", "Reading the policy", "Content scan",
        "Route gate",       "Agent limits",     "Plan gate",
    };
    return labels.at(static_cast<std::size_t>(gate));
}

std::string_view consequenceOf(const Rule& rule)
{
    if (rule.effect == Effect::Warns)
        return "Only warns.";
    if (rule.effect == Effect::Blocks)
        return rule.absolute ? "Blocks the job; nothing waives it." : "Blocks the job, unless an exception waives it.";
    return rule.gate == Gate::Policy ? "Makes the policy invalid, so that nothing is judged."
                                     : "Makes the file invalid.";
}

std::optional<RuleId> ruleNamed(std::string_view name)
{
    const auto* found = std::ranges::find_if(rules, [&](const Rule& rule) { return sameName(rule.name, name); });
    return found == rules.end() ? std::nullopt : RuleId::find(found->name);
}

} // namespace jobgate
