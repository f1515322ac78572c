#pragma once

#include "base/text.h"

#include <string_view>

// Stepping through text. The limits keep the work for one match constant, even in a file that is one long line.
namespace jobgate {

inline constexpr std::size_t noLimit = std::string_view::npos;

constexpr bool isBlank(char c)
{
    return c == ' ' || c == '\t';
}

constexpr bool isLineEnd(char c)
{
    return c == '\n' || c == '\r';
}

constexpr bool isQuoteMark(char c)
{
    return c == '"' || c == '\'' || c == '`';
}

constexpr bool isWordCharacter(char c)
{
    return isAlphanumeric(c) || c == '_';
}

/// Of a key, a flag, a host or a dotted path.
constexpr bool isNameCharacter(char c)
{
    return isWordCharacter(c) || c == '-' || c == '.';
}

constexpr bool isBase64Digit(char c)
{
    return isAlphanumeric(c) || c == '+' || c == '/';
}

constexpr bool isHexDigit(char c)
{
    return isDigit(c) || (toLower(c) >= 'a' && toLower(c) <= 'f');
}

/// A line end stands for what is outside the text, on either side.
constexpr char charAt(std::string_view text, std::size_t at)
{
    return at < text.size() ? text[at] : '\n';
}

constexpr std::size_t skipForward(std::string_view text, std::size_t at, auto accepts, std::size_t limit = noLimit)
{
    for (; at < text.size() && limit > 0 && accepts(text[at]); --limit)
        ++at;
    return at;
}

constexpr std::size_t skipBackward(std::string_view text, std::size_t at, auto accepts, std::size_t limit = noLimit)
{
    for (; at > 0 && limit > 0 && accepts(text[at - 1]); --limit)
        --at;
    return at;
}

constexpr std::size_t lineStart(std::string_view text, std::size_t at, std::size_t limit = noLimit)
{
    return skipBackward(text, at, [](char c) { return !isLineEnd(c); }, limit);
}

constexpr std::size_t lineEnd(std::string_view text, std::size_t at, std::size_t limit = noLimit)
{
    return skipForward(text, at, [](char c) { return !isLineEnd(c); }, limit);
}

constexpr std::string_view between(std::string_view text, std::size_t begin, std::size_t end)
{
    return begin < std::min(end, text.size()) ? text.substr(begin, end - begin) : std::string_view();
}

/// Whether `word`, which is in lower case, stands at `at` in any case.
constexpr bool hasAt(std::string_view text, std::size_t at, std::string_view word)
{
    if (at > text.size() || text.size() - at < word.size())
        return false;
    for (const char letter : word) {
        if (toLower(text[at++]) != letter)
            return false;
    }
    return true;
}

constexpr bool containsAnyPart(std::string_view text, std::initializer_list<std::string_view> parts)
{
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

constexpr bool endsWithAny(std::string_view text, std::initializer_list<std::string_view> endings)
{
    return std::ranges::any_of(endings, [&](std::string_view ending) { return text.ends_with(ending); });
}

} // namespace jobgate
