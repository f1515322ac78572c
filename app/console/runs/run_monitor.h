#pragma once

#include "console/evidence/packet_details.h"
#include "console/support/latest_work.h"
#include "console/support/worker.h"
#include "console/workspace.h"

#include <QPointer>

namespace jobgate::console {

struct RunInfo {
    Q_GADGET
    QML_VALUE_TYPE(runInfo)
    JOBGATE_FIELD(bool, isRead);
    /// Empty for a job that has not run and that the guard would not start.
    JOBGATE_FIELD(QString, state);
    JOBGATE_FIELD(int, calls);
    JOBGATE_FIELD(int, maxCalls);
    JOBGATE_FIELD(int, seconds);
    JOBGATE_FIELD(int, maxSeconds);
    JOBGATE_FIELD(int, denialCount);
    JOBGATE_FIELD(QList<jobgate::console::RecordInfo>, denials);
    JOBGATE_FIELD(QString, ending);
    JOBGATE_FIELD(bool, isViolation);

    bool operator==(const RunInfo&) const = default;
};

/// Follows a job's guarded run. It asks twice a second, since a run's clock moves while its log stands still.
class RunMonitor : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(jobgate::console::Workspace* workspace MEMBER m_workspace NOTIFY jobChanged)
    /// The card's, from the root; empty to follow nothing.
    Q_PROPERTY(QString path MEMBER m_path NOTIFY jobChanged)
    Q_PROPERTY(jobgate::console::RunInfo run READ run NOTIFY runChanged)

public:
    explicit RunMonitor(QObject* parent = nullptr);

    RunInfo run() const { return m_run; }

    /// Lets the card at a path start a new run; `noted` follows.
    Q_INVOKABLE void reset(const QString& path);

signals:
    void jobChanged();
    void runChanged();
    void noted(const QString& message);

private:
    void read();
    void show(const RunInfo& run);
    std::filesystem::path cardAt(const QString& path) const;

    QPointer<Workspace> m_workspace;
    QString m_path;
    RunInfo m_run;
    QTimer m_timer;
    LatestWork m_reading;
    /// Last, so that it waits for a reset before the rest is destroyed.
    Worker m_writer;
};

} // namespace jobgate::console
