#pragma once

#include "guard/guard.h"
#include "support/guard/guarded_workspace.h"

namespace jobgate::test {

/// The one workspace of the process. Making it empties `PATH`, so no input can have the guard start `git`.
const GuardedWorkspace& sealedWorkspace();

/// Names its card, whose run starts afresh.
CheckRequest freshRun();

/// How many calls that run has let through.
std::size_t callsAllowed();

} // namespace jobgate::test
