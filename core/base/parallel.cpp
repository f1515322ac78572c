#include "base/parallel.h"

#include <QSemaphore>
#include <QThreadPool>

#include <algorithm>

namespace jobgate {

void parallelFor(std::size_t count, std::size_t grain, const std::function<void(std::size_t)>& work)
{
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t begin = next.fetch_add(grain); begin < count; begin = next.fetch_add(grain)) {
            for (std::size_t i = begin; i < std::min(count, begin + grain); ++i)
                work(i);
        }
    };
    QSemaphore finished;
    const auto help = [&] {
        drain();
        finished.release();
    };
    // Only idle threads are enlisted and the caller works too, so nested calls cannot wait on each other.
    int helpers = 0;
    while ((helpers + 1) * grain < count && helpers + 1 < QThreadPool::globalInstance()->maxThreadCount() &&
           QThreadPool::globalInstance()->tryStart(help))
        ++helpers;
    drain();
    finished.acquire(helpers);
}

} // namespace jobgate
