#pragma once

#include "policy/policy.h"

namespace jobgate {

/// The entries of `policy` that hold today and match every value that `entry` does, itself among them unless it repeats
/// one. Where that cannot be shown, an entry is left out.
std::vector<const PolicyEntry*> entriesCovering(const Policy& policy, const PolicyEntry& entry);

/// The ban that leaves nothing of an allowlist's entry, or null.
const PolicyEntry* banOver(const PolicyEntry& entry, const Policy& policy);

/// The last day on which an entry holds; `Date::max()` if it never expires.
Date lastDayOf(const PolicyEntry& entry);

} // namespace jobgate
