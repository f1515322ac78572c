#pragma once

#include "policy/policy_tree.h"
#include "report/style.h"
#include "workspace/usage.h"

namespace jobgate {

/// The policy in force in a folder: each entry with its source, its details and how many jobs use it.
std::string policyText(const PolicyTree& policies, const std::string& folder, const EntryUsage& usage, Style style);
std::string policyJson(const PolicyTree& policies, const std::string& folder, const EntryUsage& usage);

/// The findings of a lint of these policies.
std::string lintText(const Findings& findings, const PolicyTree& policies, Style style);
std::string lintJson(const Findings& findings);

} // namespace jobgate
