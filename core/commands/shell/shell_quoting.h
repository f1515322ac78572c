#pragma once

#include <string>
#include <string_view>

namespace jobgate {

/// As one word of POSIX shell text.
std::string shellQuoted(std::string_view word);

} // namespace jobgate
