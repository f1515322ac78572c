#include "commands/shell/shell_quoting.h"

#include "base/replacing.h"
#include "base/text.h"

namespace jobgate {

std::string shellQuoted(std::string_view word)
{
    const auto isPlain = [](char c) { return isAlphanumeric(c) || isAmong(c, "/._-"); };
    if (!word.empty() && std::ranges::all_of(word, isPlain))
        return std::string(word);
    return concat("'", withReplacements(word, {{"'", R"('\'')"}}), "'");
}

} // namespace jobgate
