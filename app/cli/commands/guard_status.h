#pragma once

#include "cli/support/session.h"
#include "workspace/check.h"

namespace jobgate::cli {

/// Shows the run of the request's card or, without one, every run in the workspace.
int showRuns(const CheckRequest& request, bool asJson, const Session& session);

int resetAndReport(const std::string& card, const Session& session);

} // namespace jobgate::cli
