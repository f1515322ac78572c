#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace jobgate {

struct Escape {
    std::string_view text;
    std::string_view replacement;
};

/// Replaces in one pass, so that no replacement is escaped again. The first escape that fits wins.
std::string withEscapes(std::string_view text, std::initializer_list<Escape> escapes);

} // namespace jobgate
