#pragma once

#include "report/style.h"
#include "workspace/impact.h"

namespace jobgate {

/// `ref` names what the policy is compared with.
std::string policyDiffText(const PolicyImpact& impact, std::string_view ref, Style style);

std::string policyDiffJson(const PolicyImpact& impact);

/// Short enough for a pull-request comment. Whatever comes from a file is set as code, so it cannot link or mention.
std::string policyDiffMarkdown(const PolicyImpact& impact, std::string_view ref);

} // namespace jobgate
