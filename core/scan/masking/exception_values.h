#pragma once

#include "diagnostics/source.h"

#include <vector>

namespace jobgate {

/// What stands in place of a fingerprint in a policy's exceptions. The text may be any part of a policy, in YAML or
/// JSON, and need not parse: a pasted password is just what breaks it.
std::vector<Span> valuesInPlaceOfFingerprints(std::string_view text);

} // namespace jobgate
