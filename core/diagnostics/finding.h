#pragma once

#include "diagnostics/rules.h"
#include "diagnostics/source.h"

#include <string>
#include <vector>

namespace jobgate {

enum class Severity { Error, Warning, Waived };

std::string_view nameOf(Severity severity);

/// One thing that a rule found. `message` and `advice` are safe to print, and set values between backticks; `value`
/// is the user's text, to be shown through `printable`.
struct Finding {
    RuleId rule;
    /// Where the card, plan or policy says it.
    Place place;
    /// One line, without a full stop.
    std::string message;
    /// What the finding is about, in the form that groups it with its like and that an exception names. May be empty.
    std::string value = {};
    /// What to do next, if there is more to say than the rule's own help.
    std::string advice = {};
    /// The other end: the entry that bans the value, the list that lacks it, or the exception that waives it.
    Place policy = {};
    Severity severity = rule->effect == Effect::Warns ? Severity::Warning : Severity::Error;
    /// For what the scan found in a listed file: its line there, already masked. `value` is then the fingerprint.
    Place content = {};

    std::string_view help() const { return advice.empty() ? rule->help : advice; }
    bool isError() const { return severity == Severity::Error; }
};

using Findings = std::vector<Finding>;

struct Secrets;

/// Why a command could not do its work: a sentence, and the findings behind it where a file is at fault.
struct Failure {
    std::string message;
    Findings findings = {};
    /// What excerpts of the findings must mask; null if no file's text was read.
    std::shared_ptr<const Secrets> secrets = {};
};

} // namespace jobgate
