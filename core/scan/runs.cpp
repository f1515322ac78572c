#include "scan/runs.h"

#include "base/text.h"

#include <array>
#include <bit>

// The loops over a block have fixed lengths and no branches, so that the compiler runs them in vector registers.
namespace jobgate {
namespace {

template <std::size_t Count>
using Weights = std::array<std::uint8_t, Count>;

constexpr std::size_t blockSize = 512;
constexpr std::size_t halfStretch = 8;

// Each byte is given a weight, so that one sum over half a stretch answers both questions.
constexpr std::uint8_t digitWeight = 1;
constexpr std::uint8_t foreignWeight = 16;
constexpr std::uint8_t leastDigitsInStretch = 7;

/// For each stretch that ends in a block, 1 or 0.
using MarkRow = std::array<char, blockSize / halfStretch>;

struct Marks {
    MarkRow allBase64;
    MarkRow manyDigits;
};

std::uint8_t weightOf(std::uint8_t byte)
{
    const auto isBelow = [](int offset, std::uint8_t count) { return static_cast<std::uint8_t>(offset) < count; };
    const std::uint8_t asSign = (byte | 4) == '/' ? 0 : foreignWeight;
    const std::uint8_t asLetter = isBelow((byte | 0x20) - 'a', 26) ? 0 : foreignWeight;
    return isBelow(byte - '0', 10) ? digitWeight : asSign & asLetter;
}

template <std::size_t Count>
Weights<Count / 2> pairSums(const Weights<Count>& weights)
{
    Weights<Count / 2> sums;
    for (std::size_t i = 0; i < sums.size(); ++i)
        sums[i] = static_cast<std::uint8_t>(weights[2 * i] + weights[(2 * i) + 1]);
    return sums;
}

/// `carried` is the sum for the half stretch before the block.
#ifdef __x86_64__
[[gnu::target_clones("arch=x86-64-v4", "avx2", "default")]]
#endif
Marks marksIn(const char* block, std::uint8_t& carried)
{
    Weights<blockSize> weights;
    for (std::size_t i = 0; i < blockSize; ++i)
        weights[i] = weightOf(block[i]);
    Weights<(blockSize / halfStretch) + 1> sums;
    sums.front() = carried;
    std::ranges::copy(pairSums(pairSums(pairSums(weights))), sums.begin() + 1);
    carried = sums.back();

    Marks marks;
    for (std::size_t i = 0; i + 1 < sums.size(); ++i) {
        const auto digits = static_cast<std::uint8_t>((sums[i] % foreignWeight) + (sums[i + 1] % foreignWeight));
        marks.allBase64[i] = static_cast<std::uint8_t>(sums[i] | sums[i + 1]) < foreignWeight ? 1 : 0;
        marks.manyDigits[i] = digits >= leastDigitsInStretch ? 1 : 0;
    }
    return marks;
}

void forEachMarked(const MarkRow& marks, std::size_t block, auto take)
{
    // Marks are rare, so they are looked for eight at a time.
    const auto groups = std::bit_cast<std::array<std::uint64_t, sizeof marks / 8>>(marks);
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (std::size_t i = 8 * group; groups[group] != 0 && i < 8 * (group + 1); ++i) {
            if (marks[i] != 0)
                take(static_cast<std::uint32_t>(std::max(block + (i * halfStretch), halfStretch) - halfStretch));
        }
    }
}

/// Digests and long names in code are of one case, or nearly.
bool hasMixedCase(const char* start)
{
    const std::string_view stretch(start, 2 * halfStretch);
    const std::size_t lower = countBytes(stretch, [](char c) { return isLower(c); });
    return lower >= 1 && lower <= 12 && countBytes(stretch, [](char c) { return isUpper(c); }) > 0;
}

} // namespace

Runs runsIn(std::string_view text)
{
    Runs runs;
    std::uint8_t carried = foreignWeight;
    std::array<char, blockSize> tail{};
    for (std::size_t at = 0; at < text.size(); at += blockSize) {
        const bool isWhole = text.size() - at >= blockSize;
        if (!isWhole)
            text.copy(tail.data(), tail.size(), at);
        const Marks marks = marksIn(isWhole ? text.data() + at : tail.data(), carried);
        forEachMarked(marks.allBase64, at, [&](std::uint32_t start) {
            if (hasMixedCase(&text[start]))
                runs.base64.push_back(start);
        });
        forEachMarked(marks.manyDigits, at, [&](std::uint32_t start) { runs.digits.push_back(start); });
    }
    return runs;
}

} // namespace jobgate
