#pragma once

#include <array>
#include <string_view>

namespace jobgate {

/// The part of Jobgate that applies a rule.
enum class Gate { File, Card, Policy, Scan, Route, Preflight, Plan };

inline constexpr std::array allGates{Gate::File,  Gate::Card,      Gate::Policy, Gate::Scan,
                                     Gate::Route, Gate::Preflight, Gate::Plan};

/// What a finding of a rule does to its job, or to its policy.
enum class Effect { Invalidates, Blocks, Warns };

struct Rule {
    std::string_view name;
    Gate gate;
    Effect effect;
    /// A few words that name the problem.
    std::string_view title;
    /// Why the rule exists.
    std::string_view why;
    /// What to do next, where a finding has nothing more exact to say.
    std::string_view help;
    /// The policy key that the rule reads, if any.
    std::string_view policyKey = {};
    /// No exception can waive it.
    bool absolute = false;

    constexpr bool isWaivable() const { return effect == Effect::Blocks && !absolute; }
};

/// "Plan gate", "Reading the file".
std::string_view labelOf(Gate gate);

/// A sentence on what a finding of the rule does, and whether it can be waived.
std::string_view consequenceOf(const Rule& rule);

} // namespace jobgate
