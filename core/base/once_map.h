#pragma once

#include "base/text.h"

#include <array>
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
        // Only threads that want this very key wait for it to be made.
        const std::lock_guard lock(slot.making);
        if (!slot.value)
            slot.value.emplace(make());
        return *slot.value;
    }

    /// Not while another thread may call `get`.
    template <typename Visit>
    void forEach(const Visit& visit) const
    {
        for (const Shard& shard : m_shards) {
            for (const auto& [key, slot] : shard.entries)
                visit(*slot.value);
        }
    }

private:
    struct Slot {
        std::mutex making;
        std::optional<T> value;
    };
    struct Shard {
        std::mutex mutex;
        StringMap<Slot> entries;
    };

    Slot& slotFor(std::string_view key)
    {
        Shard& shard = m_shards.at(StringHash()(key) % m_shards.size());
        const std::lock_guard lock(shard.mutex);
        const auto found = shard.entries.find(key);
        return found == shard.entries.end() ? shard.entries[std::string(key)] : found->second;
    }

    std::array<Shard, 64> m_shards;
};

} // namespace jobgate
