#pragma once

#include "gates/gate_context.h"

namespace jobgate {

/// Whether a file's name is sensitive, as written or as its links resolve.
bool hasSensitiveName(const Policy& policy, const FileFacts& facts);

/// A finding of `rule` if the file has a sensitive name.
std::optional<Finding> sensitiveName(GateContext& context, RuleId rule, const FileFacts& facts, const Place& place);

} // namespace jobgate
