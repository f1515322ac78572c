#pragma once

#include <QFileSystemWatcher>
#include <QThreadPool>
#include <QTimer>

#include <chrono>
#include <filesystem>
#include <optional>
#include <vector>

namespace jobgate::console {

/// Tells when anything changes in a set of folders, once a burst of changes has settled.
///
/// A survey of names, sizes and times, made off the UI thread, decides whether anything did. The system's
/// notifications only say when to survey. They need a watch on every file, since a watched folder does not report
/// writes in place; where that is too many, or the system refuses one, surveys repeat on a timer instead.
class FolderWatcher : public QObject {
    Q_OBJECT

public:
    using Time = std::chrono::system_clock::time_point;

    /// `watchBudget` is how many of the user's limited watches we may take.
    explicit FolderWatcher(qsizetype watchBudget = 2000);

    /// Watches files, and folders without their subfolders; none need exist. A change made since `readAt` counts too.
    void watch(std::vector<std::filesystem::path> paths, Time readAt);
    void stop();

signals:
    /// Watching has stopped, until `watch` is called again.
    void changed();

private:
    struct Survey;

    static Survey survey(const std::vector<std::filesystem::path>& paths, qsizetype budget);
    void startSurvey();
    void finishSurvey(const Survey& result);
    bool subscribe(QStringList paths);

    qsizetype m_watchBudget;
    std::vector<std::filesystem::path> m_paths;
    Time m_readAt;
    std::optional<std::size_t> m_fingerprint;
    bool m_isPolling = false;
    int m_generation = 0;
    QFileSystemWatcher m_notifications;
    QTimer m_timer;
    /// Last, so that it waits for a running survey before the rest is destroyed.
    QThreadPool m_worker;
};

} // namespace jobgate::console
