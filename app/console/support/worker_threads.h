#pragma once

#include <QThreadPool>

namespace jobgate::console {

/// The allocator keeps freed verdicts' memory for the thread that made them, until that thread ends.
inline constexpr int idleThreadMilliseconds = 20;

/// Has a pool do its tasks one after another.
inline void makeSerial(QThreadPool& pool)
{
    pool.setMaxThreadCount(1);
    pool.setExpiryTimeout(idleThreadMilliseconds);
}

} // namespace jobgate::console
