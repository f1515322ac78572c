#pragma once

#include "diagnostics/source.h"

#include <bitset>
#include <string>
#include <vector>

namespace jobgate {

/// Values that were found to be secret in one place, and that nothing may give away in another.
class KnownSecrets {
public:
    /// Passes over values so short that ordinary words and numbers would be taken for them.
    explicit KnownSecrets(std::vector<std::string> values);

    const std::vector<std::string>& values() const { return m_values; }

    /// Wherever `text` repeats one, or the start of one that `quote` has cut off. Case does not count: hosts are shown
    /// in lower case, and a secret may be part of one.
    std::vector<Span> repeatsIn(std::string_view text) const;

private:
    std::size_t lengthAt(std::string_view lowerCase) const;

    /// In lower case, and sorted.
    std::vector<std::string> m_values;
    /// Of the first bytes of each, so that most places need no search.
    std::bitset<4096> m_starts;
};

} // namespace jobgate
