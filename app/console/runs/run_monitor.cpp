#include "console/runs/run_monitor.h"

#include "console/support/qt_text.h"
#include "runs/run.h"

namespace jobgate::console {
namespace {

RunInfo describeRun(const Result<Run>& run, bool couldStart)
{
    if (!run)
        return {.isRead = true, .state = "unreadable", .ending = asSentence(run.error().message)};
    if (run->state == Run::State::NotStarted && !couldStart)
        return {.isRead = true};
    QList<RecordInfo> denials;
    for (const CallRecord& call : run->recentDenials)
        denials << describeCall(call);
    return {.isRead = true,
            .state = toQt(nameOf(run->state)),
            .calls = run->totals.calls,
            .maxCalls = run->totals.maxCalls,
            .seconds = run->secondsUsed,
            .maxSeconds = run->totals.maxSeconds,
            .denialCount = run->totals.denials,
            .denials = denials,
            .ending = run->ending ? asSentence(printable(run->ending->reason)) : QString(),
            .isViolation = run->ending && run->ending->isViolation()};
}

} // namespace

RunMonitor::RunMonitor(QObject* parent) : QObject(parent)
{
    m_timer.setInterval(500);
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &RunMonitor::read);
    connect(this, &RunMonitor::jobChanged, this, [this] {
        show({});
        read();
    });
}

void RunMonitor::reset(const QString& path)
{
    m_writer.start([card = cardAt(path)] { return resetRun(card); },
                   [this](const Result<Done>& done) {
                       emit noted(done ? "The run was reset" : asSentence(done.error().message));
                       read();
                   });
}

void RunMonitor::read()
{
    m_timer.stop();
    m_reading.cancel();
    if (!m_workspace || m_path.isEmpty())
        return;
    const Snapshot& snapshot = *m_workspace->snapshot();
    const auto index = snapshot.jobAt(m_path.toStdString());
    const Verdict* job = index ? &snapshot.report.jobs[*index] : nullptr;
    const bool couldStart = job && job->mayStartRun();
    m_reading.start(
        [card = cardAt(m_path), couldStart](const Progress&) { return describeRun(readRun(card), couldStart); },
        [this](const RunInfo& run) {
            show(run);
            m_timer.start();
        });
}

void RunMonitor::show(const RunInfo& run)
{
    if (std::exchange(m_run, run) != run)
        emit runChanged();
}

std::filesystem::path RunMonitor::cardAt(const QString& path) const
{
    return toPath(m_workspace->root()) / toPath(path);
}

} // namespace jobgate::console
