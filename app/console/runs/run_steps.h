#pragma once

#include "console/runs/run_entry.h"

// How far a run has come in each of its four steps.
namespace jobgate::console {

struct RunStepInfo {
    Q_GADGET
    QML_VALUE_TYPE(runStepInfo)
    Q_PROPERTY(QString title READ title CONSTANT FINAL)

public:
    QString title() const;

    RunStep step = RunStep::Preparing;
    JOBGATE_FIELD(QString, note);
    /// `done`, `current`, `unfinished`, `failed`, `skipped` or `ahead`.
    JOBGATE_FIELD(QString, standing);

    bool operator==(const RunStepInfo&) const = default;
};

RunStepInfo agentStep(const LiveRun& live);
RunStepInfo agentStep(const RecordedRun& run);
RunStepInfo agentElsewhere();

RunStepInfo testStep(const PacketManifest& manifest);

RunStepInfo packetAhead();
/// Null while it is being verified.
RunStepInfo packetStep(const Verification* packet);

} // namespace jobgate::console
