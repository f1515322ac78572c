#include "console/support/search.h"

#include "base/text.h"

#include <algorithm>

namespace jobgate::console {

Search::Search(const QString& typed)
{
    const std::string text = folded(trimmed(typed.toStdString()));
    for (const std::string_view word : split(text, " \t"))
        m_words.emplace_back(word);
}

bool Search::matches(std::string_view text) const
{
    return std::ranges::all_of(m_words, [&](const std::string& word) { return contains(text, word); });
}

} // namespace jobgate::console
