#pragma once

#include "workspace/check.h"

#include <iosfwd>

namespace jobgate {

/// What `check --format json` prints.
void writeJsonReport(std::ostream& out, const Report& report);

} // namespace jobgate
