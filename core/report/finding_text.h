#pragma once

#include "report/markup/style.h"

#include <span>
#include <vector>

namespace jobgate {

/// A finding as a compiler would put it: place and message, the line with the value marked, the policy's line, and
/// what to do next. Paths start with `repository`, if that is given.
void appendFinding(std::string& out, const Finding& finding, const Secrets& secrets, Style style,
                   std::string_view repository = {});

/// A job's findings, and what follows from them for the job.
void appendFindings(std::string& out, const Verdict& job, Style style);

/// The message, then what to do next.
std::string messageWithHelp(const Finding& finding);

/// The same, then the finding's other ends in words.
std::string wholeMessage(const Finding& finding);

/// A place that a finding involves beside its own.
struct OtherEnd {
    /// Starts a sentence that the place ends: "Policy:".
    std::string_view label;
    const Place* place;
};

std::vector<OtherEnd> otherEndsOf(const Finding& finding);

/// `jobgate.yaml:7`, or `built in`.
std::string nameOfEnd(const Place& place);

} // namespace jobgate
