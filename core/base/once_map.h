#pragma once

#include "base/text.h"

#include <array>
#include <atomic>
#include <mutex>
#include <optional>

namespace jobgate {

/// Makes the value for each key once, whichever threads ask. Values keep their addresses.
template <typename T>
class OnceMap {
public:
    template <typename Make>
    const T& get(std::string_view key, const Make& make)
    {
        Slot& slot = slotFor(key);
        if (!slot.made) {
            // Only threads that want this very key wait for it to be made.
            const std::lock_guard lock(slot.making);
            if (!slot.value)
                slot.value.emplace(make());
            slot.made = true;
        }
        return *slot.value;
    }

    /// Every value that has been made by now.
    template <typename Visit>
    void forEach(const Visit& visit) const
    {
        for (const Shard& shard : m_shards) {
            const std::lock_guard lock(shard.mutex);
            for (const auto& [key, slot] : shard.byKey) {
                if (slot.made)
                    visit(*slot.value);
            }
        }
    }

private:
    struct Slot {
        std::atomic<bool> made = false;
        std::optional<T> value;
        std::mutex making;
    };

    /// Threads that ask for different keys seldom share a lock.
    struct Shard {
        mutable std::mutex mutex;
        StringMap<Slot> byKey;
    };

    Slot& slotFor(std::string_view key)
    {
        Shard& shard = m_shards[StringHash()(key) % m_shards.size()];
        const std::lock_guard lock(shard.mutex);
        const auto known = shard.byKey.find(key);
        return known != shard.byKey.end() ? known->second : shard.byKey[std::string(key)];
    }

    std::array<Shard, 64> m_shards;
};

} // namespace jobgate
