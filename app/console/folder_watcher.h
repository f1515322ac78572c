#pragma once

#include "console/support/worker.h"
#include "system/descriptor.h"
#include "workspace/recheck/recheck.h"

#include <QElapsedTimer>
#include <QSocketNotifier>
#include <QTimer>

#include <map>
#include <set>

namespace jobgate::console {

/// Tells its owner when to look at some files again; the owner finds out whether anything has changed.
///
/// That is when the system reports a change, once a burst of them has settled. It is also now and then, since the
/// system misses what another machine writes, and often if it refuses a watch. QFileSystemWatcher would need a watch
/// for each file, as it does not ask a folder for the writes in it.
class FolderWatcher : public QObject {
    Q_OBJECT

public:
    /// Whether a write to the entry of that name, in one of the `folders`, matters.
    using NameTest = bool (*)(std::string_view);

    /// `watchBudget` is how many of the user's limited watches we may take: one for each folder.
    explicit FolderWatcher(NameTest writeMatters, std::size_t watchBudget = 30'000);

    /// Call it after each look. What has happened since the look began is not missed.
    void watch(std::shared_ptr<const WatchList> paths);
    /// The owner begins to look; it is not told to do so until it next calls `watch`.
    void pause();

signals:
    /// The watcher has paused.
    void due();

private:
    struct Interest {
        bool inAllEntries = false;
        std::set<std::string, std::less<>> names;
    };
    struct Subscription {
        /// By watch.
        std::map<int, Interest> interests;
        bool isComplete = true;
        /// It covers something that the one before did not.
        bool hasGrown = false;
    };
    using SubscriptionPtr = std::shared_ptr<const Subscription>;

    SubscriptionPtr subscribe(const WatchList& paths);
    void readEvents();
    void noteChange();
    void schedule();

    NameTest m_writeMatters;
    std::size_t m_watchBudget;
    Descriptor m_events;
    QSocketNotifier m_notifier{QSocketNotifier::Read};
    SubscriptionPtr m_subscription = std::make_shared<Subscription>();
    /// The same, for the worker's thread alone.
    SubscriptionPtr m_subscribed = m_subscription;
    bool m_isPaused = true;
    /// These two run from the first and the last change that the owner has not been told of.
    QElapsedTimer m_sinceFirstChange;
    QElapsedTimer m_sinceLastChange;
    QElapsedTimer m_sincePause;
    std::chrono::milliseconds m_lookTime{};
    QTimer m_timer;
    /// Last, so that it waits for running work before the rest is destroyed.
    Worker m_worker;
};

} // namespace jobgate::console
