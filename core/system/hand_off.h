#pragma once

#include <atomic>
#include <functional>

namespace jobgate {

/// Called on both sides where work passes between threads through Qt, whose locks ThreadSanitizer cannot see. It
/// repeats the order that Qt gives in a way that can be seen.
inline void noteHandOff()
{
    static std::atomic<unsigned> handOffs = 0;
    handOffs.fetch_add(1, std::memory_order_acq_rel);
}

/// A task for a QThreadPool, with both sides of its start noted.
std::function<void()> handedOff(const auto& work)
{
    std::function<void()> task = [work] {
        noteHandOff();
        work();
    };
    noteHandOff();
    return task;
}

} // namespace jobgate
