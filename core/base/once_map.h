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

    using Entry = typename StringMap<Slot>::value_type;

    /// Threads that ask for different keys seldom share a lock.
    struct Shard {
        mutable std::mutex mutex;
        StringMap<Slot> byKey;
    };

    Slot& slotFor(std::string_view key)
    {
        const std::size_t hash = StringHash()(key);
        // Taking a lock moves its memory between the cores, so a key that many ask for is found without one.
        std::atomic<Entry*>& recent = m_recent[hash % m_recent.size()];
        if (Entry* entry = recent; entry && entry->first == key)
            return entry->second;
        Shard& shard = m_shards[hash % m_shards.size()];
        const std::lock_guard lock(shard.mutex);
        auto known = shard.byKey.find(key);
        if (known == shard.byKey.end())
            known = shard.byKey.try_emplace(std::string(key)).first;
        recent = &*known;
        return known->second;
    }

    std::array<std::atomic<Entry*>, 1024> m_recent{};
    std::array<Shard, 64> m_shards;
};

} // namespace jobgate
