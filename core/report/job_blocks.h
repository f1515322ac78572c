#pragma once

#include "gates/verdict.h"

#include <functional>
#include <iosfwd>

namespace jobgate {

/// Writes what `format` appends for each job, in order. Formats on all cores, and holds a few thousand jobs' text at
/// most.
void writeJobs(std::ostream& out, const std::vector<Verdict>& jobs,
               const std::function<void(std::string&, const Verdict&)>& format);

} // namespace jobgate
