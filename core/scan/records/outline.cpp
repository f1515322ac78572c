#include "scan/records/outline.h"

#include "scan/detectors/reading.h"

namespace jobgate {
namespace {

/// How far before a value the reading starts, if it has not got that far.
constexpr std::size_t outlineReach = 4096;
constexpr std::size_t deepestOutline = 32;
constexpr std::size_t longestKey = 48;
constexpr std::size_t longestInsertHead = 1024;

std::string_view elementBefore(std::string_view text, std::size_t close)
{
    const std::size_t begin = skipBackward(text, close, [](char c) { return !isAmong(c, "<>\n"); }, 2 * longestKey);
    const auto inName = [](char c) { return isNameCharacter(c) || c == ':'; };
    const std::size_t end = skipForward(text, begin, inName, longestKey);
    // Perl's documents write a bracket as `E<lt>`.
    const bool isTag = charAt(text, begin - 1) == '<' && !hasAt(text, begin - 2, "e<lt>");
    return isTag && isAmong(charAt(text, end), " >") ? between(text, begin, end) : "";
}

} // namespace

std::string_view keyBefore(std::string_view text, std::size_t at)
{
    at -= hasAt(text, at - 9, "<![cdata[") ? 9 : 0;
    std::size_t sign = skipBackward(text, at, isBlank, longestKey) - 1;
    sign -= hasAt(text, sign - 1, "=>") ? 1 : 0;
    if (charAt(text, sign) == '>')
        return elementBefore(text, sign);
    const bool isTime = isDigit(charAt(text, sign - 1)) && isDigit(charAt(text, sign + 1));
    if (!isAmong(charAt(text, sign), ":=") || isTime || hasAt(text, sign - 6, "mailto:"))
        return {};
    std::size_t end = skipBackward(text, sign, isBlank, longestKey);
    const bool isQuoted = isQuoteMark(charAt(text, end - 1));
    end -= isQuoted ? 1 : 0;
    const bool takesSpaces = isQuoted || text[sign] == ':';
    const auto inKey = [&](char c) { return isNameCharacter(c) || (c == ' ' && takesSpaces); };
    const std::size_t begin = skipBackward(text, end, inKey, longestKey);
    return between(text, skipForward(text, begin, [](char c) { return isAmong(c, " -"); }, end - begin), end);
}

void Outline::advanceTo(std::size_t place)
{
    if (place > m_at + (16 * outlineReach) || (m_at == 0 && place > outlineReach)) {
        m_at = place - outlineReach;
        m_levels.clear();
        m_insertTarget = {};
    }
    while (m_at < place) {
        const std::size_t at = isLineEnd(charAt(m_text, m_at - 1)) ? readLineStart(m_at) : m_at;
        m_at = at > m_at ? at : readSign(at);
    }
}

Outline::Level Outline::level(std::size_t outwards) const
{
    return outwards < m_levels.size() ? m_levels[m_levels.size() - 1 - outwards] : Level{};
}

std::size_t Outline::readSign(std::size_t at)
{
    switch (m_text[at]) {
    case '"':
    case '\'':
        return pastString(at);
    case '<':
        return readTag(at);
    case '(':
    case '[':
    case '{':
        readBracket(at);
        break;
    case ')':
        close('(');
        break;
    case ']':
        close('[');
        break;
    case '}':
        close('{');
        break;
    case '/':
        if (charAt(m_text, at + 1) == '>' && level().opener == '<')
            m_levels.pop_back();
        break;
    case ',':
        if (!m_levels.empty())
            ++m_levels.back().parts;
        break;
    case ';':
        m_insertTarget = {};
        break;
    default:
        break;
    }
    return at + 1;
}

std::size_t Outline::readLineStart(std::size_t at)
{
    if (isCommentLine(m_text, at))
        return lineEnd(m_text, at);
    const std::size_t first = skipForward(m_text, at, [](char c) { return isBlank(c) || c == '-'; });
    if (isLineEnd(charAt(m_text, first)))
        return first;
    while (level().opener == ':' && level().indent >= first - at)
        m_levels.pop_back();
    const std::string_view line = trimmed(between(m_text, first, lineEnd(m_text, first, 2 * longestKey)));
    if (first == at && line.starts_with('[') && line.ends_with(']') && !containsAnyOf(line, ",@{")) {
        m_levels.clear();
        open({.opener = '=', .name = line, .begin = at});
        return first + line.size();
    }
    if (line.ends_with(':'))
        open({.opener = ':', .name = keyBefore(line, line.size()), .begin = at, .indent = first - at});
    return first;
}

std::size_t Outline::readTag(std::size_t at)
{
    const bool closes = charAt(m_text, at + 1) == '/';
    const std::size_t begin = at + (closes ? 2 : 1);
    const std::size_t end = skipForward(m_text, begin, [](char c) { return isNameCharacter(c) || c == ':'; });
    if (end == begin || !isAmong(charAt(m_text, end), " >/\r\n"))
        return at + 1;
    if (closes)
        close('<', between(m_text, begin, end));
    else
        open({.opener = '<', .name = between(m_text, begin, end), .begin = at});
    if (closes && !m_levels.empty())
        ++m_levels.back().parts;
    return end;
}

std::size_t Outline::pastString(std::size_t at) const
{
    // An apostrophe, or the end of a string whose start was not seen.
    if (!isSpace(charAt(m_text, at - 1)) && !isAmong(charAt(m_text, at - 1), ",:=>([{\"'"))
        return at + 1;
    std::size_t end = at + 1;
    while (!isLineEnd(charAt(m_text, end)) && m_text[end] != m_text[at])
        end += m_text[end] == '\\' ? 2 : 1;
    return charAt(m_text, end) == m_text[at] ? end + 1 : end;
}

void Outline::readBracket(std::size_t at)
{
    const std::size_t wordEnd = skipBackward(m_text, at, isSpace, longestKey);
    if (m_text[at] == '(' && hasAt(m_text, wordEnd - 6, "values")) {
        const auto inStatement = [](char c) { return c != ';' && c != '\''; };
        const std::size_t begin = skipBackward(m_text, wordEnd, inStatement, longestInsertHead);
        const std::size_t into = asciiLowerCase(between(m_text, begin, wordEnd)).rfind("into ");
        m_insertTarget = into == noLimit ? "" : between(m_text, begin + into + 5, wordEnd - 6);
    }
    std::string_view name = isAmong(charAt(m_text, wordEnd - 1), ":=>") ? keyBefore(m_text, wordEnd) : "";
    if (name.empty() && m_text[at] != '[') {
        // A call or a block: `Author(`, `developers {`.
        const std::size_t end = m_text[at] == '{' ? skipBackward(m_text, at, isBlank, 1) : at;
        name = between(m_text, skipBackward(m_text, end, isWordCharacter, longestKey), end);
    }
    open({.opener = m_text[at], .name = name, .begin = at});
}

void Outline::open(Level inner)
{
    const PersonRole role = inner.name.empty() ? PersonRole::Unknown : roleNamed(inner.name);
    inner.role = role == PersonRole::Unknown ? level().role : role;
    if (m_levels.size() == deepestOutline)
        m_levels.erase(m_levels.begin());
    m_levels.push_back(inner);
}

void Outline::close(char opener, std::string_view name)
{
    const auto found = std::ranges::find_if(m_levels.rbegin(), m_levels.rend(), [&](const Level& outer) {
        return outer.opener == opener && (name.empty() || outer.name == name);
    });
    if (found != m_levels.rend())
        m_levels.erase(found.base() - 1, m_levels.end());
}

} // namespace jobgate
