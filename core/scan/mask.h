#pragma once

#include "scan/scanner.h"

#include <span>

// The one way in which text that may hold a secret is made fit to show.
namespace jobgate {

/// What stands for a masked value, whatever its length.
inline constexpr std::string_view maskRun = "••••••••";

/// All that the scanner finds, and every literal that is given to a secret's name, however weak it looks or broken
/// its syntax is. References such as `secret:NAME` stay. The spans are sorted and do not touch.
std::vector<Span> spansToMask(std::string_view text, const Scanner& scanner = Scanner::builtIn());

/// Puts `maskRun` in place of each line's part of each span; line ends and indentation stay. The spans may be in any
/// order, and overlap.
std::string masked(std::string_view text, std::span<const Span> spans);

std::string masked(std::string_view text, const Scanner& scanner = Scanner::builtIn());

} // namespace jobgate
