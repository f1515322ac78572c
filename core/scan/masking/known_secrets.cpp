#include "scan/masking/known_secrets.h"

#include "base/text.h"

namespace jobgate {

namespace {

constexpr std::size_t shortestKnown = 6;
/// A longer value is a whole script or key, and comparing it at every offset would take quadratic time.
constexpr std::size_t longestCompared = 512;

std::size_t startBitOf(std::string_view text)
{
    std::size_t bit = 0;
    for (const char c : text.substr(0, 4))
        bit = (bit * 61) + static_cast<unsigned char>(c);
    return bit % 4096;
}

} // namespace

KnownSecrets::KnownSecrets(std::vector<std::string> values)
{
    for (std::string& value : values) {
        if (value.size() > 2 && isAmong(value.front(), "\"'") && value.back() == value.front())
            value = value.substr(1, value.size() - 2);
        if (value.size() >= shortestKnown)
            m_starts.set(startBitOf(m_values.emplace_back(asciiLowerCase(value))));
    }
    std::ranges::sort(m_values);
    m_values.erase(std::ranges::unique(m_values).begin(), m_values.end());
}

std::vector<Span> KnownSecrets::repeatsIn(std::string_view text) const
{
    std::vector<Span> spans;
    const std::string lowerCase = m_values.empty() ? "" : asciiLowerCase(text);
    for (std::size_t at = 0; at + shortestKnown <= lowerCase.size(); ++at) {
        const std::string_view rest = std::string_view(lowerCase).substr(at);
        if (const std::size_t length = m_starts[startBitOf(rest)] ? lengthAt(rest) : 0; length > 0) {
            spans.push_back(Span::of(at, at + length));
            at += length - 1;
        }
    }
    return spans;
}

std::size_t KnownSecrets::lengthAt(std::string_view lowerCase) const
{
    // The values that share most with the text sort on either side of it.
    const auto after = std::ranges::upper_bound(m_values, lowerCase.substr(0, longestCompared), std::less<>());
    std::size_t longest = 0;
    for (auto value = after == m_values.begin() ? after : after - 1; value != m_values.end() && value <= after;
         ++value) {
        const std::size_t shared = std::ranges::mismatch(*value, lowerCase).in1 - value->begin();
        if (shared >= shortestKnown &&
            (shared >= std::min(value->size(), longestCompared) || lowerCase.substr(shared).starts_with("…")))
            longest = std::max(longest, shared);
    }
    return longest;
}

} // namespace jobgate
