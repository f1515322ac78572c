#pragma once

#include "guard/guard.h"
#include "runs/run.h"
#include "support/guard/guarded_workspace.h"

namespace jobgate::test {

inline Result<Guard, Failure> openGuard(const GuardedWorkspace& workspace)
{
    return Guard::open({.paths = {GuardedWorkspace::card}, .currentFolder = workspace.path()});
}

/// Makes one call through a new guard, as a hook does. Returns the denial, or nothing for a pass.
inline std::string denialOf(const GuardedWorkspace& workspace, ToolCall call)
{
    auto guard = openGuard(workspace);
    return guard ? guard->admit(call).value_or("") : guard.error().message;
}

inline std::string denialOf(const GuardedWorkspace& workspace, const std::string& tool, std::string_view arguments)
{
    return denialOf(workspace, {"claude", tool, JsonValue::parse(workspace.filledIn(arguments))});
}

inline std::vector<CallRecord> logOf(const GuardedWorkspace& workspace)
{
    return *readCallLog(callLogsOf(workspace.cardPath())->lastRun);
}

/// The cause in the log's last line, or `allowed`.
inline std::string lastCause(const GuardedWorkspace& workspace)
{
    const CallRecord last = logOf(workspace).back();
    return std::string(last.cause == CallCause::None ? nameOf(last.outcome) : nameOf(last.cause));
}

} // namespace jobgate::test
