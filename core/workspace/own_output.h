#pragma once

#include "diagnostics/source.h"

namespace jobgate {

/// "a report" or "a JSON Schema" for what Jobgate prints, which speaks of a card's keys without being one. Else empty.
std::string_view kindOfOwnOutput(const SourcePtr& source);

} // namespace jobgate
