#include "fuzz/targets/sealed_workspace.h"

#include "fuzz/targets/invariants.h"
#include "runs/run.h"

namespace jobgate::test {

const GuardedWorkspace& sealedWorkspace()
{
    static const GuardedWorkspace workspace;
    qputenv("PATH", workspace.home.path().c_str());
    return workspace;
}

CheckRequest freshRun()
{
    // A reset would keep the old log, and wait for the disk.
    std::filesystem::resize_file(sealedWorkspace().logPath(), 0);
    return {.paths = {GuardedWorkspace::card}, .currentFolder = sealedWorkspace().path()};
}

std::size_t callsAllowed()
{
    const auto log = readCallLog(callLogsOf(sealedWorkspace().cardPath())->lastRun);
    require(static_cast<bool>(log), "the call log stays readable");
    return std::ranges::count(*log, CallOutcome::Allowed, &CallRecord::outcome);
}

} // namespace jobgate::test
