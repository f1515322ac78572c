#pragma once

#include "console/runs/run_entry.h"
#include "console/runs/run_steps.h"

// All that the Runs screen shows of one run. But for paths to act on, every string is safe to show.
namespace jobgate::console {

struct RunMeterInfo {
    Q_GADGET
    QML_VALUE_TYPE(runMeterInfo)
    JOBGATE_FIELD(QString, label);
    JOBGATE_FIELD(double, used);
    JOBGATE_FIELD(QString, usedText);
    /// Zero and empty if there is none, or it is not known.
    JOBGATE_FIELD(double, limit);
    JOBGATE_FIELD(QString, limitText);

    bool operator==(const RunMeterInfo&) const = default;
};

/// A request through the gateway, or a call that the guard judged.
struct RunRequestInfo {
    Q_GADGET
    QML_VALUE_TYPE(runRequestInfo)
    JOBGATE_FIELD(int, number);
    JOBGATE_FIELD(QString, time);
    /// `sent`, `allowed`, `trouble` or `refused`.
    JOBGATE_FIELD(QString, kind);
    JOBGATE_FIELD(QString, word);
    JOBGATE_FIELD(QString, size);
    JOBGATE_FIELD(QString, text);
    JOBGATE_FIELD(QString, detail);
    JOBGATE_FIELD(QString, tokens);
    JOBGATE_FIELD(bool, isArriving);
    /// The file that could be added to the card, and whether the agent wanted to change it.
    JOBGATE_FIELD(QString, deniedFile);
    JOBGATE_FIELD(bool, isWrite);

    bool operator==(const RunRequestInfo&) const = default;
};

/// One row of "What left this machine".
struct LeftLineInfo {
    Q_GADGET
    QML_VALUE_TYPE(leftLineInfo)
    /// `title`, `group`, `file`, `withheld`, `lacks` or `note`.
    JOBGATE_FIELD(QString, kind);
    JOBGATE_FIELD(QString, text);
    JOBGATE_FIELD(QString, aside);
    /// Of its box.
    JOBGATE_FIELD(bool, first);
    JOBGATE_FIELD(bool, last);

    bool operator==(const LeftLineInfo&) const = default;
};

struct RunInfo {
    Q_GADGET
    QML_VALUE_TYPE(runInfo)
    JOBGATE_FIELD(jobgate::console::RunRowInfo, row);
    JOBGATE_FIELD(QString, identity);
    JOBGATE_FIELD(bool, isOnBoard);
    JOBGATE_FIELD(bool, isJobClosed);
    JOBGATE_FIELD(QString, summary);
    /// What went wrong, as sentences.
    JOBGATE_FIELD(QString, trouble);
    /// As the policy has it, to run it again.
    JOBGATE_FIELD(QString, runnerName);
    JOBGATE_FIELD(QString, endpoint);
    JOBGATE_FIELD(QString, packetPath);
    JOBGATE_FIELD(QString, shownPacketPath);
    /// Of `stop`, `stopping`, `skipTest`, `cancel`, `remove`, `finish`, `discard`, `reset`, `runAgain`, `newKey` and
    /// `takeBack`.
    JOBGATE_FIELD(QStringList, offers);
    JOBGATE_FIELD(QList<jobgate::console::RunStepInfo>, steps);
    JOBGATE_FIELD(QList<jobgate::console::RunMeterInfo>, meters);
    /// Its rows are the guard's calls, and not requests.
    JOBGATE_FIELD(bool, isGuarded);
    JOBGATE_FIELD(QString, requestsTitle);
    JOBGATE_FIELD(QString, requestsNote);
    JOBGATE_FIELD(QString, leftNote);
    JOBGATE_FIELD(QString, leftSource);
    JOBGATE_FIELD(QString, filesInReach);
    JOBGATE_FIELD(QString, requestsSent);
    JOBGATE_FIELD(QString, dataSent);

    bool operator==(const RunInfo&) const = default;
};

struct RunView {
    RunInfo info;
    std::vector<RunRequestInfo> requests = {};
    std::vector<LeftLineInfo> left = {};
};

/// Reads the run's logs: call it off the UI thread.
RunView viewOf(const RunEntry& run, const Snapshot& snapshot);

} // namespace jobgate::console
