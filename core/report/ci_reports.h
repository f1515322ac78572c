#pragma once

#include "base/finding.h"

#include <iosfwd>

// Findings in the forms that CI systems show beside a change. Each format has a file of its own.
namespace jobgate {

using FindingList = std::vector<const Finding*>;

void writeSarif(std::ostream& out, const FindingList& findings);
void writeGithubAnnotations(std::ostream& out, const FindingList& findings);
void writeGitlabQuality(std::ostream& out, const FindingList& findings);

/// For each finding, an identity that is its alone and survives moving lines.
std::vector<std::string> identitiesOf(const FindingList& findings);

/// The message, then what to do next.
std::string messageWithHelp(const Finding& finding);

} // namespace jobgate
