#include "policy/shown.h"

#include "scan/mask.h"

namespace jobgate {

std::string shownText(std::string_view text, const Policy& policy)
{
    return text.empty() ? "" : printable(masked(text, policy.scanner()));
}

std::string quotedValue(const PolicyEntry& entry, const Policy& policy)
{
    return quote(masked(entry.value, policy.scanner()));
}

std::string_view cardsOf(const PolicyEntry& exception)
{
    const std::string_view pattern = exception.cards;
    const bool isName = pattern.starts_with("**/") && split(pattern, "/").size() == 2;
    return pattern.substr(isName ? 3 : 0);
}

std::string originOf(const PolicyEntry& entry)
{
    return entry.isBuiltIn() ? "built in" : entry.place.pathAndLine();
}

} // namespace jobgate
