#pragma once

#include "workspace/check.h"

#include <iosfwd>

// A check as a list of jobs, for other programs to show. Each format has a file of its own.
namespace jobgate {

/// A test case for each job: blocked is a failure, and invalid an error.
void writeJunit(std::ostream& out, const Report& report);

/// A row for each job.
void writeCsv(std::ostream& out, const Report& report);

/// A sprint's summary, to paste into a planning page.
void writeMarkdown(std::ostream& out, const Report& report);

} // namespace jobgate
