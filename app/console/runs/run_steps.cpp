#include "console/runs/run_steps.h"

#include "console/support/qt_text.h"
#include "evidence/verify/verification.h"

#include <array>

namespace jobgate::console {
namespace {

RunStepInfo agentStopped()
{
    return {RunStep::Agent, "Stopped", "failed"};
}

} // namespace

QString RunStepInfo::title() const
{
    return std::array{"Checked", "Agent", "Test", "Packet"}.at(static_cast<std::size_t>(step));
}

RunStepInfo packetAhead()
{
    return {RunStep::Packet, "For review", "ahead"};
}

RunStepInfo agentElsewhere()
{
    return {RunStep::Agent, "Ran elsewhere", "skipped"};
}

RunStepInfo testStep(const PacketManifest& manifest)
{
    if (!manifest.test)
        return {RunStep::Testing, "Not run", "skipped"};
    return manifest.answer("exit_status") == "0" ? RunStepInfo{RunStep::Testing, "Passed", "done"}
                                                 : RunStepInfo{RunStep::Testing, "Failed", "failed"};
}

RunStepInfo packetStep(const Verification* packet)
{
    constexpr std::array standings{"done", "done", "unfinished", "failed"};
    if (!packet)
        return {RunStep::Packet, "Being verified", "current"};
    if (packet->rejection())
        return {RunStep::Packet, "Rejected", "failed"};
    return {RunStep::Packet, toQt(labelOf(packet->status)), standings.at(static_cast<std::size_t>(packet->status))};
}

RunStepInfo agentStep(const LiveRun& live)
{
    if (live.notice.step == RunStep::Preparing)
        return {RunStep::Agent, "", "ahead"};
    if (live.notice.step == RunStep::Agent)
        return {RunStep::Agent, "Working now", "current"};
    if (live.notice.runner.empty())
        return agentElsewhere();
    return live.isAskedToStop ? agentStopped() : RunStepInfo{RunStep::Agent, "Has ended", "done"};
}

RunStepInfo agentStep(const RecordedRun& run)
{
    if (run.outcome == runFinished)
        return {RunStep::Agent, "Finished", "done"};
    return run.outcome == agentFailed ? RunStepInfo{RunStep::Agent, "Failed", "failed"} : agentStopped();
}

} // namespace jobgate::console
