#include "guard/shell_quoting.h"

#include "base/text.h"

namespace jobgate {

std::string shellQuoted(std::string_view word)
{
    const auto isPlain = [](char c) { return isAlphanumeric(c) || containsAnyOf({&c, 1}, "/._-"); };
    if (!word.empty() && std::ranges::all_of(word, isPlain))
        return std::string(word);
    std::string quoted = "'";
    for (const char c : word)
        quoted += c == '\'' ? std::string_view(R"('\'')") : std::string_view(&c, 1);
    return quoted + "'";
}

} // namespace jobgate
