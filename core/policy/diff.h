#pragma once

#include "policy/policy_tree.h"

namespace jobgate {

enum class Direction { Widens, Narrows };

/// As in JSON: `widens`.
std::string_view nameOf(Direction direction);

/// One difference in what two policies mean.
struct PolicyChange {
    /// The folder whose cards it concerns; `.` for everyone's.
    std::string team;
    /// Empty for a deleted policy file.
    std::optional<KeyId> key;
    /// Masked and printable: the entry, the new budget, or the deleted file. `*` where a key now allows anything, or
    /// no longer does.
    std::string value;
    Direction direction;
    /// Safe to print, with values between backticks: "added", "raised from 2 to 5".
    std::string detail;
    /// The line that says it now or, for what is gone, the line that said it. May be nowhere.
    Place place = {};

    /// The key's name, or `policy_file`.
    std::string_view keyName() const { return key ? (*key)->name : "policy_file"; }
    /// The key's label, or "Policy file".
    std::string_view keyLabel() const { return key ? (*key)->label : "Policy file"; }
};

/// What `after` lets through that `before` did not, and the reverse, each as of its own day. A change is listed for
/// the outermost folder that it concerns, widening ones first. Where in doubt, a change is listed.
std::vector<PolicyChange> diffPolicies(const PolicyTree& before, const PolicyTree& after);

/// The signers that one text of an allowed-signers file has and the other has not.
std::vector<PolicyChange> diffSigners(std::string_view before, std::string_view after, const Policy& organisation);

} // namespace jobgate
