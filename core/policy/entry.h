#pragma once

#include "base/date.h"
#include "base/result.h"
#include "diagnostics/rules.h"
#include "diagnostics/source.h"
#include "policy/keys.h"
#include "policy/runner.h"

namespace jobgate {

/// The normal pattern of an exception that names a file, and no card.
inline constexpr std::string_view everyCard = "**/*";

/// One item of a policy's list, or a budget's value.
struct PolicyEntry {
    KeyId key;
    /// As written.
    std::string value;
    /// The form that is matched; two entries of a key mean the same if theirs are equal.
    std::string normal;
    /// The value's place.
    Place place;
    std::string reason = {};
    std::string ticket = {};
    std::string owner = {};
    /// The last day on which it holds. Only entries that grant something expire.
    std::optional<Date> expires = {};
    /// For an exception: the rule that it waives.
    std::optional<RuleId> rule = {};
    /// For an exception: the cards that it covers, as a pattern from the root.
    std::string cards = {};
    /// For an exception of a fingerprint: the file in which its value was reviewed, from the root. May be empty.
    std::string file = {};
    /// For an entry of `runners`, whose `value` is the name.
    std::shared_ptr<const Runner> runner = {};

    bool holdsOn(Date day) const { return !key->grants() || !expires || day <= *expires; }
    bool isBuiltIn() const;
    bool coversEveryCard() const { return !file.empty() && cards == everyCard; }
};

/// The normal form of an entry of `key`. The error completes a sentence about the value, and says why it could never
/// match.
Result<std::string> normalEntry(KeyId key, std::string_view value);

/// The form in which an exception's value and a finding's are compared.
std::string waivedValue(RuleId rule, std::string_view value);

/// A command's first word as bans name it: without its folder or `.exe`, in lower case.
std::string programName(std::string_view word);

/// Where an exception is filed: by its value and a bucket of its card pattern, as one value may be waived on many
/// cards.
std::string exceptionBucket(std::string_view value, std::string_view cardBucket);

/// Where an entry is filed in its setting, unless it is a file pattern and finds a crowd there.
std::string bucketOf(const PolicyEntry& entry);

/// A command is also filed under all its words, so that the bans of one program need not be compared in pairs.
std::string commandBucket(std::string_view words);

} // namespace jobgate
