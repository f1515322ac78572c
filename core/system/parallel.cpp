#include "system/parallel.h"

#include "system/hand_off.h"

#include <QSemaphore>
#include <QThreadPool>

#include <algorithm>
#include <exception>
#include <memory>

namespace jobgate {

void parallelFor(std::size_t count, std::size_t grain, const std::function<void(std::size_t)>& work)
{
    if (count <= grain) {
        for (std::size_t i = 0; i < count; ++i)
            work(i);
        return;
    }
    // The caller waits for the work and not for its helpers, since Qt does not tell when the system refuses a thread.
    // One that starts late finds nothing left, and touches only this.
    struct Shared {
        std::atomic<std::size_t> next = 0;
        QSemaphore finished;
        std::atomic_flag hasThrown;
        std::exception_ptr thrown;
    };
    const auto shared = std::make_shared<Shared>();
    const auto drain = [shared, count, grain, &work] {
        int done = 0;
        for (std::size_t begin = shared->next.fetch_add(grain); begin < count; begin = shared->next.fetch_add(grain)) {
            const std::size_t end = std::min(count, begin + grain);
            try {
                for (std::size_t i = begin; i < end; ++i)
                    work(i);
            } catch (...) {
                if (!shared->hasThrown.test_and_set())
                    shared->thrown = std::current_exception();
            }
            done += static_cast<int>(end - begin);
        }
        noteHandOff();
        shared->finished.release(done);
    };
    // Only idle threads are enlisted and the caller works too, so nested calls cannot wait on each other.
    QThreadPool& pool = *QThreadPool::globalInstance();
    int threads = 1;
    while (threads * grain < count && threads < pool.maxThreadCount() && pool.tryStart(handedOff(drain)))
        ++threads;
    drain();
    shared->finished.acquire(static_cast<int>(count));
    noteHandOff();
    if (shared->thrown)
        std::rethrow_exception(shared->thrown);
}

} // namespace jobgate
