#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace jobgate {

/// Shared between long work and whoever watches it from another thread.
struct Progress {
    std::atomic<std::size_t> done = 0;
    /// Zero until the amount of work is known.
    std::atomic<std::size_t> total = 0;
    std::atomic<bool> cancelled = false;
};

/// Calls `work` once for each index below `count`, on all cores and in no set order, and returns when all are done.
/// `grain` indices are handed out at a time; no thread is started for a count within one grain.
void parallelFor(std::size_t count, std::size_t grain, const std::function<void(std::size_t)>& work);

} // namespace jobgate
