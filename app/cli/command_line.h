#pragma once

#include "cli/support/session.h"

namespace jobgate::cli {

/// Runs `jobgate` with the arguments after its name, and returns its exit status.
int runCommandLine(std::vector<std::string> arguments, const Session& session);

} // namespace jobgate::cli
