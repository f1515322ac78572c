#pragma once

#include "scan/masking/mask.h"

// Text from a packet or a program, made fit to show.
namespace jobgate {

/// A program's output without colour codes and NUL bytes, either of which could hide a secret from the scan.
std::string plainOutput(std::string_view bytes);

/// A line that is masked already: tabs become spaces, and what cannot be seen is spelt out.
std::string displayLine(std::string_view line);

} // namespace jobgate
