#include "scan/runs.h"

#include "base/text.h"

#include <array>
#include <bit>
#include <cstring>

namespace jobgate {
namespace {

using Lanes = unsigned char __attribute__((vector_size(16)));

// Each byte of the text is given a weight, so that one sum over 8 of them answers both questions.
constexpr unsigned digitWeight = 1;
constexpr unsigned foreignWeight = 16;
constexpr unsigned leastDigitsInRun = 7;

/// The sums of the weights in each half of 16 bytes.
std::array<unsigned, 2> weighed(Lanes bytes)
{
    const auto digit = (bytes - '0') < 10;
    const auto isBase64 = (((bytes | 0x20) - 'a') < 26) | digit | ((bytes | 4) == '/');
    const auto halves =
        std::bit_cast<std::array<std::uint64_t, 2>>((digit & digitWeight) | (~isBase64 & foreignWeight));
    const auto sum = [](std::uint64_t half) { return static_cast<unsigned>((half * 0x0101010101010101) >> 56); };
    return {sum(halves[0]), sum(halves[1])};
}

bool areAllBase64(unsigned first, unsigned second)
{
    return (first | second) < foreignWeight;
}

bool holdManyDigits(unsigned first, unsigned second)
{
    return (first % foreignWeight) + (second % foreignWeight) >= leastDigitsInRun;
}

/// Digests and long names in code are of one case, or nearly.
bool hasMixedCase(std::string_view digits)
{
    const auto lower = std::ranges::count_if(digits, isLower);
    return lower >= 1 && lower <= 12 && std::ranges::any_of(digits, isUpper);
}

/// Notes what the 16 bytes around `middle` are, given the sums for each side of it.
[[gnu::noinline]] void noteStretch(Runs& runs, std::string_view text, std::size_t middle, unsigned first,
                                   unsigned second)
{
    const auto start = static_cast<std::uint32_t>(std::max<std::size_t>(middle, 8) - 8);
    if (areAllBase64(first, second) && hasMixedCase(text.substr(start, 16)))
        runs.base64.push_back(start);
    if (holdManyDigits(first, second))
        runs.digits.push_back(start);
}

} // namespace

Runs runsIn(std::string_view text)
{
    Runs runs;
    unsigned previous = foreignWeight;
    const auto take = [&](std::size_t at, Lanes bytes) {
        const auto [low, high] = weighed(bytes);
        if (areAllBase64(previous, low) || holdManyDigits(previous, low))
            noteStretch(runs, text, at, previous, low);
        if (areAllBase64(low, high) || holdManyDigits(low, high))
            noteStretch(runs, text, at + 8, low, high);
        previous = high;
    };
    std::size_t at = 0;
    for (Lanes bytes{}; at + sizeof bytes <= text.size(); at += sizeof bytes) {
        std::memcpy(&bytes, text.data() + at, sizeof bytes);
        take(at, bytes);
    }
    std::array<char, sizeof(Lanes)> tail{};
    text.copy(tail.data(), tail.size(), at);
    take(at, std::bit_cast<Lanes>(tail));
    return runs;
}

} // namespace jobgate
