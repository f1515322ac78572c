#pragma once

#include <string>
#include <string_view>

namespace jobgate {

/// Pads printable text with spaces to a number of characters.
std::string padded(std::string_view text, std::size_t width);

/// How many terminal columns printable text takes.
std::size_t columnsOf(std::string_view text);

} // namespace jobgate
