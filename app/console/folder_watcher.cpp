#include "console/folder_watcher.h"

#include "base/paths.h"

#include <cstring>

#include <sys/inotify.h>
#include <unistd.h>

namespace jobgate::console {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

/// A burst has settled after this much quiet. One that goes on is shown at the longer interval.
constexpr auto quietTime = 15ms;
constexpr auto longestBurst = 500ms;

constexpr std::uint32_t writeEvents = IN_MODIFY | IN_ATTRIB;
constexpr std::uint32_t entryEvents = IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF;

/// Looking unprompted takes a small share of the time, or a very small one while the system reports all that it sees.
milliseconds restAfter(milliseconds lookTime, bool isWatched)
{
    return isWatched ? std::clamp<milliseconds>(lookTime * 500, 5s, 60s)
                     : std::clamp<milliseconds>(lookTime * 20, 500ms, 5s);
}

} // namespace

FolderWatcher::FolderWatcher(NameTest writeMatters, std::size_t watchBudget)
    : m_writeMatters(writeMatters), m_watchBudget(watchBudget), m_events(inotify_init1(IN_NONBLOCK | IN_CLOEXEC))
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        pause();
        emit due();
    });
    connect(&m_notifier, &QSocketNotifier::activated, this, &FolderWatcher::readEvents);
    m_notifier.setSocket(m_events.number());
    m_notifier.setEnabled(true);
}

void FolderWatcher::watch(std::shared_ptr<const WatchList> paths)
{
    m_isPaused = false;
    m_lookTime = milliseconds(m_sincePause.isValid() ? m_sincePause.elapsed() : 0);
    schedule();
    m_worker.start([this, paths = std::move(paths)] { return subscribe(*paths); },
                   [this](const auto& subscription) {
                       m_subscription = subscription;
                       // What was not watched until now may have changed since it was read.
                       if (subscription->hasGrown)
                           noteChange();
                       schedule();
                   });
}

void FolderWatcher::pause()
{
    m_isPaused = true;
    m_timer.stop();
    m_sinceFirstChange.invalidate();
    m_sincePause.start();
}

FolderWatcher::SubscriptionPtr FolderWatcher::subscribe(const WatchList& paths)
{
    struct Wanted {
        std::uint32_t events = entryEvents;
        Interest interest;
    };
    std::map<std::string_view, Wanted> folders;
    const auto want = [&](std::string_view path) {
        // Any folder on the way to a path may be made, moved or removed.
        while (path != "/" && folders[parentPath(path)].interest.names.emplace(fileName(path)).second)
            path = parentPath(path);
    };
    for (const std::string& folder : paths.folders) {
        want(folder);
        folders[folder].events |= writeEvents;
        folders[folder].interest.inAllEntries = true;
    }
    for (const std::string& file : paths.files) {
        want(file);
        folders[parentPath(file)].events |= writeEvents;
    }

    auto made = std::make_shared<Subscription>();
    for (auto& [folder, wanted] : folders) {
        const bool isAffordable = m_events && made->interests.size() < m_watchBudget;
        const int watch = isAffordable ? inotify_add_watch(m_events.number(), std::string(folder).c_str(),
                                                           wanted.events | IN_ONLYDIR | IN_MASK_ADD)
                                       : -1;
        if (watch < 0) {
            made->isComplete &= isAffordable && errno != ENOSPC && errno != ENOMEM;
            continue;
        }
        // Through links, two paths can be one folder.
        Interest& interest = made->interests[watch];
        interest.inAllEntries |= wanted.interest.inAllEntries;
        interest.names.merge(wanted.interest.names);
    }
    for (const auto& [watch, interest] : made->interests) {
        const auto before = m_subscribed->interests.find(watch);
        made->hasGrown |= before == m_subscribed->interests.end() ||
                          (interest.inAllEntries && !before->second.inAllEntries) ||
                          !std::ranges::includes(before->second.names, interest.names);
    }
    for (const auto& [watch, interest] : m_subscribed->interests) {
        if (!made->interests.contains(watch))
            inotify_rm_watch(m_events.number(), watch);
    }
    return m_subscribed = made;
}

void FolderWatcher::readEvents()
{
    std::array<char, 1 << 16> buffer; // NOLINT(cppcoreguidelines-pro-type-member-init): `read` fills it
    const ssize_t size = read(m_events.number(), buffer.data(), buffer.size());
    bool matters = false;
    inotify_event event{};
    for (ssize_t at = 0; at < size && !matters; at += static_cast<ssize_t>(sizeof event + event.len)) {
        std::memcpy(&event, &buffer.at(at), sizeof event);
        const std::string_view name = event.len > 0 ? &buffer.at(at + sizeof event) : "";
        const auto found = m_subscription->interests.find(event.wd);
        if (found == m_subscription->interests.end()) {
            matters = (event.mask & IN_Q_OVERFLOW) != 0;
            continue;
        }
        const bool isWrite = (event.mask & writeEvents) != 0 && (event.mask & IN_ISDIR) == 0;
        matters = name.empty() || found->second.names.contains(name) ||
                  (found->second.inAllEntries && (!isWrite || m_writeMatters(name)));
    }
    if (matters) {
        noteChange();
        schedule();
    }
}

void FolderWatcher::noteChange()
{
    if (!m_sinceFirstChange.isValid())
        m_sinceFirstChange.start();
    m_sinceLastChange.start();
}

void FolderWatcher::schedule()
{
    if (m_isPaused)
        return;
    const auto left = [](milliseconds time, const QElapsedTimer& since) {
        return std::max(time - milliseconds(since.elapsed()), 0ms);
    };
    m_timer.start(m_sinceFirstChange.isValid()
                      ? std::min(left(quietTime, m_sinceLastChange), left(longestBurst, m_sinceFirstChange))
                      : restAfter(m_lookTime, m_subscription->isComplete));
}

} // namespace jobgate::console
