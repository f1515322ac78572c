#pragma once

#include "evidence/account.h"
#include "policy/policy.h"

namespace jobgate {

/// The policy's scanner; but a policy, which holds its own patterns, gets the built-in one.
const Scanner& scannerFor(Part part, const Policy& policy);

/// "GitHub token on line 4", for the first detection that the policy does not waive on this card; else empty.
std::string residueAmong(const std::vector<Detection>& detections, const Policy& policy, std::string_view cardPath);

} // namespace jobgate
