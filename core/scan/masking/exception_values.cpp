#include "scan/masking/exception_values.h"

#include "base/names.h"
#include "scan/detectors/reading.h"
#include "scan/fingerprints.h"

#include <optional>
#include <span>

namespace jobgate {
namespace {

constexpr std::size_t longestKeyOrIndent = 64;

/// A key of a map, as far as the characters around it tell.
struct WrittenKey {
    std::string_view name;
    std::size_t begin;
    /// Just after its colon.
    std::size_t valueBegin;
    /// From `leadOf`.
    char lead;
    bool startsLine;
};

/// The `+` or `-` in a diff's first column counts as indentation.
std::size_t pastIndent(std::string_view text, std::size_t line)
{
    return skipForward(text, line + (isAmong(charAt(text, line), "+-") ? 1 : 0), isBlank);
}

bool isFirstInLine(std::string_view text, std::size_t at)
{
    const std::size_t line = lineStart(text, at, longestKeyOrIndent);
    return isLineEnd(charAt(text, line - 1)) && (line == at || pastIndent(text, line) == at);
}

/// The sign before a key that starts an entry or parts it from the last key, or a space.
char leadOf(std::string_view text, std::size_t key)
{
    const std::size_t sign = skipBackward(text, key, isSpace, longestKeyOrIndent) - 1;
    switch (charAt(text, sign)) {
    case '-':
        // In the first column, and far from its key, it is a diff's.
        return isFirstInLine(text, sign) && (key == sign + 2 || isBlank(charAt(text, sign - 1))) ? '-' : ' ';
    case '{':
        return isFirstInLine(text, sign) || endsWithAny(text.substr(0, skipBackward(text, sign, isBlank, 4)),
                                                        {"-", "[", ",", "exceptions:", "exceptions\":"})
                   ? '{'
                   : ' ';
    case ',':
        return ',';
    default:
        return ' ';
    }
}

std::optional<WrittenKey> keyEndingAt(std::string_view text, std::size_t colon)
{
    const std::size_t end = skipBackward(text, colon, [](char c) { return isBlank(c) || isQuoteMark(c); }, 4);
    const std::size_t name = skipBackward(text, end, isWordCharacter, longestKeyOrIndent);
    const std::size_t begin = skipBackward(text, name, isQuoteMark, 1);
    const WrittenKey key{between(text, name, end), begin, colon + 1, leadOf(text, begin), isFirstInLine(text, begin)};
    const bool isInPassword =
        key.lead == ',' && begin == name && !isSpace(charAt(text, begin - 1)) && !isSpace(charAt(text, colon + 1));
    return !key.name.empty() && (key.startsLine || (key.lead != ' ' && !isInPassword)) ? std::optional(key)
                                                                                       : std::nullopt;
}

/// The rest of the key's line and the deeper lines below it, up to `limit`.
Span valueOf(std::string_view text, const WrittenKey& key, std::size_t limit)
{
    text = text.substr(0, limit);
    const std::size_t column = key.begin - lineStart(text, key.begin, longestKeyOrIndent);
    std::size_t end = lineEnd(text, key.valueBegin);
    for (std::size_t line = skipForward(text, end, isLineEnd); line < text.size();
         line = skipForward(text, end, isLineEnd)) {
        if (pastIndent(text, line) - line <= column)
            break;
        end = lineEnd(text, line);
    }
    return Span::of(std::min(skipForward(text, key.valueBegin, isSpace), end), end);
}

/// A value's first words, without quotes; empty if more follows than a comment or the signs that end an entry.
std::string_view plainWordsOf(std::string_view value)
{
    const std::size_t begin = skipForward(value, 0, [](char c) { return isQuoteMark(c) || isSpace(c); });
    const std::size_t end =
        skipBackward(value, skipForward(value, begin, [](char c) { return isNameCharacter(c) || c == ' '; }), isBlank);
    const std::size_t rest = skipForward(value, end, [](char c) { return isSpace(c) || isAmong(c, "\"',}]{"); });
    return rest == value.size() || (value[rest] == '#' && isSpace(charAt(value, rest - 1))) ? between(value, begin, end)
                                                                                            : "";
}

/// A misspelt rule counts too, since its error shows the exception.
std::optional<RuleId> ruleMeantBy(std::string_view name)
{
    static const std::vector<std::string_view> names = [] {
        std::vector<std::string_view> all;
        std::ranges::transform(rules, std::back_inserter(all), &Rule::name);
        return all;
    }();
    const auto rule = ruleNamed(name);
    return rule ? rule : ruleNamed(closestName(name, names));
}

/// Where the value of a key in braces ends: before the next key and the signs between them.
std::size_t endBefore(std::string_view text, std::size_t next)
{
    return skipBackward(text, next, [](char c) { return isSpace(c) || isAmong(c, ",{}]-"); });
}

/// `next` is where the next entry's first key starts.
void addValuesOfEntry(std::string_view text, std::span<const WrittenKey> keys, std::size_t next,
                      std::vector<Span>& values)
{
    const auto valueAt = [&](std::size_t i) {
        const std::size_t following = i + 1 < keys.size() ? keys[i + 1].begin : next;
        Span value = valueOf(text, keys[i], keys.front().lead == '{' ? following : next);
        if (keys.front().lead == '{')
            value.end = std::max(value.begin, static_cast<std::uint32_t>(endBefore(text, value.end)));
        return value;
    };
    std::optional<RuleId> rule;
    for (std::size_t i = 0; i < keys.size() && !(rule && lacksFingerprint(*rule, "")); ++i) {
        if (sameName(keys[i].name, "rule"))
            rule = ruleMeantBy(plainWordsOf(valueAt(i).in(text)));
    }
    std::size_t done = 0;
    for (std::size_t i = 0; rule && i < keys.size(); ++i) {
        if (keys[i].begin < done || !sameName(keys[i].name, "value"))
            continue;
        const Span value = valueAt(i);
        done = value.end;
        if (lacksFingerprint(*rule, plainWordsOf(value.in(text))))
            values.push_back(value);
    }
}

} // namespace

std::vector<Span> valuesInPlaceOfFingerprints(std::string_view text)
{
    std::vector<Span> values;
    if (!containsAnyPart(text, {"rule", "Rule", "RULE"}))
        return values;
    std::vector<WrittenKey> entry;
    for (std::size_t colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':', colon + 1)) {
        const auto key = keyEndingAt(text, colon);
        if (key && isAmong(key->lead, "-{")) {
            addValuesOfEntry(text, entry, key->begin, values);
            entry.clear();
        }
        // Outside braces, a comma parts no keys.
        if (key && (entry.empty() || key->startsLine || entry.front().lead == '{'))
            entry.push_back(*key);
    }
    addValuesOfEntry(text, entry, text.size(), values);
    return values;
}

} // namespace jobgate
