#pragma once

#include "policy/policy_edit.h"
#include "workspace/causes.h"

namespace jobgate {

/// The edit that a remedy of a finding stands for, made in the nearest layer that may have it. It lacks its reason,
/// which a person must give. Empty for a remedy that leaves the policy alone.
std::optional<PolicyEdit> proposedEdit(RemedyKind remedy, const Finding& finding, const Verdict& job);

/// A pattern that matches the file at `path` and no other.
std::string patternOfFile(std::string_view path);

} // namespace jobgate
