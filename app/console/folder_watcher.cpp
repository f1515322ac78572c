#include "console/folder_watcher.h"

#include <QElapsedTimer>

#include <sys/stat.h>

namespace jobgate::console {
namespace {

using namespace std::chrono_literals;

constexpr auto settlingTime = 80ms;
constexpr auto shortestPoll = 500ms;
/// Polling rests this many times as long as it works.
constexpr int restFactor = 20;
/// File times come from a clock that runs up to a tick behind.
constexpr auto clockTick = 20ms;

} // namespace

struct FolderWatcher::Survey {
    std::size_t fingerprint = 0;
    Time lastChange;
    /// At most one more than the budget.
    QStringList paths;
    std::chrono::milliseconds cost{};
};

FolderWatcher::FolderWatcher(qsizetype watchBudget) : m_watchBudget(watchBudget)
{
    m_worker.setMaxThreadCount(1);
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &FolderWatcher::startSurvey);
    const auto surveySoon = [this] {
        if (!m_paths.empty() && (!m_timer.isActive() || m_timer.remainingTimeAsDuration() > settlingTime))
            m_timer.start(settlingTime);
    };
    connect(&m_notifications, &QFileSystemWatcher::fileChanged, this, surveySoon);
    connect(&m_notifications, &QFileSystemWatcher::directoryChanged, this, surveySoon);
}

void FolderWatcher::watch(std::vector<std::filesystem::path> paths, Time readAt)
{
    stop();
    m_paths = std::move(paths);
    m_readAt = readAt;
    m_timer.start(settlingTime);
}

void FolderWatcher::stop()
{
    ++m_generation;
    m_timer.stop();
    m_paths.clear();
    m_fingerprint.reset();
    if (const QStringList watched = m_notifications.files() + m_notifications.directories(); !watched.isEmpty())
        m_notifications.removePaths(watched);
}

FolderWatcher::Survey FolderWatcher::survey(const std::vector<std::filesystem::path>& paths, qsizetype budget)
{
    QElapsedTimer stopwatch;
    stopwatch.start();
    Survey result;
    const auto note = [&](const std::filesystem::path& path, bool isNamed) {
        struct stat status{};
        const bool exists = ::stat(path.c_str(), &status) == 0;
        // A subfolder counts by its name alone: what happens inside `.git` or a build folder is not our concern.
        if (!isNamed && !S_ISREG(status.st_mode)) {
            result.fingerprint += qHash(path.native());
            return;
        }
        const auto changedAt =
            std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec);
        result.fingerprint += qHashMulti(0, path.native(), status.st_ino, status.st_size, changedAt.count());
        // A time in the future comes from another machine's clock, and says nothing.
        if (exists && Time(changedAt) <= std::chrono::system_clock::now())
            result.lastChange = std::max(result.lastChange, Time(changedAt));
        if (result.paths.size() <= budget)
            result.paths << QString::fromStdString(path.native());
    };
    for (const std::filesystem::path& path : paths) {
        note(path, true);
        std::error_code error;
        for (std::filesystem::directory_iterator entry(path, error); entry != end(entry); entry.increment(error))
            note(entry->path(), false);
    }
    result.cost = std::chrono::milliseconds(stopwatch.elapsed());
    return result;
}

void FolderWatcher::startSurvey()
{
    m_worker.start([this, paths = m_paths, generation = m_generation] {
        QMetaObject::invokeMethod(this, [this, generation, result = survey(paths, m_watchBudget)] {
            if (generation == m_generation)
                finishSurvey(result);
        });
    });
}

void FolderWatcher::finishSurvey(const Survey& result)
{
    const bool isFirst = !m_fingerprint;
    if (isFirst ? result.lastChange + clockTick >= m_readAt : result.fingerprint != m_fingerprint) {
        stop();
        emit changed();
        return;
    }
    m_fingerprint = result.fingerprint;
    if (isFirst)
        m_isPolling = !subscribe(result.paths);
    // A second survey covers the moment between the first and the subscription.
    if (isFirst || m_isPolling)
        m_timer.start(std::max(shortestPoll, result.cost * restFactor));
}

bool FolderWatcher::subscribe(QStringList paths)
{
    if (paths.size() > m_watchBudget)
        return false;
    paths.removeDuplicates();
    return m_notifications.addPaths(paths).isEmpty();
}

} // namespace jobgate::console
