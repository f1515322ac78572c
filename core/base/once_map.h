#pragma once

#include "base/text.h"

#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <mutex>
#include <optional>

namespace jobgate {

/// Makes the value for each key once, whichever threads ask. Values keep their addresses.
///
/// Most cards ask about the same few files, and threads that take a lock to read slow each other down. So this is a
/// tree that only grows, branching on a few bits of the hash at each level, where a reader writes nothing.
template <typename T>
class OnceMap {
public:
    OnceMap() = default;
    OnceMap(const OnceMap&) = delete;
    OnceMap& operator=(const OnceMap&) = delete;

    template <typename Make>
    const T& get(std::string_view key, const Make& make)
    {
        Slot& slot = slotFor(key);
        if (!slot.made.load(std::memory_order_acquire)) {
            // Only threads that want this very key wait for it to be made.
            const std::lock_guard lock(slot.making);
            if (!slot.value)
                slot.value.emplace(make());
            slot.made.store(true, std::memory_order_release);
        }
        return *slot.value;
    }

    /// Every value that has been made by now.
    template <typename Visit>
    void forEach(const Visit& visit) const
    {
        visitBelow(m_top, visit);
    }

private:
    static constexpr int bitsALevel = 3;
    struct Slot;

    struct Branches : std::array<std::atomic<Slot*>, 1 << bitsALevel> {
        ~Branches()
        {
            for (const auto& branch : *this)
                delete branch.load();
        }
    };

    struct Slot {
        std::size_t hash;
        std::string key;
        Branches below = {};
        std::atomic<bool> made = false;
        std::optional<T> value = {};
        std::mutex making = {};
    };

    Slot& slotFor(std::string_view key)
    {
        const std::size_t hash = StringHash()(key);
        Branches* branches = &m_top;
        for (std::size_t bits = hash;; bits = std::rotr(bits, bitsALevel)) {
            std::atomic<Slot*>& branch = (*branches)[bits % branches->size()];
            Slot* slot = branch.load(std::memory_order_acquire);
            if (!slot) {
                std::unique_ptr<Slot> fresh(new Slot{hash, std::string(key)});
                if (branch.compare_exchange_strong(slot, fresh.get()))
                    return *fresh.release();
            }
            if (slot->hash == hash && slot->key == key)
                return *slot;
            branches = &slot->below;
        }
    }

    template <typename Visit>
    static void visitBelow(const Branches& branches, const Visit& visit)
    {
        for (const Slot* slot : branches) {
            if (slot && slot->made)
                visit(*slot->value);
            if (slot)
                visitBelow(slot->below, visit);
        }
    }

    Branches m_top = {};
};

} // namespace jobgate
