#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace jobgate {

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

constexpr bool isUpper(char c)
{
    return c >= 'A' && c <= 'Z';
}

constexpr bool isLower(char c)
{
    return c >= 'a' && c <= 'z';
}

constexpr bool isLetter(char c)
{
    return isLower(c) || isUpper(c);
}

constexpr bool isAlphanumeric(char c)
{
    return isLetter(c) || isDigit(c);
}

constexpr bool isSpace(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

constexpr bool isAscii(char c)
{
    return static_cast<unsigned char>(c) < 0x80;
}

constexpr bool isContinuationByte(char c)
{
    return (static_cast<unsigned char>(c) & 0xC0) == 0x80;
}

/// Where the character starts that has the byte at `offset`.
std::size_t characterStart(std::string_view text, std::size_t offset);

constexpr char toLower(char c)
{
    return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr bool isAmong(char c, std::string_view characters)
{
    // Without an early exit, a literal list compiles to a few comparisons.
    bool found = false;
    for (const char other : characters)
        found |= c == other;
    return found;
}

/// `std::ranges::count_if`, in sums of one byte each, of which the compiler fits many into a register.
constexpr std::size_t countBytes(std::string_view text, auto fits)
{
    constexpr std::size_t mostInSum = 240;
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); at += mostInSum) {
        unsigned char sum = 0;
        for (const char c : text.substr(at, mostInSum))
            sum = static_cast<unsigned char>(sum + (fits(c) ? 1 : 0));
        count += sum;
    }
    return count;
}

constexpr bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

constexpr bool containsAnyOf(std::string_view text, std::string_view characters)
{
    return std::ranges::any_of(text, [&](char c) { return isAmong(c, characters); });
}

constexpr bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices)
{
    for (const std::string_view choice : choices) { // NOLINT(readability-use-anyofallof): a plain loop is inlined
        if (choice == text)
            return true;
    }
    return false;
}

/// Whether `word` is one of the space-separated words of `list`.
constexpr bool isListed(std::string_view word, std::string_view list)
{
    for (std::size_t at = list.find(word); at < list.size() && !word.empty(); at = list.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' '))
            return !contains(word, " ");
    }
    return false;
}

constexpr bool isNumber(std::string_view text)
{
    return !text.empty() && std::ranges::all_of(text, isDigit);
}

inline void appendPart(std::string& out, std::string_view part)
{
    out += part;
}

inline void appendPart(std::string& out, std::integral auto number)
{
    out += std::to_string(number);
}

/// Joins strings and whole numbers.
template <typename... Parts>
std::string concat(const Parts&... parts)
{
    std::string out;
    (appendPart(out, parts), ...);
    return out;
}

template <typename Range>
std::string joined(const Range& parts, std::string_view separator)
{
    std::string out;
    std::string_view gap;
    for (const auto& part : parts) {
        out.append(gap).append(part);
        gap = separator;
    }
    return out;
}

/// Takes the first run that holds no separator, and what precedes it, off `text`. Empty if there is none.
constexpr std::string_view takePiece(std::string_view& text, std::string_view separators)
{
    const auto separates = [&](char c) { return isAmong(c, separators); };
    const auto* begin = std::ranges::find_if_not(text, separates);
    const std::string_view piece(begin, std::find_if(begin, text.end(), separates));
    text = {piece.end(), text.end()};
    return piece;
}

/// The non-empty runs between any of the separator characters.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Without white space at either end, the no-break and zero-width kinds that pasting brings included.
std::string_view trimmed(std::string_view text);

/// With A to Z in lower case. Unlike `folded`, this keeps every offset.
std::string asciiLowerCase(std::string_view text);

/// With its first letter in upper case, if that is one of a to z.
std::string capitalised(std::string_view text);

/// For comparing without regard to case or Unicode composition.
std::string folded(std::string_view text);

/// Whether `text` is valid UTF-8.
bool isUtf8(std::string_view text);

/// Safe for a terminal or a screen: control, invisible and direction-changing characters and bytes that are not
/// UTF-8 are spelt out, as in `<U+202E>`.
std::string printable(std::string_view text);

/// A user's value inside a message: printable, cut to a readable length, between backticks. The result holds no other
/// backtick, so a screen can set the value in another typeface.
std::string quote(std::string_view value);

/// "`a`, `b` and 3 more".
template <typename Range>
std::string someOf(const Range& names)
{
    constexpr std::size_t most = 3;
    std::vector<std::string> quoted;
    for (const auto& name : names) {
        if (quoted.size() < most)
            quoted.push_back(quote(name));
    }
    return joined(quoted, ", ") + (names.size() > most ? concat(" and ", names.size() - most, " more") : "");
}

/// "1 job", "2 jobs"; `many` is for nouns that do not just add an s.
std::string counted(std::size_t count, std::string_view one, std::string_view many = {});

/// The same for a count that may run into millions: "25,732 tokens".
std::string countedInGroups(std::int64_t count, std::string_view one);

struct StringHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};

/// A map that is searched by string_view without a copy.
template <typename T>
using StringMap = std::unordered_map<std::string, T, StringHash, std::equal_to<>>;

} // namespace jobgate
