#pragma once

#include "system/parallel.h"

#include <QThreadPool>

#include <memory>

namespace jobgate::console {

/// Work off the UI thread, of which only the last that was asked for matters.
class LatestWork {
public:
    explicit LatestWork(QObject* owner = nullptr) : m_pool(owner) { m_pool.setMaxThreadCount(1); }
    ~LatestWork() { cancel(); }
    Q_DISABLE_COPY_MOVE(LatestWork)

    /// Calls `work` with a Progress and then, on this thread and unless it was cancelled, `finish` with its result.
    template <typename Work, typename Finish>
    void start(const Work& work, const Finish& finish)
    {
        cancel();
        m_progress = std::make_shared<Progress>();
        m_pool.start([this, work, finish, progress = m_progress] {
            if (progress->cancelled)
                return;
            QMetaObject::invokeMethod(&m_pool, [finish, progress, result = work(*progress)] {
                if (!progress->cancelled)
                    finish(result);
            });
        });
    }

    void cancel() { m_progress->cancelled = true; }
    /// Of the last work that was started.
    const Progress& progress() const { return *m_progress; }

private:
    std::shared_ptr<Progress> m_progress = std::make_shared<Progress>();
    QThreadPool m_pool;
};

} // namespace jobgate::console
