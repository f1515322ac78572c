#pragma once

#include "cli/support/session.h"
#include "workspace/check.h"

namespace jobgate::cli {

/// Relays MCP between the process's standard streams and a server, until either leaves.
int runProxy(const CheckRequest& request, const std::vector<std::string>& command, const Session& session);

} // namespace jobgate::cli
