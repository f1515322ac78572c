#pragma once

#include "card/record.h"
#include "commands/mention.h"
#include "policy/policy.h"

namespace jobgate {

/// Everything that steers the run, from the whole plan: its own keys, `env`, `argv` and keys that we do not know.
/// It also works on an invalid plan, whose credentials have to be masked all the same.
std::vector<Mention> mentionsOf(const Record& plan, const Policy& policy);

} // namespace jobgate
