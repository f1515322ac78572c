#pragma once

#include "cli/support/workspace_options.h"
#include "evidence/verify/verify.h"

// What the `packet` commands share.
namespace jobgate::cli {

void addTimeLimit(CLI::App& command, std::string& timeLimit);

/// Shows the test's output on standard error, which leaves standard output to the report.
RunOptions runOptionsFor(const std::string& timeLimit, const Session& session);

void addPacketMaking(Commands& commands, CLI::App& packet);

} // namespace jobgate::cli
