#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace jobgate {

struct Replacement {
    std::string_view from;
    std::string_view to;
};

/// Works in one pass, so what is put in is not replaced again. The first that fits wins.
std::string withReplacements(std::string_view text, std::initializer_list<Replacement> replacements);

} // namespace jobgate
