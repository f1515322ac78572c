#pragma once

#include <QString>

#include <string>
#include <string_view>
#include <vector>

namespace jobgate::console {

/// Matches a folded text that holds every word typed, in any order.
class Search {
public:
    explicit Search(const QString& typed);

    bool isEmpty() const { return m_words.empty(); }
    bool matches(std::string_view text) const;

private:
    std::vector<std::string> m_words;
};

} // namespace jobgate::console
