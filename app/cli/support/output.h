#pragma once

#include "cli/support/session.h"
#include "workspace/scope.h"

#include <functional>

namespace jobgate::cli {

using WriteOutput = std::function<void(std::ostream&, Style)>;

/// Whether a name for an output stands for standard output.
bool isStandardOutput(std::string_view name);

/// Writes to standard output, a pipe or a device, or replaces a file whole.
Result<Done> sendOutput(const WriteOutput& write, const std::string& name, const CheckRequest& request,
                        const Session& session);

/// The request's scope, or failing that the current folder's: the paths given may be the very reason for a failure.
Scope nearestScope(const CheckRequest& request);

} // namespace jobgate::cli
