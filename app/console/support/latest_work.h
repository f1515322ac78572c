#pragma once

#include "console/support/worker.h"
#include "system/parallel.h"

#include <memory>
#include <optional>

namespace jobgate::console {

/// Work off the UI thread, of which only the last that was asked for matters.
class LatestWork {
public:
    explicit LatestWork(QObject* owner = nullptr) : m_worker(owner) {}
    ~LatestWork() { cancel(); }
    Q_DISABLE_COPY_MOVE(LatestWork)

    /// Calls `work` with a Progress and then, on this thread and unless it was cancelled, `finish` with its result.
    template <typename Work, typename Finish>
    void start(const Work& work, const Finish& finish)
    {
        cancel();
        m_progress = std::make_shared<Progress>();
        m_worker.start(
            [work, progress = m_progress] {
                return progress->cancelled ? std::nullopt : std::optional(work(*progress));
            },
            [finish, progress = m_progress](const auto& result) {
                if (!progress->cancelled)
                    finish(*result);
            });
    }

    /// For work that reports as it goes.
    void post(std::function<void()> call) { m_worker.post(std::move(call)); }

    void cancel() { m_progress->cancelled = true; }
    /// Of the last work that was started.
    const Progress& progress() const { return *m_progress; }

private:
    std::shared_ptr<Progress> m_progress = std::make_shared<Progress>();
    Worker m_worker;
};

} // namespace jobgate::console
