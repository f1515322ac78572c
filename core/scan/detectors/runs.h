#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace jobgate {

/// The shortest run of base64 that is sure to be noticed.
inline constexpr std::size_t leastBase64Digits = 24;

/// Places, in rising order, inside the things that have no fixed word for a pattern to look for.
struct Runs {
    /// The start of 16 base64 digits of mixed case.
    std::vector<std::uint32_t> base64;
    /// The start of 16 bytes of which enough are digits for a telephone, card or account number.
    std::vector<std::uint32_t> digits;
};

/// One pass in vector registers, which takes a third of the time that patterns for the same would.
Runs runsIn(std::string_view text);

} // namespace jobgate
