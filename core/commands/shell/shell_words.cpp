// The part of ShellReader that puts words together from quotes, escapes and expansions.
#include "commands/shell/shell_reader.h"

#include "scan/detectors/reading.h"

#include <ranges>

namespace jobgate {

void ShellReader::append(Pending& pending, std::string_view text, bool computed)
{
    if (!pending.word)
        pending.word = Word{{}, m_span};
    pending.word->text += text;
    pending.word->computed |= computed;
}

void ShellReader::endWord(Pending& pending)
{
    if (!pending.word)
        return;
    const bool brace = isOneOf(pending.word->text, {"{", "}", "[", "[[", "{}"});
    pending.word->computed &= !brace;
    pending.hasProgram |= !pending.redirected && !leadsCommand(*pending.word) && pending.word->text != "time";
    if (pending.redirected)
        pending.command.files.push_back({*pending.word, pending.redirected->reads, pending.redirected->writes});
    else
        pending.command.words.push_back(std::move(*pending.word));
    pending.word.reset();
    pending.redirected.reset();
}

void ShellReader::readWordPiece(Pending& pending, char c, std::size_t start)
{
    if (start + 1 == m_at)
        pending.assigns.reset();
    if (c == '=' && !pending.assigns.has_value())
        pending.assigns = isAssignment(m_text.substr(start));
    if (c == '\'')
        readSingleQuoted(pending);
    else if (c == '"')
        readDoubleQuoted(pending);
    else
        readWordCharacter(pending, c, false);
    pending.token = m_text.substr(start, m_at - start);
    if (pending.token == "\\\n")
        pending.token = {};
}

/// The shell joins lines before it reads them, so a break could hide the `$(`, `<<` or name that it cuts in two.
void ShellReader::joinLines()
{
    const std::string_view before = m_text.substr(0, m_at++ - 1);
    if (before.empty() || isSpace(before.back()) || !more() || isSpace(peek()))
        return;
    const bool afterOperator = containsAnyOf(before.substr(before.size() - 1), "<>(&|");
    const auto mark = std::ranges::find_if_not(std::views::reverse(before), isWordCharacter);
    if ((mark != before.rend() && *mark == '$') || containsAnyOf(m_text.substr(m_at, 1), "<>\\") ||
        (afterOperator && containsAnyOf(m_text.substr(m_at, 1), "(&|-")))
        fail("a backslash breaks a line within an operator or a variable; put a space before it");
}

/// The shell finds the closing backtick before it reads any quote or comment, and takes out backslashes.
void ShellReader::readBackticks(const Pending& pending)
{
    const std::size_t end = m_text.find('`', m_at);
    const bool escapes = contains(m_text.substr(m_at, end - m_at), "\\");
    readNested(pending, '`', true);
    if (escapes || m_at != end + 1)
        fail("its backticks hold a backslash, a comment or an open quote; write `$(...)`");
}

void ShellReader::readSingleQuoted(Pending& pending)
{
    const std::size_t end = m_text.find('\'', m_at);
    if (end == std::string_view::npos) {
        fail("a quote is not closed");
        return;
    }
    append(pending, m_text.substr(m_at, end - m_at));
    m_at = end + 1;
}

void ShellReader::readDoubleQuoted(Pending& pending)
{
    append(pending, "");
    while (more() && peek() != '"')
        readWordCharacter(pending, m_text[m_at++], true);
    if (!more())
        fail("a quote is not closed");
    ++m_at;
}

void ShellReader::readWordCharacter(Pending& pending, char c, bool quoted)
{
    if (c == '\\' && peek() == '\n') {
        joinLines();
    } else if (c == '\\' && more() && (!quoted || containsAnyOf(m_text.substr(m_at, 1), "$`\"\\"))) {
        append(pending, m_text.substr(m_at++, 1));
    } else if (c == '`') {
        readBackticks(pending);
        append(pending, "$_", true);
    } else if (c == '$' && peek() == '(' && peek(1) != '(') {
        ++m_at;
        readNested(pending, ')', true);
        append(pending, "$_", true);
    } else if (c == '$') {
        readExpansion(pending, quoted);
    } else {
        append(pending, {&c, 1}, !quoted && (c == '*' || c == '?' || c == '[' || c == '{'));
    }
}

void ShellReader::readExpansion(Pending& pending, bool quoted)
{
    if (peek() == '(') {
        readArithmetic(pending);
        return;
    }
    const bool braced = peek() == '{';
    const std::string_view rest = m_text.substr(m_at + (braced ? 1 : 0));
    const std::string_view name = rest.substr(0, variableNameLength(rest));
    if ((!quoted && containsAnyOf(m_text.substr(m_at, 1), "'\"[")) ||
        (braced && !rest.substr(name.size()).starts_with('}'))) {
        fail("it has an expansion that is more than a plain variable");
        return;
    }
    m_at += name.size() + (braced ? 2 : 0);
    const auto known = m_assigned.contains(name) ? m_variables.end() : m_variables.find(name);
    if (known == m_variables.end())
        append(pending, name.empty() ? "$" : concat("${", name, "}"),
               !name.empty() || (more() && !isSpace(peek()) && peek() != '"'));
    else
        appendValue(pending, known->second, quoted);
}

void ShellReader::readArithmetic(Pending& pending)
{
    const std::size_t end = m_text.find("))", m_at);
    if (end == std::string_view::npos || containsAnyOf(m_text.substr(m_at + 2, end - m_at - 2), "()`[;'\"\\")) {
        fail("it has an expansion that is more than a plain variable");
        return;
    }
    append(pending, "$_", true);
    m_at = end + 2;
}

void ShellReader::appendValue(Pending& pending, std::string_view value, bool quoted)
{
    m_expandedBytes += value.size();
    if (m_expandedBytes > maxShellBytes)
        fail("its variables expand to more than 1 MiB");
    const bool splits = !quoted && !pending.redirected && (pending.hasProgram || pending.assigns != true);
    if (!splits)
        append(pending, "");
    for (const char c : m_failure ? "" : value) {
        if (splits && isSpace(c))
            endWord(pending);
        else
            append(pending, {&c, 1}, c == '$' || (!quoted && (c == '*' || c == '?' || c == '[')));
    }
}

} // namespace jobgate
