#include "scan/packed/encoded_archives.h"

#include "scan/detectors/decoding.h"
#include "scan/detectors/reading.h"
#include "scan/packed/binary.h"
#include "scan/packed/budget.h"
#include "scan/packed/formats.h"

#include <array>
#include <cstring>
#include <utility>

namespace jobgate {
namespace {

/// How gzip, zip, bzip2, xz and Zstandard start in base64; and gzip in two layers of it, as Helm keeps a release. The
/// cue `Packed` has the same.
constexpr std::array<std::string_view, 6> encodedStarts{"H4sI", "UEsDB", "QlpoO", "/Td6WFoA", "KLUv/", "SDRzS"};

constexpr std::size_t shortestWrappedLine = 32;

constexpr std::size_t longestGap = 200;

constexpr bool isEncodedDigit(char c)
{
    return isBase64Digit(c) || c == '-' || c == '_';
}

/// In a large text of other base64, a few digits match by chance.
bool startsEncodedArchive(std::string_view text, std::size_t at)
{
    constexpr std::size_t probe = 16;
    const bool followsEscape = charAt(text, at - 2) == '\\' || charAt(text, at - 3) == '%';
    const auto starts = [&](std::string_view start) { return bytesAt(text, at).starts_with(start); };
    if ((isAlphanumeric(charAt(text, at - 1)) && !followsEscape) || std::ranges::none_of(encodedStarts, starts))
        return false;
    const std::string header = fromBase64(text.substr(at, probe));
    const auto byteAt = [&](std::size_t index) { return bigEndianAt(header, index, 1); };
    if (skipForward(text, at, [](char c) { return isEncodedDigit(c) || isAmong(c, "\\%"); }, probe) < at + probe)
        return false;
    switch (packingOf(header)) {
    case Packing::None:
        return header.starts_with(encodedStarts.front());
    case Packing::Gzip:
        return byteAt(3) < 32 && byteAt(8) <= 4;
    case Packing::Zip:
        return byteAt(5) == 0 && byteAt(9) == 0;
    case Packing::Zstd:
        return (byteAt(4) & 0x1B) == 0;
    default:
        return true;
    }
}

std::vector<std::size_t> encodedStartsIn(std::string_view window, Span part)
{
    std::vector<std::size_t> places;
    for (const std::string_view start : encodedStarts) {
        const std::string_view text = window.substr(0, part.end + start.size() - 1);
        for (std::size_t at = part.begin; at < text.size(); ++at) {
            const void* found = memmem(&text[at], text.size() - at, start.data(), start.size());
            if (!found)
                break;
            at = static_cast<const char*>(found) - text.data();
            if (startsEncodedArchive(window, at))
                places.push_back(at);
        }
    }
    std::ranges::sort(places);
    return places;
}

struct SpeltDigit {
    std::string_view spelling;
    std::string_view digit;
};

/// As JSON and URLs escape one.
const SpeltDigit* speltDigitAt(std::string_view text, std::size_t at)
{
    static constexpr auto digits =
        std::to_array<SpeltDigit>({{"\\/", "/"}, {"\\u002f", "/"}, {"\\u002b", "+"}, {"%2f", "/"}, {"%2b", "+"}});
    const auto* found = std::ranges::find_if(digits, [&](const SpeltDigit& d) { return hasAt(text, at, d.spelling); });
    return found == digits.end() ? nullptr : found;
}

/// What the line of an archive's first digits starts with, up to any quote: its number, a file's name, a diff's mark.
std::string_view marginBefore(std::string_view text, std::size_t at)
{
    const std::size_t line = lineStart(text, at, longestGap);
    std::string_view margin = between(text, line, at);
    if (const std::size_t escape = margin.rfind("\\n"); escape != std::string_view::npos)
        margin.remove_prefix(escape + 2);
    else if (!isLineEnd(charAt(text, line - 1)))
        return {};
    return margin.substr(0, margin.find_first_of("\"'`"));
}

std::size_t pastTabsAndSpaces(std::string_view text, std::size_t at)
{
    while (isBlank(charAt(text, at)) || hasAt(text, at, "\\t"))
        at += text[at] == '\\' ? 2 : 1;
    return at;
}

/// Past as much of `margin` as the line at `at` repeats, with other numbers. Of a part that could be the line's first
/// digits, it takes only a diff's mark or the whole margin.
std::size_t pastMargin(std::string_view text, std::size_t at, std::string_view margin)
{
    std::size_t sure = at;
    for (std::size_t in = 0; in < margin.size();) {
        const char c = margin[in];
        if (const std::size_t next = pastTabsAndSpaces(margin, in); next > in) {
            in = next;
            const std::size_t before = std::exchange(at, pastTabsAndSpaces(bytesAt(text, 0, at + longestGap), at));
            sure = at > before ? at : sure;
        } else if (isDigit(c) && isDigit(charAt(text, at))) {
            in = skipForward(margin, in, isDigit);
            at = skipForward(text, at, isDigit, longestGap);
        } else if (c == charAt(text, at) || (in > 0 && isAmong(c, ":-") && isAmong(charAt(text, at), ":-"))) {
            // grep puts `-` for `:` in the lines around a match.
            ++at;
            ++in;
            sure = !isEncodedDigit(c) || (in == 1 && isAmong(c, "+-")) || in == margin.size() ? at : sure;
        } else {
            break;
        }
    }
    return sure;
}

/// Past what may stand between two lines of digits: a line end in any spelling, the quotes and signs that join
/// strings, the marks of a comment, and the first line's margin.
std::size_t pastGap(std::string_view text, std::size_t begin, std::string_view margin)
{
    static constexpr std::array<std::string_view, 8> words{"\\n",   "\\r",   "&#10;", "&#13;",
                                                           "&#xa;", "&#xd;", "%0a",   "%0d"};
    bool isBetweenQuotes = false;
    std::size_t at = begin;
    while (at < text.size() && at - begin < longestGap) {
        const char c = text[at];
        const auto* word = std::ranges::find_if(words, [&](std::string_view one) { return hasAt(text, at, one); });
        const bool joins = isBetweenQuotes && (isAmong(c, "+,.") || (c == 'b' && isQuoteMark(charAt(text, at + 1))));
        if (word == words.end() && !isSpace(c) && !isQuoteMark(c) && !isAmong(c, "\\#>*") && !joins)
            break;
        isBetweenQuotes = isBetweenQuotes != isQuoteMark(c);
        at += word == words.end() ? 1 : word->size();
        if (word != words.end() || isLineEnd(c))
            at = pastMargin(text, at, margin);
    }
    return isBetweenQuotes ? begin : at;
}

/// Whether what looks like more of an archive's digits, and not like a path or a hash, starts soon after `at`.
bool digitsResumeAfter(std::string_view text, std::size_t at)
{
    for (const std::size_t last = std::min(at + longestGap, text.size()); at < last; ++at) {
        const std::string_view run = between(text, at, skipForward(text, at, isEncodedDigit, longestGap));
        if (startsEncodedArchive(text, at))
            return false;
        const auto isCommon = [&](auto isKind) { return std::ranges::count_if(run, isKind) > std::ssize(run) / 5; };
        if (run.size() >= shortestWrappedLine && isCommon(isUpper) && isCommon(isLower))
            return true;
        at += run.size();
    }
    return false;
}

EncodedArchives::Extent extentOf(std::size_t digits, std::string_view text, std::size_t end)
{
    using enum EncodedArchives::Extent;
    constexpr std::size_t longestSample = 64;
    const bool endsInDots = hasAt(text, end, "...") || hasAt(text, end, "…");
    if (endsInDots && digits <= 4 * longestSample)
        return Sample;
    if (digitsResumeAfter(text, end))
        return Interrupted;
    if (endsInDots)
        return Start;
    return digits <= longestSample ? Sample : Whole;
}

} // namespace

void EncodedArchives::read(std::string_view window, Span part, Position start)
{
    std::size_t done = m_isOpen ? readDigits(window, part.begin + m_overshoot, part.end) : 0;
    std::size_t counted = 0;
    for (const std::size_t at : encodedStartsIn(window, part)) {
        if (at < done || m_isCutOff || m_found.size() > memberCountLimit)
            continue;
        start = advanced(start, window, std::exchange(counted, at), at);
        m_found.push_back({start.line, Span::of(at, at)});
        m_digitsInLine = 0;
        m_margin = marginBefore(window, at);
        done = readDigits(window, at, part.end);
    }
}

std::size_t EncodedArchives::readDigits(std::string_view window, std::size_t at, std::size_t end)
{
    for (m_isOpen = true; m_isOpen && at < end;) {
        std::string_view digits = between(window, at, skipForward(window, at, isEncodedDigit, end - at));
        if (!digits.empty()) {
            at += digits.size();
        } else if (const SpeltDigit* spelt = speltDigitAt(window, at)) {
            digits = spelt->digit;
            at += spelt->spelling.size();
        } else {
            const std::size_t next = pastGap(window, at, m_margin);
            m_isOpen = next > at && std::exchange(m_digitsInLine, 0) >= shortestWrappedLine &&
                       isEncodedDigit(charAt(window, next)) && !startsEncodedArchive(window, next);
            at = m_isOpen ? next : at;
        }
        m_isCutOff = !m_mayHold(digits.size());
        m_isOpen = m_isOpen && !m_isCutOff;
        m_digits += digits;
        m_digitsInLine += digits.size();
    }
    m_isOpen = m_isOpen && end < window.size();
    if (m_isOpen) {
        m_overshoot = at - end;
    } else {
        Found& found = m_found.back();
        found.extent = extentOf(m_digits.size(), window, at);
        found.bytes = fromBase64(std::exchange(m_digits, {}));
        found.span.end = static_cast<std::uint32_t>(std::min(at, window.size()));
    }
    return at;
}

std::vector<EncodedArchives::Found> archivesEncodedIn(std::string_view text)
{
    EncodedArchives archives([](std::size_t) { return true; });
    archives.read(text, Span::of(0, text.size()), {});
    return archives.take();
}

} // namespace jobgate
